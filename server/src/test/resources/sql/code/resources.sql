-- ADD, LIST and DELETE, and what CREATE FUNCTION refuses.
INSERT OVERWRITE LOCAL DIRECTORY '${folder}/tools' SELECT 'echo from the tool';
ADD FILE ${folder}/tools;
LIST FILES;
--> ${folder}/tools
LIST JARS;
SELECT TRANSFORM (1) USING 'sh -c "sh tools/0*"' AS said;
--> from the tool
ADD FILE ${folder}/tools#kit;
DELETE FILE ${folder}/tools;
SELECT TRANSFORM (1) USING 'ls' AS name;
--> kit
DELETE FILES;
-- One that cannot be had keeps the others out too.
ADD FILES ${folder}/tools ${folder}/missing;
--! 40000: Cannot use file:${folder}/missing: it does not exist.
LIST FILES;
ADD FILE ${folder}/tools#../up;
--! 40000: Cannot use file:${folder}/tools#../up: '../up' cannot be the name of a file.
ADD JAR;
--! 40000: ADD JAR needs a path.
ADD JAR ${folder}/tools;
--! 40000: Cannot use file:${folder}/tools: it is a folder.
ADD JAR ivy://example:bees:1.0;
--! 40000: Cannot use ivy://example:bees:1.0: Skep does not download libraries. Name the jars themselves.
CREATE TEMPORARY FUNCTION f AS 'example.Missing';
--! 40000: Class example.Missing not found. ADD JAR the jar that holds it, or name it in USING JAR.
CREATE FUNCTION f AS 'java.lang.String';
--! 40000: Class java.lang.String is not a function: it has no @Scalar method, and is none of Hive's UDF, GenericUDF, GenericUDTF and GenericUDAFResolver.
CREATE FUNCTION f AS 'example.Missing' USING JAR '${folder}/missing.jar';
--! 40000: Cannot use file:${folder}/missing.jar: it does not exist.
CREATE TEMPORARY FUNCTION default.f AS 'example.Missing';
--! 40000 at 1:27: 'default.f' cannot be the name of a function: it must be letters, digits and underscores, and only a permanent one has a database.
SELECT f(1);
--! 10011 at 1:8: Invalid function f.
