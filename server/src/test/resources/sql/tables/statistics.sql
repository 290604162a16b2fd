-- Writes count their rows, and ANALYZE sums up columns.
CREATE TABLE weights (kilos DECIMAL(4, 1), yard STRING);
INSERT INTO weights VALUES (12.5, 'north'), (NULL, 'east'), (3.0, 'north');
DELETE FROM weights WHERE kilos IS NULL;
SHOW TBLPROPERTIES weights ('numRows');
--> numRows	2
ANALYZE TABLE weights COMPUTE STATISTICS FOR COLUMNS;
DESCRIBE FORMATTED weights kilos;
--> col_name	kilos
--> data_type	decimal(4,1)
--> min	3.0
--> max	12.5
--> num_nulls	0
--> distinct_count	2
--> avg_col_len	
--> max_col_len	
--> num_trues	
--> num_falses	
--> bit_vector	
--> comment	from deserializer
ALTER TABLE weights UPDATE STATISTICS SET ('numRows' = '1000');
SELECT count(*) FROM weights;
--> 2
ANALYZE TABLE weights COMPUTE STATISTICS;
SHOW TBLPROPERTIES weights ('numRows');
--> numRows	2
