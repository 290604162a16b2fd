-- What made warehouse-1.zip, with the warehouse at viewfs://kept/warehouse so that it can be mounted anywhere.
-- Afterwards the last file of `pending` was moved back into its staging folder, as if its writer had been killed.
CREATE DATABASE apiary COMMENT 'bees' WITH DBPROPERTIES ('keeper' = 'nobody');
CREATE TABLE apiary.hives (id INT, orchard STRING DEFAULT 'north', PRIMARY KEY (id) DISABLE) STORED AS ORC;
INSERT INTO apiary.hives VALUES (1, 'north'), (2, 'south'), (3, 'east');
UPDATE apiary.hives SET orchard = 'west' WHERE id = 3;
ANALYZE TABLE apiary.hives COMPUTE STATISTICS FOR COLUMNS;
CREATE TABLE harvests (hive INT, kilos DECIMAL(5, 1)) PARTITIONED BY (yr INT) STORED AS PARQUET;
INSERT INTO harvests VALUES (1, 10.5, 2023), (1, 12.0, 2024), (2, 7.5, 2024);
CREATE TABLE jars (grams INT, label STRING) CLUSTERED BY (grams) INTO 2 BUCKETS;
INSERT INTO jars VALUES (250, 'clover'), (500, 'heather'), (750, 'lime');
CREATE INDEX by_label ON TABLE jars (label) AS 'COMPACT';
CREATE VIEW recent AS SELECT * FROM harvests WHERE yr = 2024;
CREATE MATERIALIZED VIEW totals AS SELECT hive, sum(kilos) AS kilos FROM harvests GROUP BY hive;
CREATE TABLE pending (n INT) PARTITIONED BY (side STRING);
INSERT INTO pending VALUES (1, 'left');
INSERT INTO pending VALUES (2, 'left');
