-- Each family of functions, on each shape. Aggregates boil the results down, so that little is fetched.
-- A table's last number is how many copies of its file are read: cheap families get more.

-- name: arithmetic
SELECT $bulk, [[sum($id + $quantity * 3 - 7), sum($id % 97), sum($ratio * $ratio / 3 + $quantity), sum(-$ratio)]]
FROM $shape_plain_16

-- name: decimals
SELECT $bulk, [[sum($price * $price), sum($price * $quantity - $price), sum($price % 7), sum(round($price, 1))]]
FROM $shape_plain_8

-- name: bits
SELECT $bulk, [[sum($id & 255), sum($id | 4096), sum($id ^ 12345), sum(~$id), sum(shiftright($id, 3))]]
FROM $shape_plain_16
-- trino:
SELECT $bulk, [[sum(bitwise_and($id, 255)), sum(bitwise_or($id, 4096)), sum(bitwise_xor($id, 12345)), sum(bitwise_not($id)),
  sum(bitwise_right_shift($id, 3))]]
FROM $shape_plain_16

-- name: conditions
SELECT [[sum(CASE WHEN $quantity < 300 THEN 1 WHEN $ratio > 500 AND $price < 50000 THEN 2 ELSE 3 END),
  sum(coalesce($quantity, 0)), count(nullif($quantity, 7)), sum(if($quantity IN (3, 5, 8, 13, 21) OR $note > 'm', 1, 0))]]
FROM $shape_plain_16

-- name: mathematics
SELECT $bulk, [[sum(sqrt($ratio)), sum(ln($ratio)), sum(exp($ratio / 1000)), sum(power($ratio, 1.5)), sum(abs(sin($ratio)))]]
FROM $shape_plain_8

-- name: rounding
SELECT $bulk, [[sum(round($ratio, 2)), sum(CAST(floor($ratio) AS BIGINT)), sum(ceil($price)), sum(greatest($id, 500000000))]]
FROM $shape_plain_16

-- name: number-formats
SELECT $bulk, [[max(printf('%08d', $id)), max(format_number($id, 0)), max(lower(conv($id, 10, 36)))]] FROM $shape_plain_1
-- trino:
SELECT $bulk, [[max(format('%08d', $id)), max(format('%,d', $id)), max(to_base($id, 36))]] FROM $shape_plain_1

-- name: casts-of-numbers
SELECT $bulk, [[sum(CAST($id AS DOUBLE)), sum(CAST($price AS DOUBLE)), sum(CAST($id AS DECIMAL(20, 2))),
  sum(CAST(CAST($ratio AS DECIMAL(12, 6)) AS DOUBLE)), max(CAST($seen AS DATE))]]
FROM $shape_plain_4

-- name: casts-to-text
SELECT $bulk, [[max(CAST($id AS STRING)), max(CAST($price AS STRING)), count(CAST($ratio AS STRING)),
  max(CAST($shipped AS STRING)), count(CAST($seen AS STRING))]]
FROM $shape_plain_2

-- name: casts-through-text
SELECT $bulk, [[sum(CAST(trim(CAST($id AS STRING)) AS BIGINT)), sum(CAST(trim(CAST($price AS STRING)) AS DECIMAL(12, 2))),
  sum(CAST(trim(CAST($price AS STRING)) AS DOUBLE)), max(CAST(trim(CAST($shipped AS STRING)) AS DATE)),
  max(CAST(trim(CAST($seen AS STRING)) AS TIMESTAMP))]]
FROM $shape_plain_1

-- name: date-parts
SELECT $bulk, [[sum(year($shipped)), sum(month($seen)), sum(day($shipped)), sum(hour($seen)), sum(weekofyear($shipped))]]
FROM $shape_plain_8
-- trino:
SELECT $bulk, [[sum(year($shipped)), sum(month($seen)), sum(day($shipped)), sum(hour($seen)), sum(week($shipped))]]
FROM $shape_plain_8

-- name: date-arithmetic
SELECT $bulk, [[max(date_add($shipped, $quantity)), sum(datediff($seen, $shipped)), max($shipped + INTERVAL '5' MONTH),
  max(CAST(trunc($seen, 'MM') AS DATE)), max(CAST(last_day($seen) AS DATE))]]
FROM $shape_plain_4
-- trino:
SELECT $bulk, [[max(date_add('day', $quantity, $shipped)), sum(date_diff('day', $shipped, CAST($seen AS DATE))),
  max($shipped + INTERVAL '5' MONTH), max(CAST(date_trunc('month', $seen) AS DATE)), max(last_day_of_month($seen))]]
FROM $shape_plain_4

-- name: date-patterns
SELECT $bulk, [[max(date_format($seen, 'dd MMM yyyy HH:mm')), max(from_unixtime($id)),
  sum(unix_timestamp(date_format($seen, 'yyyy/MM/dd HH:mm:ss'), 'yyyy/MM/dd HH:mm:ss'))]]
FROM $shape_plain_2
-- trino:
SELECT $bulk, [[max(date_format($seen, '%d %b %Y %H:%i')), max(date_format(from_unixtime($id), '%Y-%m-%d %H:%i:%s')),
  sum(CAST(to_unixtime(date_parse(date_format($seen, '%Y/%m/%d %H:%i:%s'), '%Y/%m/%d %H:%i:%s')) AS BIGINT))]]
FROM $shape_plain_2

-- name: time-zones
SELECT $bulk, [[sum(hour(from_utc_timestamp($seen, 'America/New_York'))), sum(hour(to_utc_timestamp($seen, 'Asia/Tokyo')))]]
FROM $shape_plain_4
-- trino:
SELECT $bulk, [[sum(hour(at_timezone(with_timezone($seen, 'UTC'), 'America/New_York'))),
  sum(hour(at_timezone(with_timezone($seen, 'Asia/Tokyo'), 'UTC')))]]
FROM $shape_plain_4

-- name: letter-case
SELECT [[max(upper($note)), max(lower($note))]] FROM $shape_plain_4

-- name: substrings
SELECT [[max(substr($note, 5, 20)), max(concat($tag, '-', $note)), max(trim($note)), max(lpad($note, 60, '*')), sum(length($note))]]
FROM $shape_plain_8

-- name: searches
SELECT [[sum(instr($note, 'ro')), sum(if($note LIKE '%abe%ro%', 1, 0)), sum(if($note LIKE 'a_e%', 1, 0)),
  max(substring_index($note, ' ', 1))]]
FROM $shape_plain_8
-- trino:
SELECT [[sum(strpos($note, 'ro')), sum(if($note LIKE '%abe%ro%', 1, 0)), sum(if($note LIKE 'a_e%', 1, 0)),
  max(split_part($note, ' ', 1))]]
FROM $shape_plain_8

-- name: replacements
SELECT [[max(replace($note, 'ab', 'xyz')), max(translate($note, 'aeo', '430')), max(reverse($note))]] FROM $shape_plain_2

-- name: likeness
SELECT [[sum(levenshtein(substr($note, 1, 30), $tag)), max(soundex(substr($note, 1, 3)))]] FROM $shape_plain_2
-- trino:
SELECT [[sum(levenshtein_distance(substr($note, 1, 30), $tag)), max(soundex(substr($note, 1, 3)))]] FROM $shape_plain_2

-- name: regex-matching
SELECT [[sum(if($note RLIKE 'ab[a-e]+ (ro|ku)', 1, 0)), max(regexp_extract($note, '([a-z]+) (k[a-z]+)', 2))]] FROM $shape_plain_2
-- trino:
SELECT [[sum(if(regexp_like($note, 'ab[a-e]+ (ro|ku)'), 1, 0)), max(regexp_extract($note, '([a-z]+) (k[a-z]+)', 2))]]
FROM $shape_plain_2

-- name: regex-replacing
SELECT [[max(regexp_replace($note, '[aeiou]b', '_')), sum(size(split($note, '[ k]+')))]] FROM $shape_plain_2
-- trino:
SELECT [[max(regexp_replace($note, '[aeiou]b', '_')), sum(cardinality(regexp_split($note, '[ k]+')))]] FROM $shape_plain_2

-- name: encodings
SELECT [[max(hex($note)), max(decode(unbase64(base64(encode($note, 'UTF-8'))), 'UTF-8'))]] FROM $shape_plain_4
-- trino:
SELECT [[max(to_hex(to_utf8($note))), max(from_utf8(from_base64(to_base64(to_utf8($note)))))]] FROM $shape_plain_4

-- name: digests
SELECT [[max(md5($note)), max(sha2($note, 256)), sum(crc32($note))]] FROM $shape_plain_4
-- trino:
SELECT [[max(lower(to_hex(md5(to_utf8($note))))), max(lower(to_hex(sha256(to_utf8($note))))), sum(crc32(to_utf8($note)))]]
FROM $shape_plain_4

-- name: hashes
-- The engines' hashes differ, so the answer is only that some are odd.
SELECT [[max(abs(hash($note) % 2)), max(abs(murmur_hash($note) % 2))]] FROM $shape_plain_8
-- trino:
SELECT [[max(abs(from_big_endian_64(xxhash64(to_utf8($note))) % 2)),
  max(abs(from_big_endian_32(spooky_hash_v2_32(to_utf8($note))) % 2))]]
FROM $shape_plain_8
-- spark:
SELECT [[max(abs(hash($note) % 2)), max(abs(xxhash64($note) % 2))]] FROM $shape_plain_8

-- name: ciphers
SELECT [[max(hex(aes_encrypt($note, '0123456789abcdef')))]] FROM $shape_plain_2
-- spark:
SELECT [[max(hex(aes_encrypt($note, '0123456789abcdef', 'ECB')))]] FROM $shape_plain_2
-- trino:

-- name: masks
SELECT [[max(mask($note))]] FROM $shape_plain_2
-- trino:

-- name: json
SELECT [[max(get_json_object(concat('{"note":"', $note, '","more":{"sizes":[1,2.5],"tag":"', $tag, '"}}'), '$.more.tag'))]]
FROM $shape_plain_4
-- trino:
SELECT [[max(json_extract_scalar(concat('{"note":"', $note, '","more":{"sizes":[1,2.5],"tag":"', $tag, '"}}'), '$.more.tag'))]]
FROM $shape_plain_4

-- name: xml
SELECT [[max(xpath_string(concat('<a><b>', $note, '</b><c>', $tag, '</c></a>'), 'a/c'))]] FROM $shape_plain_1 WHERE $id % 50 = 0
-- trino:

-- name: urls
SELECT [[max(parse_url(concat('https://', $tag, '.example.org/', replace($note, ' ', '/'), '?page=7'), 'HOST'))]] FROM $shape_plain_2
-- trino:
SELECT [[max(url_extract_host(concat('https://', $tag, '.example.org/', replace($note, ' ', '/'), '?page=7')))]] FROM $shape_plain_2

-- name: uuids
SELECT $bulk, sum(length(uuid())) FROM $shape_plain_4
-- trino:
SELECT $bulk, sum(length(CAST(uuid() AS STRING))) FROM $shape_plain_4

-- name: arrays
SELECT [[sum(if(array_contains($words, $tag), 1, 0)), max(sort_array($words)[0]), sum(size(array_distinct($words))),
  max(concat_ws('-', $words))]]
FROM $shape_plain_1
-- trino:
SELECT [[sum(if(contains($words, $tag), 1, 0)), max(array_sort($words)[1]), sum(cardinality(array_distinct($words))),
  max(array_join($words, '-'))]]
FROM $shape_plain_1

-- name: maps
SELECT [[max(map('a', $note, $tag, 'b')[$tag]), max(str_to_map(concat('a:', $note, ',b:', $tag), ',', ':')['b'])]] FROM $shape_plain_4
-- trino:
SELECT [[max(map(ARRAY['a', $tag], ARRAY[$note, 'b'])[$tag]), max(split_to_map(concat('a:', $note, ',b:', $tag), ',', ':')['b'])]]
FROM $shape_plain_4

-- name: basic-aggregates
SELECT $tag, [[count($quantity), sum($price), avg($ratio), min($seen), max($note)]] FROM $shape_plain_16 GROUP BY $tag

-- name: statistics
SELECT $tag, $bulk, [[stddev_samp($ratio), var_pop($quantity), corr($ratio, $quantity), covar_pop($ratio, $id)]]
FROM $shape_plain_16 GROUP BY $tag

-- name: distinct-counts
SELECT count(DISTINCT $note), [[approx_distinct($note) > 0, approx_distinct($id) > 0]] FROM $shape_plain_8
-- spark:
SELECT count(DISTINCT $note), [[approx_count_distinct($note) > 0, approx_count_distinct($id) > 0]] FROM $shape_plain_8

-- name: percentiles
SELECT $bulk, [[percentile_approx($ratio, 0.5) BETWEEN 400 AND 600]] FROM $shape_plain_8
-- trino:
SELECT $bulk, [[approx_percentile($ratio, 0.5) BETWEEN 400 AND 600]] FROM $shape_plain_8

-- name: collecting
SELECT $shipped, [[size(collect_list($note)), size(collect_set($id))]] FROM $shape_plain_2 GROUP BY $shipped
-- trino:
SELECT $shipped, [[cardinality(array_agg($note)), cardinality(array_agg(DISTINCT $id))]] FROM $shape_plain_2 GROUP BY $shipped

-- name: explode
SELECT sum(place), max(word), [[sum($id % 10)]] FROM $shape_plain_4 LATERAL VIEW posexplode($words) w AS place, word
-- trino:
SELECT sum(place - 1), max(word), [[sum($id % 10)]] FROM $shape_plain_4 CROSS JOIN UNNEST($words) WITH ORDINALITY w (word, place)

-- name: tuples
SELECT max(a), max(b), [[sum($id)]]
FROM $shape_plain_4 LATERAL VIEW json_tuple(concat('{"a":"', $note, '","b":"', $tag, '"}'), 'a', 'b') j AS a, b
-- trino:
SELECT max(json_extract_scalar(concat('{"a":"', $note, '","b":"', $tag, '"}'), '$.a')),
  max(json_extract_scalar(concat('{"a":"', $note, '","b":"', $tag, '"}'), '$.b')), [[sum($id)]]
FROM $shape_plain_4

-- name: windows
SELECT sum(place), sum(running), max(earlier) FROM (
  SELECT rank() OVER w place, sum($quantity) OVER w running, lag($note) OVER w earlier
  FROM $shape_plain_2 WINDOW w AS (PARTITION BY $tag ORDER BY $seen)) ranked
