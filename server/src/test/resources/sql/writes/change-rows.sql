-- UPDATE, DELETE and MERGE rewrite only the files that they touch.
CREATE TABLE hives (id INT, frames INT DEFAULT 10) PARTITIONED BY (yard STRING) STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
INSERT INTO hives VALUES (1, 8, 'north'), (2, NULL, 'north'), (3, 6, 'south');
CREATE TABLE before AS SELECT DISTINCT input__file__name AS file FROM hives;
UPDATE hives SET frames = frames + 1 WHERE id = 1;
SELECT id FROM hives WHERE input__file__name IN (SELECT file FROM before);
--> 3
DELETE FROM hives WHERE frames > 8;
UPDATE hives h SET frames = DEFAULT WHERE h.id IN (SELECT min(id) FROM hives);
SELECT * FROM hives ORDER BY id;
--> 2	10	north
--> 3	6	south
UPDATE hives SET yard = 'west';
--! 40000 at 1:18: Column yard places its row in a partition or a bucket, and cannot be updated.
CREATE TABLE counts AS SELECT * FROM (VALUES (2, 0), (3, 7), (4, 9), (5, 0)) c (id, frames);
MERGE INTO hives h USING counts c ON h.id = c.id
WHEN MATCHED AND c.frames = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET frames = c.frames
WHEN NOT MATCHED AND c.frames > 0 THEN INSERT VALUES (c.id, c.frames, 'east');
SELECT * FROM hives ORDER BY id;
--> 3	7	south
--> 4	9	east
MERGE INTO hives h USING (SELECT 3 AS id UNION ALL SELECT 3) c ON h.id = c.id WHEN MATCHED THEN DELETE;
--! 40000: Cardinality violation in MERGE: a row of writes_change_rows.hives matches several rows of the source. Nothing was changed.
SHOW TBLPROPERTIES hives ('transactional');
--> Table writes_change_rows.hives does not have property: transactional	NULL
-- A value that could not be read would be lost, so its file is not rewritten.
CREATE TABLE labels LOCATION '${folder}/labels' AS SELECT * FROM (VALUES (1, '10'), (2, 'ten')) l (id, n);
SET hive.metastore.disallow.incompatible.col.type.changes=false;
ALTER TABLE labels CHANGE n n INT;
DELETE FROM labels WHERE id = 1;
--! 2: 'ten' in column n of file:${folder}/labels/000000_0 is not a valid int. Set skep.text.strict to false to read on.
ALTER TABLE labels CHANGE n n STRING;
SELECT * FROM labels ORDER BY id;
--> 1	10
--> 2	ten
-- So would a column that the table no longer declares.
ALTER TABLE labels REPLACE COLUMNS (id INT);
DELETE FROM labels WHERE id = 1;
--! 40000: file:${folder}/labels/000000_0 holds more columns than writes_change_rows.labels declares, and rewriting it would lose them. Declare them, or SET skep.text.strict=false to let them go.
CREATE TABLE wide STORED AS PARQUET LOCATION '${folder}/wide' AS SELECT 1 AS id, 2 AS n;
ALTER TABLE wide DROP COLUMN n;
UPDATE wide SET id = 3;
--! 40000: file:${folder}/wide/000000_0 holds more columns than writes_change_rows.wide declares, and rewriting it would lose them. Declare them, or SET skep.text.strict=false to let them go.
SET skep.text.strict=false;
UPDATE wide SET id = 3;
SELECT * FROM wide;
--> 3
-- A partition keeps its own format when its rows change.
RESET skep.text.strict;
CREATE TABLE mixed (id INT, n INT) PARTITIONED BY (yr INT);
INSERT INTO mixed VALUES (1, 0, 2023), (2, 0, 2023);
INSERT INTO mixed VALUES (3, 0, 2023);
ALTER TABLE mixed SET FILEFORMAT ORC;
INSERT INTO mixed VALUES (1, 0, 2024);
UPDATE mixed SET n = yr WHERE id = 1;
SELECT * FROM mixed ORDER BY yr, id;
--> 1	2023	2023
--> 2	0	2023
--> 3	0	2023
--> 1	2024	2024
-- Rows that are picked at random are picked once.
CREATE TABLE tickets (id INT, drawn BOOLEAN) PARTITIONED BY (box INT);
INSERT INTO tickets SELECT pos, false, pos FROM (SELECT posexplode(split(space(19), ' '))) numbers;
UPDATE tickets SET drawn = true WHERE box < 15 AND id IN (SELECT id FROM tickets WHERE box < 15 ORDER BY uuid() LIMIT 5);
SELECT count(*), count(if(drawn, 1, NULL)) FROM tickets;
--> 20	5
MERGE INTO tickets t USING (SELECT id, NULL AS nothing FROM tickets WHERE NOT drawn ORDER BY uuid() LIMIT 7) s ON t.id = s.id
WHEN MATCHED THEN UPDATE SET drawn = s.nothing WHEN NOT MATCHED THEN INSERT VALUES (s.id, true, 99);
SELECT count(*), count(drawn) FROM tickets;
--> 20	13
MERGE INTO tickets t USING (SELECT 1 AS id) s ON t.id = s.id WHEN MATCHED AND rand() < 0.5 THEN UPDATE SET drawn = true;
--! 40000: A condition of MERGE must give the same answer each time. Compute the random value in the source, as a column.
-- A double match would double the row, so no setting lets it through.
SET hive.merge.cardinality.check=false;
MERGE INTO tickets t USING (SELECT explode(array(1, 1)) AS id) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET drawn = true;
--! 40000: Cardinality violation in MERGE: a row of writes_change_rows.tickets matches several rows of the source. Nothing was changed.

-- A source that may not repeat is kept in files, so one that cannot be kept is refused.
CREATE TABLE rests (id INT, due DATE);
MERGE INTO rests USING (SELECT id, INTERVAL '1' DAY AS pause FROM rests LIMIT 1) s ON rests.id = s.id WHEN MATCHED THEN UPDATE SET due = due + s.pause;
--! 40000: The source of this MERGE may give other rows each time, so it must be kept, and a column's type cannot be. Cast its intervals and untyped NULLs to other types.
