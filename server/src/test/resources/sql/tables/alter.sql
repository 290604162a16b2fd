-- Columns and formats change under old files, which keep their values.
CREATE TABLE jars (id INT, grams INT) PARTITIONED BY (lot INT);
INSERT INTO jars VALUES (1, 250, 1);
ALTER TABLE jars ADD COLUMNS (label STRING);
INSERT INTO jars VALUES (2, 500, 'clover', 1);
ALTER TABLE jars CHANGE grams weight BIGINT COMMENT 'in grams' CASCADE;
ALTER TABLE jars CHANGE label label INT;
--! 40000: The files' string values in column label may not fit int. To change it anyway, SET hive.metastore.disallow.incompatible.col.type.changes=false.
ALTER TABLE jars CHANGE missing other INT;
--! 10002 at 1:25: Invalid column reference missing: tables_alter.jars has no such column.
ALTER TABLE jars SET FILEFORMAT ORC;
INSERT INTO jars VALUES (3, 750, 'lime', 2);
-- Added files keep to their partition's format, or are refused.
INSERT INTO jars PARTITION (lot = 1) VALUES (4, 100, 'ivy');
INSERT INTO jars VALUES (5, 100, 'ivy', 1);
--! 40000: Partition lot=1 of tables_alter.jars holds files with other formats or SerDe properties than the table now has. Overwrite the partition instead of adding to it.
ALTER TABLE jars REPLACE COLUMNS (id INT);
--! 40000: Cannot drop columns of tables_alter.jars: its ORC files are matched to them by position.
ALTER TABLE jars RENAME TO pots;
SELECT * FROM pots ORDER BY id;
--> 1	250	NULL	1
--> 2	500	clover	1
--> 3	750	lime	2
--> 4	100	ivy	1
ALTER TABLE pots SET TBLPROPERTIES ('shelf' = 'top');
SHOW TBLPROPERTIES pots ('shelf');
--> shelf	top
ALTER TABLE pots UNSET TBLPROPERTIES ('shelf');
SHOW TBLPROPERTIES pots ('shelf');
--> Table tables_alter.pots does not have property: shelf	NULL
-- Rows written before a table had its buckets are still found.
CREATE TABLE loose AS SELECT explode(array(1, 2, 3, 4)) AS n;
ALTER TABLE loose CLUSTERED BY (n) INTO 4 BUCKETS;
SELECT n FROM loose WHERE n IN (2, 3) ORDER BY n;
--> 2
--> 3
-- A text partition keeps its types when its old values would read otherwise in the new ones.
CREATE TABLE flags (marked BOOLEAN, n INT) PARTITIONED BY (lot INT);
INSERT INTO flags VALUES (true, 1, 1);
ALTER TABLE flags CHANGE n n BIGINT;
INSERT INTO flags VALUES (false, 5000000000, 1);
SET hive.metastore.disallow.incompatible.col.type.changes=false;
ALTER TABLE flags CHANGE marked marked INT;
INSERT INTO flags VALUES (NULL, 3, 1);
--? Warning: Partition lot=1 of tables_alter.flags keeps its own column types, so new values that do not fit them will read as NULL or cut short. Overwrite it, or ALTER its columns.
SELECT * FROM flags ORDER BY n;
--> 1	1	1
--> NULL	3	1
--> 0	5000000000	1
