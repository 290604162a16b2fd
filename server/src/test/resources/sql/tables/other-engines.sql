-- An entry that means something only to another engine is refused by name, and left as it is.
CREATE TABLE in_csv (id INT) TBLPROPERTIES ('spark.sql.sources.provider' = 'csv');
SELECT * FROM in_csv;
--! 40000: Table tables_other_engines.in_csv is stored in Spark's own way, as csv, so Skep can neither read nor change it.
ALTER TABLE in_csv ADD COLUMNS (more INT);
--! 40000: Table tables_other_engines.in_csv is stored in Spark's own way, as csv, so Skep can neither read nor change it.
CREATE TABLE frozen (id INT) PARTITIONED BY (yr INT) TBLPROPERTIES ('table_type' = 'ICEBERG', 'metadata_location' = 'v1');
SELECT count(*) FROM frozen;
--! 40000: Table tables_other_engines.frozen is stored by ICEBERG, so Skep can neither read nor change it.
MSCK REPAIR TABLE frozen;
--! 40000: Table tables_other_engines.frozen is stored by ICEBERG, so Skep can neither read nor change it.
CREATE VIEW trinos TBLPROPERTIES ('presto_view' = 'true') AS SELECT 1 AS id;
SELECT * FROM trinos;
--! 40000: Table tables_other_engines.trinos is a view of Trino's, so Skep can neither read nor change it.
CREATE OR REPLACE VIEW trinos AS SELECT 2 AS id;
--! 40000: Table tables_other_engines.trinos is a view of Trino's, so Skep can neither read nor change it.
DROP VIEW trinos;

-- An input format that chooses its own files is not taken for the plain one. It can be exchanged for that.
CREATE TABLE linked AS SELECT 'file:/elsewhere' AS line;
ALTER TABLE linked SET FILEFORMAT INPUTFORMAT 'org.apache.hadoop.hive.ql.io.SymlinkTextInputFormat'
  OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat' SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe';
SELECT * FROM linked;
--! 40000: Table tables_other_engines.linked has the SerDe org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe and the input format org.apache.hadoop.hive.ql.io.SymlinkTextInputFormat, so Skep can neither read nor change it. Other classes need ADD JAR, and the bridge that `bin/skep install-bridge` installs.
INSERT INTO linked VALUES ('more');
--! 40000: Table tables_other_engines.linked has the SerDe org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe and the input format org.apache.hadoop.hive.ql.io.SymlinkTextInputFormat, so Skep can neither read nor change it. Other classes need ADD JAR, and the bridge that `bin/skep install-bridge` installs.
ALTER TABLE linked RENAME TO moved;
--! 40000: Table tables_other_engines.linked has the SerDe org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe and the input format org.apache.hadoop.hive.ql.io.SymlinkTextInputFormat, so Skep can neither read nor change it. Other classes need ADD JAR, and the bridge that `bin/skep install-bridge` installs.
ALTER TABLE linked SET FILEFORMAT TEXTFILE;
SELECT * FROM linked;
--> file:/elsewhere
