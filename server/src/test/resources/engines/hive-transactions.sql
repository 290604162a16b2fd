-- Tables that Hive's transactions manage give Skep the rows that they give Hive.
--@ hive
CREATE DATABASE managed;
USE managed;
SET hive.stats.autogather=false;
SET hive.stats.column.autogather=false;
CREATE TRANSACTIONAL TABLE hives (id INT, queen STRING, frames INT DEFAULT 10) PARTITIONED BY (yard STRING) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC;
INSERT INTO hives VALUES (1, 'Ada', 1, 'north'), (2, 'Bea', 2, 'north'), (3, 'Cleo', 3, 'north'), (4, 'Dot', 4, 'south');
UPDATE hives SET frames = frames + 10 WHERE id IN (2, 4);
DELETE FROM hives WHERE id = 3;
CREATE TABLE notes (line STRING) TBLPROPERTIES ('transactional' = 'true', 'transactional_properties' = 'insert_only');
INSERT INTO notes VALUES ('kept');

-- These statements fail only after writing their files, and their transactions abort.
SET hive.exec.max.dynamic.partitions=1;
FROM (SELECT explode(array('north', 'south')) AS yard) yards INSERT INTO notes SELECT 'aborted' WHERE yard = 'north' INSERT INTO hives SELECT 9, 'Aborted', 9, yard;
--! dynamic partitions
DELETE FROM hives WHERE id IN (1, 4);
--! dynamic partitions
SET hive.exec.max.dynamic.partitions=1000;
MERGE INTO hives USING (SELECT 2 AS n UNION ALL SELECT 5) late ON id = n
  WHEN MATCHED THEN UPDATE SET queen = 'Bee' WHEN NOT MATCHED THEN INSERT VALUES (n, 'Eve', 5, 'north');
INSERT INTO notes VALUES ('later');
--@ skep
USE managed;
-- Read as plain files, the folders do hold the aborted writes.
CREATE EXTERNAL TABLE raw_notes (line STRING) LOCATION '${folder}/managed/managed.db/notes';
SELECT line FROM raw_notes WHERE line = 'aborted';
--> aborted
DROP TABLE raw_notes;
dfs -ls ${folder}/managed/managed.db/hives/yard=north/delta_0000004_*/bucket*;
dfs -ls ${folder}/managed/managed.db/hives/yard=north/delete_delta_0000005_*/bucket*;
--@ hive
SELECT * FROM hives ORDER BY id;
--> 1|Ada|1|north
--> 2|Bee|12|north
--> 4|Dot|14|south
--> 5|Eve|5|north
--@ skep
SELECT * FROM hives ORDER BY id;
--> 1|Ada|1|north
--> 2|Bee|12|north
--> 4|Dot|14|south
--> 5|Eve|5|north
--@ hive
SELECT * FROM notes ORDER BY line;
--> kept
--> later
--@ skep
SELECT * FROM notes ORDER BY line;
--> kept
--> later

-- Compactions, with changes between and after them.
--@ hive
ALTER TABLE hives PARTITION (yard = 'north') COMPACT 'minor' AND WAIT;
--@ skep
SELECT * FROM hives ORDER BY id;
--> 1|Ada|1|north
--> 2|Bee|12|north
--> 4|Dot|14|south
--> 5|Eve|5|north
--@ hive
DELETE FROM hives WHERE id = 5;
ALTER TABLE hives PARTITION (yard = 'south') COMPACT 'major' AND WAIT;
ALTER TABLE notes COMPACT 'major' AND WAIT;
ALTER TABLE hives ADD COLUMNS (note STRING) CASCADE;
UPDATE hives SET note = 'moved' WHERE id = 4;
ALTER TABLE hives ADD PARTITION (yard = 'empty');
--@ hive
SELECT * FROM hives ORDER BY id;
--> 1|Ada|1|null|north
--> 2|Bee|12|null|north
--> 4|Dot|14|moved|south
--@ skep
SELECT * FROM hives ORDER BY id;
--> 1|Ada|1|null|north
--> 2|Bee|12|null|north
--> 4|Dot|14|moved|south
--@ hive
SELECT * FROM notes ORDER BY line;
--> kept
--> later
--@ skep
SELECT * FROM notes ORDER BY line;
--> kept
--> later
SELECT DISTINCT regexp_extract(INPUT__FILE__NAME, '/([a-z]+)_\\d+[^/]*_v\\d+/', 1) FROM notes;
--> base
SELECT DISTINCT regexp_extract(INPUT__FILE__NAME, '/([a-z]+)_\\d+[^/]*_v\\d+/', 1) FROM hives WHERE yard = 'north';
--> delta

-- Files without row ids, overwrites and TRUNCATE.
CREATE EXTERNAL TABLE delivery STORED AS ORC LOCATION '${folder}/delivery' AS SELECT explode(array(1, 2, 3)) AS id;
INSERT INTO delivery VALUES (4), (5);
--@ hive
CREATE TRANSACTIONAL TABLE jars (id INT) STORED AS ORC;
LOAD DATA INPATH '${folder}/delivery/0*' INTO TABLE jars;
DELETE FROM jars WHERE id IN (2, 4);
--@ hive
SELECT id FROM jars ORDER BY id;
--> 1
--> 3
--> 5
--@ skep
SELECT id FROM jars ORDER BY id;
--> 1
--> 3
--> 5
--@ hive
INSERT OVERWRITE TABLE jars VALUES (6);
--@ skep
SELECT id FROM jars;
--> 6
--@ hive
TRUNCATE TABLE jars;
--@ skep
SELECT count(*) FROM jars;
--> 0

-- Both keep their locks in the metastore.
LOCK TABLE jars EXCLUSIVE;
--@ hive
DROP TABLE jars;
--! Lock acquisition
--@ skep
UNLOCK TABLE jars;

-- Skep writes to none of them, until one is converted.
INSERT INTO notes VALUES ('refused');
--! ALTER TABLE managed.notes SET TBLPROPERTIES ('transactional' = 'false') converts it
DELETE FROM hives;
--! managed by Hive's transactions
ALTER TABLE hives DROP PARTITION (yard = 'north');
--! managed by Hive's transactions
ALTER TABLE hives SET TBLPROPERTIES ('transactional' = 'false');
ALTER TABLE notes SET TBLPROPERTIES ('transactional' = 'false');
SHOW PARTITIONS hives;
--> yard=empty
--> yard=north
--> yard=south
INSERT INTO hives (id, queen, yard) VALUES (6, 'Fay', 'south');
DELETE FROM hives WHERE id = 1;
INSERT INTO notes VALUES ('mine');
--@ hive
SELECT * FROM hives ORDER BY id;
--> 2|Bee|12|null|north
--> 4|Dot|14|moved|south
--> 6|Fay|10|null|south
--@ skep
SELECT * FROM hives ORDER BY id;
--> 2|Bee|12|null|north
--> 4|Dot|14|moved|south
--> 6|Fay|10|null|south
--@ hive
SELECT * FROM notes ORDER BY line;
--> kept
--> later
--> mine
--@ skep
SELECT * FROM notes ORDER BY line;
--> kept
--> later
--> mine
--@ hive
SELECT * FROM hives__original ORDER BY id;
--> 1|Ada|1|null|north
--> 2|Bee|12|null|north
--> 4|Dot|14|moved|south
--@ skep
SELECT * FROM hives__original ORDER BY id;
--> 1|Ada|1|null|north
--> 2|Bee|12|null|north
--> 4|Dot|14|moved|south
DROP TABLE hives__original;
SELECT count(*) FROM hives;
--> 3
