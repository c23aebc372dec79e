"""The PostgreSQL tests need LOGITREPORT_TEST_POSTGRES: the URL of an administrator on loopback."""

import getpass
import os
import shutil
import socket
import subprocess
import uuid

import pytest
import sqlalchemy

from logitreport.data import open_source, sql
from logitreport.spec.loading import load_spec
from tests.data.reading import PicklingEngine, cells, frames, read, refusal, source

PASSWORD = "hunter2-secret"
DRIVERS = {"sqlite": "", "postgresql": "+pg8000", "mysql": "+pymysql"}
TABLE = [
    "CREATE TABLE trial (dose NUMERIC(4, 2), site TEXT, day DATE)",
    "INSERT INTO trial VALUES (0.25, 'O''Hare', '1970-01-02')",
    "INSERT INTO trial VALUES (2, '5% off', NULL), (NULL, 'b', NULL)",
]


def execute(url, statements):
    url = sqlalchemy.make_url(url)
    url = url.set(drivername=url.drivername + DRIVERS[url.drivername])
    engine = sqlalchemy.create_engine(
        url, isolation_level="AUTOCOMMIT", poolclass=sqlalchemy.NullPool
    )
    with engine.connect() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)


@pytest.fixture(scope="module")
def postgres():
    admin = os.environ.get("LOGITREPORT_TEST_POSTGRES") or pytest.skip("no PostgreSQL")
    name = f"test_{uuid.uuid4().hex}"
    role = f"CREATE ROLE {name} LOGIN PASSWORD '{PASSWORD}'"
    execute(admin, [role, f"CREATE DATABASE {name} OWNER {name}"])
    url = sqlalchemy.make_url(admin).set("postgresql", name, PASSWORD, database=name)
    erase = "CREATE FUNCTION erase() RETURNS int AS 'DELETE FROM trial RETURNING 1' LANGUAGE sql"
    execute(url, [*TABLE, erase, "CREATE SEQUENCE counter"])
    yield url.render_as_string(hide_password=False)
    execute(admin, [f"DROP DATABASE {name} WITH (FORCE)", f"DROP ROLE {name}"])


@pytest.fixture(scope="module")
def mariadb(tmp_path_factory):
    places = os.pathsep.join([*os.get_exec_path(), "/usr/sbin"])
    server = shutil.which("mariadbd", path=places)
    if not (server and shutil.which("mariadb-install-db") and shutil.which("my_print_defaults")):
        pytest.skip("no MariaDB")
    folder = tmp_path_factory.mktemp("maria")
    own = ["--no-defaults", f"--datadir={folder}", f"--user={getpass.getuser()}"]
    subprocess.run(["mariadb-install-db", *own], check=True, capture_output=True)
    command = [server, *own, f"--socket={folder}/socket", "--skip-networking"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any("ready for connections" in line for line in process.stderr)
            place = f"@localhost/test?unix_socket={folder}/socket"
            erase = "CREATE FUNCTION erase() RETURNS int BEGIN DELETE FROM trial; RETURN 1; END"
            grant = f"GRANT ALL ON *.* TO me@localhost IDENTIFIED BY '{PASSWORD}'"
            statements = [statement.replace("%", "%%") for statement in TABLE]
            execute(f"mysql://{getpass.getuser()}{place}", [*statements, erase, grant])
            yield f"mysql://me:{PASSWORD}{place}"
        finally:
            process.kill()


@pytest.fixture
def sqlite(tmp_path):
    execute(url := f"sqlite:///{tmp_path}/trial.db", TABLE)
    return url


@pytest.fixture(params=["sqlite", "postgres", "mariadb"])
def database(request):
    url = request.getfixturevalue(request.param)
    return lambda query: {"database": url, "query": query}


def test_a_query_gives_typed_rows(database):
    assert cells(read(options=database("SELECT * FROM trial; -- all of it;"))) == {
        "dose": [0.25, 2, None],
        "site": ["O'Hare", "5% off", "b"],
        "day": [1, None, None],
    }


@pytest.mark.parametrize(
    ("condition", "value", "sites"),
    [
        ("site = ${p}", "O'Hare", ["O'Hare"]),
        ("site = '${p}'", "b", ["b"]),
        ("site IN (${p}, 'b')", "x' OR '1'='1", ["b"]),
        ("dose * 2 > ${p} /* ${p} */ AND 5 % 2 = 1", "1", ["5% off"]),
        ("site LIKE ${p} AND site NOT LIKE ':a;?%'", "%Hare", ["O'Hare"]),
        ("site IN (${p}, 'b')", "\\' OR 1 = 1) -- ", ["b"]),
        ("day < ${p}", "1970-01-10", ["O'Hare"]),
    ],
)
def test_parameters_are_values(database, condition, value, sites):
    options = database(f"SELECT site FROM trial WHERE {condition}")
    assert cells(read(options=options, params={"p": value})) == {"site": sites}


def test_a_parameter_within_quoted_text_is_refused(database):
    options = database("SELECT * FROM trial WHERE site LIKE '%${p}%'")
    assert "whole value" in refusal(options=options, params={"p": "a"})


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM trial RETURNING *",
        "SELECT 1; COMMIT; DELETE FROM trial",
        "WITH gone AS (DELETE FROM trial RETURNING *) SELECT * FROM gone",
        "WITH one AS (SELECT 1) DELETE FROM trial RETURNING *",
        "SELECT * INTO copy FROM trial",
        "SELECT erase()",
        "SELECT nextval('counter')",
        "PRAGMA query_only = OFF",
    ],
)
def test_a_query_cannot_change_the_database(database, query):
    assert "`data.query`" in refusal(options=database(query))
    assert read(options=database("SELECT * FROM trial")).rows == 3


def test_a_query_cannot_write_a_file(mariadb, tmp_path):
    query = f"SELECT * FROM trial INTO OUTFILE '{tmp_path}/rows'"
    assert "`data.query`" in refusal(options={"database": mariadb, "query": query})
    assert not (tmp_path / "rows").exists()


def test_sqlites_table_functions_can_be_read(sqlite):
    options = {"database": sqlite, "query": "SELECT value FROM json_each('[1, 2]')"}
    assert cells(read(options=options)) == {"value": [1, 2]}


def test_bits_are_numbers(mariadb):
    execute(mariadb, ["CREATE TABLE flags (flag BIT)", "INSERT INTO flags VALUES (1), (0)"])
    options = {"database": mariadb, "query": "SELECT * FROM flags"}
    assert cells(read(options=options)) == {"flag": [1, 0]}


def test_rows_keep_the_querys_order(database):
    options = database("SELECT dose FROM trial WHERE dose > 0 ORDER BY dose DESC")
    assert cells(read(options=options)) == {"dose": [2, 0.25]}


def test_rows_come_in_bounded_parts(database, monkeypatch):
    monkeypatch.setattr(sql, "FRAME_ROWS", 2)
    assert list(map(len, frames(read(options=database("SELECT * FROM trial"))))) == [2, 1]


def test_the_digest_is_that_of_the_rows_that_were_read(sqlite):
    def opened():
        return source(options={"database": sqlite, "query": "SELECT * FROM trial"})[0]

    first, before = opened(), opened().digest()
    first.read({"site": None}, {}, PicklingEngine())
    execute(sqlite, ["UPDATE trial SET dose = 3 WHERE dose = 2"])
    assert first.digest() == before != opened().digest()


def test_a_sqlite_path_is_relative_to_the_spec_and_is_never_created(sqlite, saved, tmp_path):
    text = "formula: y ~ x\nfamily: binary\ndata:\n"
    text += "  database: sqlite:///../trial.db\n  query: SELECT 1 AS x"
    assert open_source(load_spec(saved(text, "specs/a.yaml"))).names == ["x"]
    assert "no file" in refusal(options={"database": sqlite + "2", "query": "SELECT 1"})
    assert not (tmp_path / "trial.db2").exists()


def test_the_url_can_come_from_the_environment(sqlite, monkeypatch):
    options = {"database_env": "TRIAL_DB", "query": "SELECT * FROM trial"}
    monkeypatch.delenv("TRIAL_DB", raising=False)
    assert "TRIAL_DB is not set" in refusal(options=options)
    monkeypatch.setenv("TRIAL_DB", sqlite)
    assert read(options=options).name == "the query to trial.db"


def test_the_databases_complaint_is_passed_on(database):
    message = refusal(options=database("SELECT dosage FROM trial"))
    assert "dosage" in message
    assert PASSWORD not in message


def test_a_wrong_password_is_not_repeated(postgres):
    url = postgres.replace(PASSWORD, PASSWORD + "x").rpartition("/")[0] + "/absent?sslmode=disable"
    message = refusal(options={"database": url, "query": "SELECT 1"})
    assert "the database says" in message
    assert PASSWORD not in message


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:{password}@127.0.0.1:{port}/db",
        "postgresql://me@127.0.0.1:{port}/db?password={password}&unknown=1",
        "postgresql://me:a@{password}@127.0.0.1:{port}/db",
        "postgresql://me:{password}/db",
        "mysql://me:{password}@127.0.0.1:{port}/db",
        "mariadb://me:{password}@127.0.0.1:{port}/db?unknown=1",
        "oracle://me:{password}@127.0.0.1:{port}/db",
        "host=127.0.0.1 password={password}",
    ],
)
def test_a_failed_connection_shows_no_password(url):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = url.format(password=PASSWORD, port=closed.getsockname()[1])
        assert PASSWORD not in refusal(options={"database": url, "query": "SELECT 1"})
