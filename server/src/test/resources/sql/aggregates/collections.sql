-- Collected values, distinct counts and frequent phrases.
CREATE TABLE sightings (day_number INT, bird STRING);
INSERT INTO sightings VALUES (1, 'wren'), (1, 'gök'), (1, 'wren'), (1, NULL), (1, ''), (2, NULL);
SELECT day_number, collect_list(bird), collect_set(bird), approx_distinct(bird) FROM sightings GROUP BY day_number ORDER BY day_number;
--> 1	["wren","gök","wren",""]	["wren","gök",""]	3
--> 2	[]	[]	0
SELECT collect_set(map(day_number, length(bird))), collect_list(CAST(bird AS CHAR(5))) FROM sightings;
--> [{1:4},{1:3},{1:null},{1:0},{2:null}]	["wren ","gök  ","wren ","     "]
SELECT collect_list(bird), approx_distinct(bird), ngrams(array(bird), 1, 1) FROM sightings WHERE day_number > 2;
--> []	0	NULL
SELECT n % 2, collect_list(n) FROM (SELECT explode(array(3, 1, 4, 2, 5)) AS n ORDER BY n DESC) sorted GROUP BY ROLLUP (n % 2) ORDER BY 1;
--> 0	[4,2]
--> 1	[5,3,1]
--> NULL	[5,4,3,2,1]
SELECT bird, collect_list(day_number) FROM sightings WHERE day_number > 2 GROUP BY ROLLUP (bird);
--> NULL	[]
SELECT ngrams(split('a b c a b b c d a b z y', ' '), 2, 4), ngrams(array('a'), 2, 1);
--> [{"ngram":["a","b"],"estfrequency":3.0},{"ngram":["b","c"],"estfrequency":2.0},{"ngram":["c","a"],"estfrequency":1.0},{"ngram":["d","a"],"estfrequency":1.0}]	NULL
SELECT context_ngrams(array(split('a b c a d c', ' '), split('a b c a é c', ' ')), array('a', NULL, 'c'), 5);
--> [{"ngram":["b"],"estfrequency":2.0},{"ngram":["d"],"estfrequency":1.0},{"ngram":["é"],"estfrequency":1.0}]
SELECT ngrams(bird, 1, 1) FROM sightings;
--! 40000 at 1:8: Argument 1 of ngrams must be an array of strings, or an array of such arrays, but has type string.
SELECT context_ngrams(array(bird), array('a'), 1) FROM sightings;
--! 40000 at 1:8: Argument 2 of context_ngrams must be an array with a NULL for each blank, but is [a].
