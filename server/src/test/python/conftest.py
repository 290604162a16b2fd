"""The server under test, named by HIVE_PORT. The tests hold for Apache Hive too, but for those marked `skep`."""

import contextlib
import os
import uuid

import pytest
from impala import dbapi
from pyhive import hive

HOST = "127.0.0.1"


def pytest_configure(config):
    config.addinivalue_line("markers", "skep: needs what Skep has and Hive 4.0.1, as installed, has not")


@pytest.fixture(scope="session")
def port():
    return int(os.environ["HIVE_PORT"])


@pytest.fixture(scope="session")
def http_port():
    return int(os.environ["HIVE_HTTP_PORT"])


@pytest.fixture(scope="session")
def database(port):
    """A database of the run's own, with a table of every type, a partitioned table and a view."""
    name = "apiary_" + uuid.uuid4().hex[:8]
    with hive.connect(HOST, port, username="keeper") as connection:
        cursor = connection.cursor()
        for statement in [
            f"CREATE DATABASE {name} COMMENT 'Bees' WITH DBPROPERTIES ('site' = 'north')",
            f"USE {name}",
            """CREATE TABLE kinds (flag BOOLEAN, tiny TINYINT, small SMALLINT, whole INT, big BIGINT, single FLOAT,
                 wide DOUBLE, exact DECIMAL(20, 3), words STRING, bounded VARCHAR(5), padded CHAR(3), raw BINARY,
                 dated DATE, timed TIMESTAMP, many ARRAY<INT>, keyed MAP<STRING, INT>, pair STRUCT<x: INT, y: STRING>)
               STORED AS ORC""",
            """INSERT INTO kinds SELECT true, -1, 300, 70000, 5000000000, 1.1, 2.5, 12345678901234567.5, 'é🐝', 'abc', 'a',
                 CAST('b' AS BINARY), DATE '2024-02-29', TIMESTAMP '2024-02-29 12:00:00.25', array(1, NULL),
                 map('k', 1), named_struct('x', 1, 'y', 'z')""",
            "INSERT INTO kinds (whole) VALUES (NULL)",
            """CREATE TABLE harvest (field STRING COMMENT 'Where', kilos INT, PRIMARY KEY (field) DISABLE) COMMENT 'Honey'
               PARTITIONED BY (yr INT, season STRING)""",
            "INSERT INTO harvest PARTITION (yr = 2023, season = 'late') VALUES ('clover', 10), ('heather', 4)",
            "INSERT INTO harvest PARTITION (yr = 2024, season = 'early') VALUES ('clover', 12)",
            "CREATE VIEW totals AS SELECT field, sum(kilos) AS kilos FROM harvest GROUP BY field",
        ]:
            cursor.execute(statement)
        yield name
        cursor.execute(f"DROP DATABASE {name} CASCADE")


@pytest.fixture
def pyhive(port, database):
    with hive.connect(HOST, port, username="keeper", database=database) as connection:
        yield connection.cursor()


@pytest.fixture
def impyla(port, database):
    connection = dbapi.connect(HOST, port, database, auth_mechanism="PLAIN", user="keeper", password="x")
    with contextlib.closing(connection), connection.cursor() as cursor:
        yield cursor


@pytest.fixture
def endless():
    return """WITH n AS (SELECT posexplode(split(space(100000), ' ')) AS (i, s))
              SELECT max(hash(a.i, b.i, c.i)) FROM n a, n b, n c"""
