-- Code written for Hive, from the jar ${jar}. The answers are those of Hive 4.0.1.
ADD JAR ${jar};
CREATE TEMPORARY FUNCTION shout AS 'example.Shout';
CREATE TEMPORARY FUNCTION inspect AS 'example.Inspect';
CREATE TEMPORARY FUNCTION words AS 'example.Words';
CREATE FUNCTION lengths AS 'example.Lengths' USING JAR '${jar}';
CREATE TABLE notes (id INT, field STRING, kilos DECIMAL(5, 1), note STRING) STORED AS ORC;
INSERT INTO notes VALUES (1, 'north', 10.5, 'rain at dawn'), (2, 'south', 7, 'dry'), (3, 'north', NULL, NULL), (4, 'east', 1.5, 'blå himmel'), (5, 'north', 2, 'fog');
SELECT id, shout(note), shout(field, id), shout(id, 1.5D, CAST(kilos AS BIGINT)), inspect(kilos), inspect(map(field, array(id, NULL))) FROM notes ORDER BY id;
--> 1|RAIN AT DAWN!|NORTH!|11.5|{"type":"decimal(5,1)","copy":10.5}|{"type":"map<string,array<int>>","copy":{"north":[1,null]}}
--> 2|DRY!|SOUTH!!|10.0|{"type":"decimal(5,1)","copy":7}|{"type":"map<string,array<int>>","copy":{"south":[2,null]}}
--> 3|?|NORTH!!!|4.5|{"type":"decimal(5,1)","copy":null}|{"type":"map<string,array<int>>","copy":{"north":[3,null]}}
--> 4|BLÅ HIMMEL!|EAST!!!!|7.0|{"type":"decimal(5,1)","copy":1.5}|{"type":"map<string,array<int>>","copy":{"east":[4,null]}}
--> 5|FOG!|NORTH!!!!!|9.5|{"type":"decimal(5,1)","copy":2}|{"type":"map<string,array<int>>","copy":{"north":[5,null]}}
SELECT inspect(id = 1), inspect(CAST(id AS TINYINT)), inspect(CAST(kilos AS FLOAT)), inspect(CAST(field AS CHAR(7))), inspect(CAST(field AS VARCHAR(3))), inspect(date_add('1500-02-28', id)), inspect(CAST(concat('1969-12-31 23:59:59.', id) AS TIMESTAMP)), inspect(named_struct('n', note, 'big', kilos * 100000000000000000000BD)), hex(inspect(CAST(field AS BINARY)).copy) FROM notes WHERE id = 1;
--> {"type":"boolean","copy":true}|{"type":"tinyint","copy":1}|{"type":"float","copy":10.5}|{"type":"char(7)","copy":"north  "}|{"type":"varchar(3)","copy":"nor"}|{"type":"date","copy":"1500-03-01"}|{"type":"timestamp","copy":"1969-12-31 23:59:59.1"}|{"type":"struct<n:string,big:decimal(27,1)>","copy":{"n":"rain at dawn","big":1050000000000000000000}}|6E6F727468
SELECT id, word, place FROM notes LATERAL VIEW OUTER words(note) w ORDER BY id, place;
--> 1|rain|1
--> 1|at|2
--> 1|dawn|3
--> 2|dry|1
--> 3|null|null
--> 4|blå|1
--> 4|himmel|2
--> 5|fog|1
SELECT * FROM (SELECT words(note, 'in all') AS (w, n) FROM notes WHERE id < 3) counted ORDER BY n, w;
--> dry|1
--> rain|1
--> at|2
--> dawn|3
--> in all|4
SELECT field, lengths(note), count(*) FROM notes GROUP BY field WITH ROLLUP ORDER BY field;
--> east|10x1|1
--> north|-1x1 3x1 12x1|3
--> south|3x1|1
--> null|-1x1 3x2 10x1 12x1|5
SELECT lengths(DISTINCT field), lengths(shout(word)) FROM notes LATERAL VIEW words(note) w;
--> 4x1 5x2|3x1 4x3 5x2 7x1
SELECT lengths(note) FROM notes WHERE id > 100;
--> none
SELECT id, lengths(field) OVER (ORDER BY id ROWS 1 PRECEDING) FROM notes ORDER BY id;
--> 1|5x1
--> 2|5x2
--> 3|5x2
--> 4|4x1 5x1
--> 5|4x1 5x1
DESCRIBE FUNCTION shout;
--> shout(text[, marks]) - The text in capitals.
-- A script, with a file beside it.
ADD FILES ${code}/tally.py ${code}/compass.txt;
SELECT * FROM (SELECT TRANSFORM (field, kilos) USING 'python3 tally.py' AS (letter STRING, n INT, kilos DOUBLE) FROM (SELECT * FROM notes CLUSTER BY field) sorted) tallied ORDER BY kilos;
--> null|1|1.5
--> S|1|7.0
--> N|3|12.5
-- A SerDe and an InputFormat.
CREATE TABLE stanzas (name STRING, town STRING) ROW FORMAT SERDE 'example.PairsSerDe' STORED AS INPUTFORMAT 'example.StanzaInputFormat' OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat';
LOAD DATA LOCAL INPATH '${code}/stanzas.txt' INTO TABLE stanzas;
SELECT * FROM stanzas;
--> ada|oslo
--> bo|bergen
--> cy|null
CREATE TABLE pairs ROW FORMAT SERDE 'example.PairsSerDe' WITH SERDEPROPERTIES ('pairs.keys' = 'who,place');
INSERT INTO pairs SELECT field, kilos FROM notes WHERE id IN (1, 3);
SELECT * FROM pairs;
--> north|10.5
--> north|null
