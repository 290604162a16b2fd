-- Hive 4 itself keeps its tables in Skep's metastore.
--@ hive
CREATE DATABASE by_hive;
USE by_hive;
CREATE TABLE hives (id INT, queen STRING, PRIMARY KEY (id) DISABLE) PARTITIONED BY (yard STRING) STORED AS ORC;
INSERT INTO hives VALUES (1, 'Ada', 'north'), (2, 'Bea', 'south');
INSERT INTO hives PARTITION (yard = 'north') VALUES (3, 'Cleo');
SELECT yard, max(queen) FROM hives WHERE yard LIKE 'n%' GROUP BY yard;
--> north|Cleo
CREATE TABLE spare LIKE hives;
ALTER TABLE spare EXCHANGE PARTITION (yard = 'south') WITH TABLE hives;
CREATE VIEW everyone AS SELECT * FROM hives UNION ALL SELECT * FROM spare;
--@ skep
SELECT * FROM by_hive.everyone ORDER BY id;
--> 1|Ada|north
--> 2|Bea|south
--> 3|Cleo|north
INSERT INTO by_hive.hives VALUES (4, 'Dot', 'north');
--@ hive
SELECT count(*) FROM hives;
--> 3
TRUNCATE TABLE spare;
ALTER TABLE hives DROP PARTITION (yard = 'north');
--! get_partitions_spec_by_expr
--@ skep
SELECT count(*) FROM by_hive.everyone;
--> 3
--@ hive
DROP DATABASE by_hive CASCADE;
--@ skep
SHOW DATABASES LIKE 'by_hive';
