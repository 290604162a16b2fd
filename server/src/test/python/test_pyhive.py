"""PyHive, and SQLAlchemy and pandas on top of it."""

import datetime
import decimal

import pandas
import pytest
import sqlalchemy
from conftest import HOST
from pyhive import exc, hive
from TCLIService.ttypes import TOperationState


@pytest.fixture
def engine(port, database):
    engine = sqlalchemy.create_engine(f"hive://keeper@{HOST}:{port}/{database}")
    yield engine
    engine.dispose()


def test_reads_every_type(pyhive):
    pyhive.execute("SELECT * FROM kinds")
    assert sorted(pyhive.fetchall(), key=lambda row: row[0] is None) == [
        (True, -1, 300, 70000, 5000000000, 1.1, 2.5, decimal.Decimal("12345678901234567.500"), "é🐝", "abc", "a  ", b"b",
         "2024-02-29", datetime.datetime(2024, 2, 29, 12, 0, 0, 250000), "[1,null]", '{"k":1}', '{"x":1,"y":"z"}'),
        (None,) * 17,
    ]
    assert pyhive.description[0][0] == "kinds.flag"
    assert [column[1].removesuffix("_TYPE") for column in pyhive.description] == (
        "BOOLEAN TINYINT SMALLINT INT BIGINT FLOAT DOUBLE DECIMAL STRING VARCHAR CHAR BINARY DATE TIMESTAMP ARRAY MAP STRUCT"
    ).split()


def test_fetches_in_pages(pyhive):
    pyhive.execute("SELECT if(i % 7 = 0, NULL, i) FROM (SELECT posexplode(split(space(2500), ' ')) AS (i, s)) n")
    assert pyhive.fetchall() == [(i if i % 7 else None,) for i in range(2501)]


def test_parameters_stay_text(pyhive):
    awkward = "it's \\ a \"test\";\n\t-- 100%"
    pyhive.execute("SELECT %s, %s, %s", (awkward, 1.5, None))
    assert pyhive.fetchall() == [(awkward, decimal.Decimal("1.5"), None)]


def test_errors_have_codes(pyhive):
    with pytest.raises(exc.OperationalError) as raised:
        pyhive.execute("SELECT absent FROM harvest")
    status = raised.value.args[0].status
    assert (status.errorCode, status.sqlState) == (10004, "42000")
    assert status.errorMessage.startswith("Error while compiling statement: FAILED: SemanticException [Error 10004]: Line 1:")


def test_cancels(pyhive, endless):
    pyhive.execute(endless, async_=True)
    pyhive.cancel()
    assert pyhive.poll().operationState == TOperationState.CANCELED_STATE


@pytest.mark.skep
def test_other_transports(port, http_port):
    for options in [dict(port=port, auth="NOSASL"), dict(port=http_port, scheme="http", auth="BASIC", password="x")]:
        with hive.connect(HOST, username="keeper", **options) as connection:
            cursor = connection.cursor()
            cursor.execute("SELECT current_user()")
            assert cursor.fetchall() == [("keeper",)]


def test_sqlalchemy_reflects(engine, database):
    inspector = sqlalchemy.inspect(engine)
    assert database in inspector.get_schema_names()
    assert {"harvest", "kinds", "totals"} <= set(inspector.get_table_names())
    assert [type(column["type"]).__name__ for column in inspector.get_columns("kinds")] == (
        "Boolean TINYINT SmallInteger Integer BigInteger Float Float HiveDecimal String String String String"
        " HiveDate HiveTimestamp String String String"
    ).split()
    assert [index["column_names"] for index in inspector.get_indexes("harvest")] == [["yr", "season"]]
    harvest = sqlalchemy.Table("harvest", sqlalchemy.MetaData(), autoload_with=engine)
    assert harvest.columns.keys() == ["field", "kilos", "yr", "season"]
    with engine.connect() as connection:
        assert connection.execute(harvest.select().where(harvest.c.yr == 2024)).all() == [("clover", 12, 2024, "early")]


def test_pandas_reads(engine):
    frame = pandas.read_sql("SELECT * FROM totals ORDER BY field", engine)
    assert frame.to_dict("list") == {"field": ["clover", "heather"], "kilos": [22, 4]}


def flights():
    return pandas.DataFrame({
        "bee": ["it's", None, "é"],
        "metres": [1, 2, 3],
        "load": [0.5, None, 1e-9],
        "laden": [True, False, True],
        "left": pandas.to_datetime(["2024-02-29 12:00:00.5", None, "1999-12-31 23:59:59.0"]),
    })


def test_pandas_appends(engine, pyhive):
    pyhive.execute("CREATE TABLE flights (bee STRING, metres BIGINT, `load` DOUBLE, laden BOOLEAN, `left` TIMESTAMP)")
    flights().to_sql("flights", engine, index=False, if_exists="append", method="multi")
    pandas.testing.assert_frame_equal(pandas.read_sql("SELECT * FROM flights ORDER BY metres", engine), flights())


@pytest.mark.skep
def test_pandas_creates_and_replaces(engine):
    """Hive 4 puts the database into its "Table not found", which PyHive's has_table does not know."""
    frame = flights().drop(columns="load")
    frame.head(1).to_sql("trips", engine, index=False, method="multi")
    frame.to_sql("trips", engine, index=False, if_exists="replace", method="multi")
    pandas.testing.assert_frame_equal(pandas.read_sql("SELECT * FROM trips ORDER BY metres", engine), frame)


def test_pandas_writes_row_by_row(engine, pyhive):
    pyhive.execute("CREATE TABLE queens (name STRING)")
    pandas.DataFrame({"name": ["a", "b"]}).to_sql("queens", engine, index=False, if_exists="append", chunksize=1)
    assert list(pandas.read_sql_table("queens", engine)["name"].sort_values()) == ["a", "b"]
