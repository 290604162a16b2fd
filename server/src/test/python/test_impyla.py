"""impyla, which runs every statement asynchronously and browses through the metadata calls."""

import datetime
import decimal

import pytest
from conftest import HOST
from impala import dbapi, error


def test_reads_every_type(impyla):
    impyla.execute("SELECT * FROM kinds")
    assert sorted(impyla.fetchall(), key=lambda row: row[0] is None) == [
        (True, -1, 300, 70000, 5000000000, 1.1, 2.5, decimal.Decimal("12345678901234567.500"), "é🐝", "abc", "a  ", b"b",
         datetime.date(2024, 2, 29), datetime.datetime(2024, 2, 29, 12, 0, 0, 250000),
         b"[1,null]", '{"k":1}', '{"x":1,"y":"z"}'),
        (None,) * 17,
    ]
    assert impyla.description[7] == ("kinds.exact", "DECIMAL", None, None, 20, 3, None)


def test_fetches_in_pages(impyla):
    impyla.execute("SELECT i FROM (SELECT posexplode(split(space(25000), ' ')) AS (i, s)) n")
    assert impyla.fetchall() == [(i,) for i in range(25001)]


def test_writes(impyla):
    impyla.execute("CREATE TABLE drones (id INT, name STRING)")
    impyla.executemany("INSERT INTO drones VALUES (%s, %s)", [(1, "it's"), (2, None)])
    impyla.execute("SELECT id, name FROM drones ORDER BY id")
    assert impyla.fetchall() == [(1, "it's"), (2, None)]


def test_browses(impyla, database):
    assert impyla.ping()
    assert impyla.database_exists(database)
    assert impyla.table_exists("harvest", database)
    assert not impyla.table_exists("absent", database)
    assert impyla.get_table_schema("harvest", database) == [
        ("field", "STRING"), ("kilos", "INT"), ("yr", "INT"), ("season", "STRING")]


def test_a_failure_while_running_is_raised(impyla):
    with pytest.raises(error.OperationalError, match="Execution Error"):
        impyla.execute("SELECT assert_true(sum(kilos) < 0) FROM harvest")


def test_cancels(impyla, endless):
    impyla.execute_async(endless)
    assert impyla.is_executing()
    impyla.cancel_operation(reset_state=False)
    assert impyla.status() == "CANCELED_STATE"


@pytest.mark.skep
def test_other_transports(port, http_port):
    http = dict(use_http_transport=True, http_path="cliservice", auth_mechanism="PLAIN", user="keeper", password="x")
    for connection in [dbapi.connect(HOST, port), dbapi.connect(HOST, http_port, **http)]:
        with connection, connection.cursor(user="keeper") as cursor:
            cursor.execute("SELECT current_user()")
            assert cursor.fetchall() == [("keeper",)]
