-- Code written for Hive, from the jar ${jar}. The answers are those of Hive 4.0.1.
ADD JAR ${jar};
CREATE TEMPORARY FUNCTION shout AS 'example.Shout';
CREATE TEMPORARY FUNCTION inspect AS 'example.Inspect';
CREATE TEMPORARY FUNCTION words AS 'example.Words';
CREATE FUNCTION lengths AS 'example.Lengths' USING JAR '${jar}';
CREATE TABLE notes (id INT, field STRING, kilos DECIMAL(5, 1), note STRING) STORED AS ORC;
INSERT INTO notes VALUES (1, 'north', 10.5, 'rain at dawn'), (2, 'south', 7, 'dry'), (3, 'north', NULL, NULL), (4, 'east', 1.5, 'blå himmel'), (5, 'north', 2, 'fog');
SELECT id, shout(note), shout(field, id), shout(id, 1.5D, CAST(kilos AS BIGINT)), inspect(kilos), inspect(map(field, array(id, NULL))) FROM notes ORDER BY id;
SELECT inspect(id = 1), inspect(CAST(id AS TINYINT)), inspect(CAST(kilos AS FLOAT)), inspect(CAST(field AS CHAR(7))), inspect(CAST(field AS VARCHAR(3))), inspect(date_add('1500-02-28', id)), inspect(CAST(concat('1969-12-31 23:59:59.', id) AS TIMESTAMP)), inspect(named_struct('n', note, 'big', kilos * 100000000000000000000BD)), hex(inspect(CAST(field AS BINARY)).copy) FROM notes WHERE id = 1;
SELECT id, word, place FROM notes LATERAL VIEW OUTER words(note) w ORDER BY id, place;
SELECT * FROM (SELECT words(note, 'in all') AS (w, n) FROM notes WHERE id < 3) counted ORDER BY n, w;
SELECT field, lengths(note), count(*) FROM notes GROUP BY field WITH ROLLUP ORDER BY field;
SELECT lengths(DISTINCT field), lengths(shout(word)) FROM notes LATERAL VIEW words(note) w;
SELECT lengths(note) FROM notes WHERE id > 100;
SELECT id, lengths(field) OVER (ORDER BY id ROWS 1 PRECEDING) FROM notes ORDER BY id;
DESCRIBE FUNCTION shout;
-- A script, with a file beside it.
ADD FILES ${code}/tally.py ${code}/compass.txt;
SELECT * FROM (SELECT TRANSFORM (field, kilos) USING 'python3 tally.py' AS (letter, n INT, kilos DOUBLE) FROM (SELECT * FROM notes CLUSTER BY field) sorted) tallied ORDER BY kilos;
-- A SerDe and an InputFormat.
CREATE TABLE stanzas (name STRING, town STRING) ROW FORMAT SERDE 'example.PairsSerDe' STORED AS INPUTFORMAT 'example.StanzaInputFormat' OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat';
LOAD DATA LOCAL INPATH '${code}/stanzas.txt' INTO TABLE stanzas;
CREATE TABLE pairs ROW FORMAT SERDE 'example.PairsSerDe' WITH SERDEPROPERTIES ('pairs.keys' = 'who,place');
INSERT INTO pairs SELECT name, town FROM stanzas;
SELECT * FROM pairs ORDER BY who;
