"""What dbt-hive, Superset, Hue and Airflow send, each through the library that it uses, and what each needs in reply."""

import contextlib
import re

import pytest
from conftest import HOST
from impala import error
from pyhive import hive
from TCLIService import ttypes

BLANK = ("", None, None)
HEADER = ("# col_name", "data_type", "comment")


def rows(cursor, statement):
    cursor.execute(statement)
    return cursor.fetchall()


def names(cursor):
    return [column[0] for column in cursor.description]


def section(described, title):
    """The trimmed rows of DESCRIBE from after a title up to the next blank row."""
    start = described.index((title, None, None)) + 1
    end = (described + [BLANK]).index(BLANK, start)
    return [tuple(cell and cell.strip() for cell in row) for row in described[start:end]]


def test_dbt_builds_models(impyla, database):
    schema = database + "_dbt"

    def run(statement):
        impyla.execute(f'/* {{"app": "dbt", "node_id": "model.apiary.fields"}} */\n{statement}')
        return impyla.fetchall() if impyla.has_result_set else None

    assert re.fullmatch(r"4\.\d+\.\d+ \w+", run("select version()")[0][0])
    run(f"create schema if not exists {schema}")
    assert (schema,) in run("show databases")
    with pytest.raises(error.HiveServer2Error, match="Table not found"):
        run(f"describe formatted {schema}.fields")

    run(f"""create table {schema}.fields__dbt_tmp partitioned by (yr) stored as parquet tblproperties ('team' = 'bees')
            as select field, kilos, yr from {database}.harvest""")
    run(f"drop table if exists {schema}.fields")
    run(f"alter table {schema}.fields__dbt_tmp rename to {schema}.fields")
    run(f"create temporary table {schema}.increment as select 'lime' as field, 7 as kilos, 2024 as yr")
    run(f"insert overwrite table {schema}.fields partition (yr) select field, kilos, yr from {schema}.increment")
    run(f"drop table if exists {schema}.increment")
    run(f"create or replace view {schema}.late__dbt_tmp as select * from {schema}.fields where yr = 2024")
    run(f"alter view {schema}.late__dbt_tmp rename to {schema}.late")
    assert run(f"select * from {schema}.late") == [("lime", 7, 2024)]

    assert (run(f"show tables in {schema}"), names(impyla)) == ([("fields",), ("late",)], ["tab_name"])
    assert (run(f"show views in {schema}"), names(impyla)) == ([("late",)], ["tab_name"])
    assert dict(run(f"show tblproperties {schema}.fields"))["team"] == "bees"
    described = run(f"describe formatted {schema}.fields")
    assert described[:3] == [("field", "string", ""), ("kilos", "int", ""), BLANK]
    assert all(row[0] is not None for row in described)
    assert ("Database:", schema, None) in section(described, "# Detailed Table Information")

    run(f"drop view if exists {schema}.late")
    run(f"drop schema if exists {schema} cascade")
    assert (schema,) not in run("show databases")


def poll_as_superset(cursor):
    """Superset takes any state but these two, even PENDING, for the end."""
    lines = []
    while cursor.poll().operationState in (ttypes.TOperationState.INITIALIZED_STATE, ttypes.TOperationState.RUNNING_STATE):
        lines += cursor.fetch_logs()
    return lines + cursor.fetch_logs()


def test_superset_explores(pyhive, database):
    assert (database,) in rows(pyhive, "SHOW SCHEMAS")
    assert rows(pyhive, f"SHOW VIEWS IN `{database}`") == [("totals",)]
    assert (("upper",) in rows(pyhive, "SHOW FUNCTIONS"), names(pyhive)) == (True, ["tab_name"])
    assert (rows(pyhive, f"SHOW PARTITIONS {database}.harvest"), names(pyhive)) == (
        [("yr=2023/season=late",), ("yr=2024/season=early",)], ["partition"])
    pyhive.execute("SELECT `field` AS `field`, sum(`kilos`) AS `sum_1` FROM `harvest` GROUP BY `field`"
                   " ORDER BY `sum_1` DESC\nLIMIT 1001", async_=True)
    poll_as_superset(pyhive)
    assert (pyhive.fetchall(), names(pyhive)) == ([("clover", 22), ("heather", 4)], ["field", "sum_1"])


@pytest.mark.skep
def test_superset_follows_jobs(pyhive):
    pyhive.execute("SET skep.engine=mapreduce")
    pyhive.execute("SELECT field, count(*) FROM harvest GROUP BY field", async_=True)
    log = "\n".join(poll_as_superset(pyhive))
    for pattern in [r"Total jobs = \d+", r"Launching Job 1 out of \d+", r"Stage-\d+.*map = 100%.*reduce = \d+%",
                    r"Tracking URL = \S+/$"]:
        assert re.search("INFO.*" + pattern, log, re.MULTILINE), pattern


def test_airflow_sets_its_context_and_reads(pyhive):
    context = {"dag_id": "nightly", "dag_run_id": "scheduled__2024-02-29T00:00:00+00:00", "dag_owner": "Bee Keeper",
               "dag_email": "a@example.org,b@example.org"}
    for key, value in context.items():
        pyhive.execute(f"set airflow.ctx.{key}={value}")
    for key, value in context.items():
        assert (rows(pyhive, f"set airflow.ctx.{key}"), names(pyhive)) == ([(f"airflow.ctx.{key}={value}",)], ["set"])
    assert rows(pyhive, "set airflow.ctx.absent") == [("airflow.ctx.absent is undefined",)]
    pyhive.execute("set mapreduce.job.queuename=default")
    pyhive.execute("set hive.server2.long.polling.timeout=1000")
    assert rows(pyhive, "with t as (select '${hiveconf:airflow.ctx.dag_id}' as dag) select * from t") == [("nightly",)]
    assert names(pyhive) == ["t.dag"]


class Hue:
    """Hue makes the calls itself, and fetches once, from the first row."""

    def __init__(self, connection):
        self.client = connection.client
        self.session = connection.sessionHandle

    def start(self, statement, **options):
        return self.client.ExecuteStatement(ttypes.TExecuteStatementReq(self.session, statement, {}, **options))

    def fetch(self, reply, most, kind=0):
        fetched = self.client.FetchResults(
            ttypes.TFetchResultsReq(reply.operationHandle, ttypes.TFetchOrientation.FETCH_FIRST, most, kind))
        assert fetched.status.statusCode == ttypes.TStatusCode.SUCCESS_STATUS
        return list(zip(*(hive._unwrap_column(column) for column in fetched.results.columns)))

    def names(self, reply):
        schema = self.client.GetResultSetMetadata(ttypes.TGetResultSetMetadataReq(reply.operationHandle)).schema
        return [column.columnName for column in schema.columns]


@pytest.fixture
def hue(port, database):
    with contextlib.closing(hive.connect(HOST, port, username="hue", database=database)) as connection:
        yield Hue(connection)


def test_hue_reads_the_settings(hue):
    settings = dict(row.split("=", 1) for (row,) in hue.fetch(hue.start("SET -v"), -1) if "=" in row)
    assert {"hive.execution.engine", "fs.defaultFS", "hive.exec.dynamic.partition.mode"} <= settings.keys()


@pytest.mark.skep
def test_hue_reads_the_whole_log_each_time(hue):
    reply = hue.start("SELECT 1")
    log = hue.fetch(reply, -1, kind=1)
    assert log[0][0].startswith("INFO  : Executing command(queryId=") and hue.fetch(reply, -1, kind=1) == log


def test_hue_browses(hue, database):
    assert (database, "") in hue.fetch(hue.client.GetSchemas(ttypes.TGetSchemasReq(hue.session)), 5000)
    tables = hue.client.GetTables(ttypes.TGetTablesReq(
        hue.session, schemaName=database, tableName=".*", tableTypes=["TABLE", "VIEW", "EXTERNAL_TABLE"]))
    assert hue.names(tables)[:5] == ["TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME", "TABLE_TYPE", "REMARKS"]
    assert {("harvest", "TABLE", "Honey"), ("totals", "VIEW", None)} <= {row[2:5] for row in hue.fetch(tables, 5000)}

    reply = hue.start(f"DESCRIBE DATABASE EXTENDED `{database}`")
    described = dict(zip(hue.names(reply), hue.fetch(reply, 5000)[0]))
    assert [described[name] for name in ["db_name", "comment", "owner_type", "parameters"]] == [
        database, "Bees", "USER", "{site=north}"]
    assert described["location"].endswith(database + ".db") and described["owner_name"]


def test_hue_describes(hue, database):
    reply = hue.start(f"DESCRIBE FORMATTED `{database}`.`harvest`")
    assert hue.names(reply) == ["col_name", "data_type", "comment"]
    described = hue.fetch(reply, 10000)
    assert described[:3] == [("field", "string", "Where"), ("kilos", "int", ""), BLANK]
    assert section(described, "# Partition Information") == [HEADER, ("yr", "int", ""), ("season", "string", "")]
    details = section(described, "# Detailed Table Information")
    assert [row[0] for row in details[:9]] == [
        "Database:", "OwnerType:", "Owner:", "CreateTime:", "LastAccessTime:", "Retention:", "Location:", "Table Type:",
        "Table Parameters:"]
    assert ("", "comment", "Honey") in details[9:] and details[9:] == sorted(details[9:])
    assert [row[0] for row in section(described, "# Storage Information")[:8]] == [
        "SerDe Library:", "InputFormat:", "OutputFormat:", "Compressed:", "Num Buckets:", "Bucket Columns:",
        "Sort Columns:", "Storage Desc Params:"]
    assert [row[0] for row in section(described, "# Primary Key")] == ["Table:", "Constraint Name:", "Column Name:"]

    view = section(hue.fetch(hue.start("DESCRIBE FORMATTED totals"), 10000), "# View Information")
    assert [row[0] for row in view[:2]] == ["Original Query:", "Expanded Query:"]
    assert hue.fetch(hue.start("SHOW CREATE TABLE totals"), 10000)[0][0].startswith("CREATE VIEW")


def test_hue_comes_back_over_another_connection(hue, port):
    reply = hue.start("SELECT kilos FROM harvest WHERE yr = 2024", runAsync=True)
    assert reply.operationHandle.hasResultSet
    with contextlib.closing(hive.connect(HOST, port, username="hue")) as connection:
        later = Hue(connection)
        status = ttypes.TGetOperationStatusReq(reply.operationHandle)
        while later.client.GetOperationStatus(status).operationState in (
                ttypes.TOperationState.PENDING_STATE, ttypes.TOperationState.RUNNING_STATE):
            continue
        assert later.fetch(reply, 100) == later.fetch(reply, 100) == [(12,)]
    assert "Invalid SessionHandle" in hue.client.ExecuteStatement(
        ttypes.TExecuteStatementReq(later.session, "SELECT 1")).status.errorMessage
