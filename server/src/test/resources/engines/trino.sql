-- Trino creates, writes, alters, partitions and reads; Skep reads its tables, and it reads Skep's.
--@ trino
CREATE SCHEMA by_trino;
USE hive.by_trino;
CREATE TABLE harvests (id BIGINT, kilos DECIMAL(7, 2), taken TIMESTAMP(3), tags ARRAY(VARCHAR), yr INT, crop VARCHAR) WITH (partitioned_by = ARRAY['yr', 'crop']);
INSERT INTO harvests VALUES (1, 10.50, TIMESTAMP '2023-07-01 12:30:00', ARRAY['dark'], 2023, 'heather'),
  (2, 7.25, NULL, ARRAY[], 2024, 'a/b'), (3, NULL, NULL, NULL, 2024, NULL);
CREATE TABLE in_parquet WITH (format = 'PARQUET') AS SELECT * FROM harvests;
CREATE TABLE in_buckets WITH (format = 'TEXTFILE', bucketed_by = ARRAY['id'], bucket_count = 4) AS SELECT id, kilos FROM harvests;
--@ skep
USE by_trino;
SELECT * FROM harvests ORDER BY id;
--> 1|10.50|2023-07-01 12:30:00.0|["dark"]|2023|heather
--> 2|7.25|null|[]|2024|a/b
--> 3|null|null|null|2024|__HIVE_DEFAULT_PARTITION__
SELECT p.id, b.kilos, taken, tags FROM in_parquet p JOIN in_buckets b ON p.id = b.id WHERE b.id = 1;
--> 1|10.50|2023-07-01 12:30:00.0|["dark"]

-- Each change is seen by Skep's next statement.
--@ trino
INSERT INTO harvests VALUES (4, 1.00, NULL, NULL, 2023, 'heather');
ANALYZE harvests;
ALTER TABLE harvests ADD COLUMN grade VARCHAR;
ALTER TABLE harvests RENAME COLUMN kilos TO weight;
DELETE FROM harvests WHERE crop = 'a/b';
CALL system.create_empty_partition('by_trino', 'harvests', ARRAY['yr', 'crop'], ARRAY['2025', 'lime']);
COMMENT ON TABLE harvests IS 'weighed';
ALTER TABLE harvests RENAME TO yields;
ALTER TABLE in_parquet DROP COLUMN tags;
--@ skep
SELECT id, weight, grade, yr FROM yields ORDER BY id;
--> 1|10.50|null|2023
--> 3|null|null|2024
--> 4|1.00|null|2023
SHOW PARTITIONS yields;
--> yr=2023/crop=heather
--> yr=2024/crop=__HIVE_DEFAULT_PARTITION__
--> yr=2025/crop=lime
SELECT * FROM in_parquet WHERE id = 2;
--> 2|7.25|null|2024|a/b

-- Skep changes Trino's tables.
INSERT INTO yields VALUES (5, 2.5, '2025-01-02 03:04:05', array('pale'), 'fine', 2025, 'lime');
DELETE FROM yields WHERE id = 4;
INSERT INTO in_buckets VALUES (5, 5), (6, 6);
--@ trino
SELECT id, CAST(taken AS VARCHAR), grade FROM yields WHERE crop IN ('lime', 'heather') ORDER BY id;
--> 1|2023-07-01 12:30:00.000|null
--> 5|2025-01-02 03:04:05.000|fine
SELECT id, kilos FROM in_buckets WHERE id IN (1, 6) ORDER BY id;
--> 1|10.50
--> 6|6.00

-- Skep's own tables, with their statistics.
--@ skep
CREATE TABLE jars (id INT, grams DOUBLE, price DECIMAL(5, 2), filled DATE, sealed TIMESTAMP, raw BOOLEAN, label STRING)
  PARTITIONED BY (lot STRING) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
INSERT INTO jars VALUES (1, 250.5, 4.5, '2024-01-31', '2024-01-31 10:00:00', true, 'a', 'x y'), (2, 500, 8, '2024-02-29', NULL, false, 'b', 'z');
UPDATE jars SET label = 'c' WHERE id = 1;
ANALYZE TABLE jars COMPUTE STATISTICS FOR COLUMNS;
CREATE TABLE jars_parquet STORED AS PARQUET AS SELECT * FROM jars;
ANALYZE TABLE jars_parquet COMPUTE STATISTICS FOR COLUMNS;
CREATE TABLE jars_text AS SELECT * FROM jars;
CREATE TABLE jars_avro STORED AS AVRO AS SELECT * FROM jars;
--@ trino
SELECT id, grams, price, filled, CAST(sealed AS VARCHAR), raw, label, lot FROM (TABLE jars UNION ALL TABLE jars_parquet UNION ALL TABLE jars_text
  UNION ALL TABLE jars_avro) WHERE id = 1 GROUP BY 1, 2, 3, 4, 5, 6, 7, 8 HAVING count(*) = 4;
--> 1|250.5|4.50|2024-01-31|2024-01-31 10:00:00.000|true|c|x y
SHOW STATS FOR (SELECT id, sealed FROM jars_parquet);
--> id|null|2.0|0.0|null|1|2
--> sealed|null|1.0|0.5|null|null|null
--> null|null|null|null|2.0|null|null
INSERT INTO jars VALUES (3, 125, 2, DATE '2024-03-01', NULL, true, 'd', 'z');
INSERT INTO jars_parquet SELECT * FROM jars WHERE id = 3;
--@ skep
SELECT id, lot FROM jars WHERE id IN (SELECT id FROM jars_parquet) ORDER BY id;
--> 1|x y
--> 2|z
--> 3|z
USE default;
--@ trino
DROP SCHEMA by_trino CASCADE;
USE hive.default;
--@ skep
SHOW DATABASES LIKE 'by_trino';
