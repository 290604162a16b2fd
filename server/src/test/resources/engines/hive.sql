-- Skep queries and writes what Hive made, and Hive reads the result.
--@ hive
CREATE DATABASE apiary;
USE apiary;
CREATE TABLE hives (id INT, queen STRING, frames INT DEFAULT 10) PARTITIONED BY (yard STRING) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC;
INSERT INTO hives VALUES (1, 'Ada', 8, 'north'), (2, 'Bea', 9, 'a/b');
CREATE EXTERNAL TABLE harvests (hive INT, kilos DECIMAL(5, 1), taken TIMESTAMP) STORED AS PARQUET;
INSERT INTO harvests VALUES (1, 10.5, '2024-07-01 12:30:00'), (2, 7.0, NULL);
CREATE VIEW totals (name, weight) AS SELECT queen, sum(kilos) FROM hives JOIN harvests ON id = hive GROUP BY queen;
--@ skep
USE apiary;
SELECT * FROM totals ORDER BY name;
--> Ada|10.5
--> Bea|7.0
INSERT INTO hives VALUES (3, 'Cleo', 10, 'north'), (4, 'Dot', 10, 'east');
UPDATE hives SET queen = 'Ava' WHERE id = 1;
MERGE INTO harvests USING (SELECT 2 AS id UNION ALL SELECT 3) late ON hive = late.id
  WHEN MATCHED THEN UPDATE SET kilos = kilos + 1 WHEN NOT MATCHED THEN INSERT VALUES (late.id, 1.5, '2024-08-01 00:00:00');
ALTER TABLE hives ADD COLUMNS (note STRING) CASCADE;
ALTER TABLE hives PARTITION (yard = 'a/b') RENAME TO PARTITION (yard = 'west');
ALTER TABLE hives DROP PARTITION (yard = 'east');
ANALYZE TABLE harvests COMPUTE STATISTICS FOR COLUMNS;
ANALYZE TABLE hives COMPUTE STATISTICS FOR COLUMNS;
CREATE OR REPLACE VIEW queens AS SELECT queen, yard FROM hives WHERE id <> 2;
--@ hive
SELECT * FROM totals ORDER BY name;
--> Ava|10.5
--> Bea|8.0
--> Cleo|1.5
SELECT count(*) FROM harvests;
--> 3
SELECT * FROM queens WHERE queen = 'Cleo';
--> Cleo|north
SELECT * FROM hives WHERE id = 2;
--> 2|Bea|9|null|west
INSERT OVERWRITE TABLE hives PARTITION (yard = 'west') VALUES (5, 'Eve', 1, 'new');
ALTER TABLE harvests CHANGE kilos weight DECIMAL(5, 1);
--@ skep
SELECT id, note FROM hives WHERE yard = 'west';
--> 5|new
SELECT count(weight) FROM harvests;
--> 0

-- Hive's metastore stores Skep's managed tables as external ones that own their files, and moves their folders itself.
CREATE TABLE jars (id INT, grams INT NOT NULL, PRIMARY KEY (id) DISABLE) PARTITIONED BY (lot STRING) STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
INSERT INTO jars VALUES (1, 250, 'a'), (2, 500, 'b');
CREATE TABLE crates STORED AS PARQUET AS SELECT * FROM jars;
ALTER TABLE jars SET TBLPROPERTIES ('comment' = 'glass');
ALTER TABLE jars RENAME TO pots;
ALTER TABLE crates RENAME TO default.boxes;
INSERT INTO pots VALUES (3, 125, 'a');
DELETE FROM pots WHERE id = 2;
INSERT INTO pots VALUES (4, NULL, 'a');
--! NOT NULL
CREATE TABLE jars AS SELECT 9 AS id;
SELECT * FROM pots ORDER BY id;
--> 1|250|a
--> 3|125|a
--@ hive
SHOW TBLPROPERTIES pots ('transactional');
--> Table apiary.pots does not have property: transactional|null
SELECT * FROM pots;
--> 1|250|a
--> 3|125|a
SELECT * FROM default.boxes WHERE lot = 'b';
--> 2|500|b
ALTER TABLE pots RENAME TO tubs;
--@ skep
INSERT OVERWRITE TABLE tubs PARTITION (lot = 'b') VALUES (5, 1);
SELECT id FROM tubs ORDER BY id;
--> 1
--> 3
--> 5
TRUNCATE TABLE tubs;
DROP TABLE default.boxes;
CREATE TABLE default.boxes AS SELECT 1 AS id;

-- A format that Skep does not know.
--@ hive
CREATE EXTERNAL TABLE linked (line STRING) STORED AS INPUTFORMAT 'org.apache.hadoop.hive.ql.io.SymlinkTextInputFormat'
  OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat';
--@ skep
SELECT * FROM linked;
--! SymlinkTextInputFormat
ALTER TABLE linked ADD COLUMNS (more INT);
--! SymlinkTextInputFormat
USE default;
DROP DATABASE apiary CASCADE;
--@ hive
SHOW DATABASES LIKE 'apiary';
