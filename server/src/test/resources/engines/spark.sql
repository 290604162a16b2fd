-- Spark creates, writes, alters, partitions and reads; Skep reads its tables, and it reads Skep's.
--@ spark
CREATE DATABASE by_spark COMMENT 'made by Spark';
ALTER DATABASE by_spark SET DBPROPERTIES ('keeper' = 'Ada');
USE by_spark;
CREATE TABLE harvests (id BIGINT, kilos DECIMAL(7, 2), taken TIMESTAMP, tags ARRAY<STRING>, yr INT, crop STRING) USING parquet PARTITIONED BY (yr, crop);
INSERT INTO harvests VALUES (1, 10.50, TIMESTAMP '2023-07-01 12:30:00', array('dark'), 2023, 'heather'),
  (2, 7.25, NULL, array(), 2024, 'a/b'), (3, NULL, NULL, NULL, 2024, NULL);
CREATE TABLE hives (id INT, queen STRING) PARTITIONED BY (placed DATE) STORED AS ORC;
INSERT INTO hives PARTITION (placed = '2024-03-01') VALUES (1, 'Ada');
INSERT INTO hives VALUES (2, 'Bea', DATE '2024-04-01'), (3, 'Cleo', DATE '2024-05-01');
CREATE TABLE notes ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS TEXTFILE AS SELECT id, queen FROM hives;
--@ skep
USE by_spark;
SELECT * FROM harvests ORDER BY id;
--> 1|10.50|2023-07-01 12:30:00.0|["dark"]|2023|heather
--> 2|7.25|null|[]|2024|a/b
--> 3|null|null|null|2024|__HIVE_DEFAULT_PARTITION__
SELECT h.id, n.queen, placed FROM hives h JOIN notes n ON h.id = n.id WHERE placed > DATE '2024-03-01' ORDER BY 1;
--> 2|Bea|2024-04-01
--> 3|Cleo|2024-05-01

-- Each change is seen by Skep's next statement.
--@ spark
ALTER TABLE hives ADD COLUMNS (frames INT);
INSERT OVERWRITE hives PARTITION (placed = '2024-03-01') VALUES (1, 'Ava', 10);
ALTER TABLE hives PARTITION (placed = '2024-04-01') RENAME TO PARTITION (placed = '2024-04-02');
ALTER TABLE hives DROP PARTITION (placed = '2024-05-01');
ALTER TABLE hives ADD PARTITION (placed = '2024-06-01');
ALTER TABLE hives SET TBLPROPERTIES ('yard' = 'north');
ALTER TABLE hives RENAME TO colonies;
ALTER TABLE harvests RENAME TO yields;
ANALYZE TABLE colonies COMPUTE STATISTICS FOR ALL COLUMNS;
TRUNCATE TABLE notes;
--@ skep
SELECT * FROM colonies ORDER BY id;
--> 1|Ava|10|2024-03-01
--> 2|Bea|null|2024-04-02
SHOW PARTITIONS colonies;
--> placed=2024-03-01
--> placed=2024-04-02
--> placed=2024-06-01
SELECT count(*) FROM notes;
--> 0

-- Skep changes Spark's tables.
INSERT INTO colonies VALUES (4, 'Dot', 8, '2024-07-01');
UPDATE yields SET kilos = 1 WHERE id = 3;
ALTER TABLE yields RENAME TO crops;
INSERT INTO crops VALUES (4, 2.5, '2025-01-02 03:04:05', array('pale'), 2025, 'lime');
--@ spark
SELECT id, queen FROM colonies WHERE placed >= DATE '2024-04-02' ORDER BY id;
--> 2|Bea
--> 4|Dot
SELECT id, kilos, CAST(taken AS STRING) FROM crops WHERE yr IN (2024, 2025) ORDER BY id;
--> 2|7.25|null
--> 3|1.00|null
--> 4|2.50|2025-01-02 03:04:05
SELECT id FROM crops WHERE crop LIKE 'hea%' OR crop = 'a/b' ORDER BY id;
--> 1
--> 2
CREATE TABLE flat USING orc AS SELECT 1 AS id;
--@ skep
ALTER TABLE flat RENAME TO level;
INSERT INTO level VALUES (2);
--@ spark
SELECT id FROM level ORDER BY id;
--> 1
--> 2

-- Skep's own tables and views.
--@ skep
CREATE TABLE jars (id INT, grams DOUBLE, label MAP<STRING, INT>, filled DATE) PARTITIONED BY (lot STRING) STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
INSERT INTO jars VALUES (1, 250.5, map('a', 1), '2024-01-31', 'x y'), (2, 500, map('b', 2), '2024-02-29', 'z');
DELETE FROM jars WHERE id = 2;
CREATE TABLE jars_parquet STORED AS PARQUET AS SELECT * FROM jars;
CREATE TABLE jars_text AS SELECT * FROM jars;
CREATE TABLE jars_avro STORED AS AVRO AS SELECT * FROM jars;
CREATE VIEW heavy AS SELECT id FROM jars WHERE grams > 100;
--@ spark
SELECT id, grams, label['a'], filled, lot FROM (SELECT * FROM jars UNION ALL SELECT * FROM jars_parquet
  UNION ALL SELECT * FROM jars_text UNION ALL SELECT * FROM jars_avro) every GROUP BY ALL HAVING count(*) = 4;
--> 1|250.5|1|2024-01-31|x y
INSERT INTO jars VALUES (3, 125, map('c', 3), DATE '2024-03-01', 'z');
SELECT id FROM heavy ORDER BY id;
--> 1
--> 3
CREATE FUNCTION magnitude AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFAbs';
SELECT magnitude(-2);
--> 2
DROP FUNCTION magnitude;
--@ skep
SELECT id, lot FROM jars ORDER BY id;
--> 1|x y
--> 3|z
USE default;
--@ spark
USE default;
DROP DATABASE by_spark CASCADE;
--@ skep
SHOW DATABASES LIKE 'by_spark';
