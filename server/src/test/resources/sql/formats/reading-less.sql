-- A scan decodes only the fields of a struct that its filters and its projection read.
CREATE TABLE visits (id INT, hive STRUCT<site: STRUCT<farm: STRING, plot: INT>, frames: ARRAY<INT>, note: STRING>) STORED AS ORC;
INSERT INTO visits
SELECT 1, named_struct('site', named_struct('farm', 'Ashby', 'plot', 4), 'frames', array(7, 8), 'note', 'calm queen')
UNION ALL SELECT 2, named_struct('site', if(true, NULL, named_struct('farm', '', 'plot', 0)), 'frames', array(9), 'note', 'swarming')
UNION ALL SELECT 3, NULL;
CREATE TABLE copies STORED AS PARQUET AS SELECT * FROM visits;
SELECT id, hive.site.plot FROM visits WHERE hive.note IS NOT NULL ORDER BY id;
--> 1	4
--> 2	NULL
SELECT id, hive.site.plot FROM copies WHERE hive.note IS NOT NULL ORDER BY id;
--> 1	4
--> 2	NULL
SELECT id, hive.site IS NULL, hive.site.farm, hive.frames[0] FROM copies ORDER BY id;
--> 1	false	Ashby	7
--> 2	true	NULL	9
--> 3	true	NULL	NULL
SELECT hive.note, hive FROM visits WHERE hive.site.plot = 4;
--> calm queen	{"site":{"farm":"Ashby","plot":4},"frames":[7,8],"note":"calm queen"}

-- A call that a filter and the projection share is made once, and only for the rows that reach it.
SELECT upper(regexp_extract(hive.note, '(\\w+)ing', 1)), id FROM copies WHERE id < 3 AND regexp_extract(hive.note, '(\\w+)ing', 1) <> '';
--> SWARM	2
SELECT regexp_extract(hive.note, 'calm|swarm', id - 1) FROM visits WHERE if(id = 1, regexp_extract(hive.note, 'calm|swarm', id - 1), '') <> '';
--> calm
