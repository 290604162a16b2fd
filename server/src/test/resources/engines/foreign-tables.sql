-- What only another engine can read rightly is refused by name, and left as it was.
--@ spark
CREATE DATABASE apart;
CREATE TABLE apart.in_csv USING csv AS SELECT 1 AS id;
CREATE TABLE apart.in_buckets USING parquet CLUSTERED BY (id) INTO 2 BUCKETS AS SELECT 1 AS id;
CREATE TABLE apart.zoneless USING parquet AS SELECT TIMESTAMP_NTZ '2024-01-01 00:00:00' AS seen;
CREATE TABLE iceberg.apart.frozen USING iceberg AS SELECT 1 AS id;
CREATE VIEW apart.sparks AS SELECT * FROM apart.in_csv;
--@ trino
CREATE VIEW apart.trinos AS SELECT 1 AS id;
--@ skep
SHOW TABLES IN apart;
--> frozen
--> in_buckets
--> in_csv
--> sparks
--> trinos
--> zoneless
SELECT * FROM apart.in_csv;
--! apart.in_csv is stored in Spark's own way, as csv
SELECT id FROM apart.in_buckets;
--> 1
INSERT INTO apart.in_buckets VALUES (2);
--! apart.in_buckets has Spark's own buckets
SELECT * FROM apart.zoneless;
--! apart.zoneless is stored in Spark's own way
SELECT count(*) FROM apart.frozen;
--! apart.frozen is stored by ICEBERG
ALTER TABLE apart.frozen ADD COLUMNS (more INT);
--! apart.frozen is stored by ICEBERG
TRUNCATE TABLE apart.frozen FORCE;
--! apart.frozen is stored by ICEBERG
SELECT * FROM apart.sparks;
--! apart.sparks is a view of Spark's
SELECT * FROM apart.trinos;
--! apart.trinos is a view of Trino's
CREATE OR REPLACE VIEW apart.trinos AS SELECT 2 AS id;
--! apart.trinos is a view of Trino's
--@ spark
SELECT count(*) FROM apart.sparks, apart.in_buckets, iceberg.apart.frozen;
--> 1
--@ trino
SELECT * FROM apart.trinos, iceberg.apart.frozen;
--> 1|1
