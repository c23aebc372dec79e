import socket
import sqlite3
import time
from contextlib import closing
from pathlib import PureWindowsPath
from urllib.parse import urlsplit

import psycopg
import pymysql
import pytest

from logitreport.data import sql
from logitreport.data.databases import postgresql
from logitreport.data.databases.sqlite import read_only_uri
from logitreport.data.source import open_source
from logitreport.spec.loading import load_spec
from tests.data import servers
from tests.data.reading import PicklingEngine, cells, frames, read, refusal, source
from tests.data.servers import PASSWORD
from tests.project import Project, finish

TABLE = [
    "CREATE TABLE trial (dose NUMERIC(4, 2), site TEXT, day DATE)",
    "INSERT INTO trial VALUES (0.25, 'O''Hare', '1970-01-02')",
    "INSERT INTO trial VALUES (2, '5% off', NULL), (NULL, 'b', NULL)",
    "CREATE TABLE codes (code TEXT)",
    "INSERT INTO codes VALUES ('250.0'), ('250.00'), ('010'), ('10')",
]
ENCRYPTED = {
    "postgres": "SELECT count(*) AS n FROM pg_stat_ssl WHERE ssl AND pid = pg_backend_pid()",
    "mariadb": "SELECT count(*) AS n FROM information_schema.session_status "
    "WHERE variable_name = 'SSL_CIPHER' AND variable_value > ''",
}


def execute(url, statements):
    parts = urlsplit(url)
    if parts.scheme == "sqlite":
        connection = sqlite3.connect(parts.path[1:])
    elif parts.scheme == "postgresql":
        connection = psycopg.connect(url)
    else:
        login = {"user": "me", "password": PASSWORD, "database": "test"}
        connection = pymysql.connect(host=parts.hostname, port=parts.port, **login)
    with closing(connection):
        for statement in statements:
            connection.cursor().execute(statement)
        connection.commit()


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    """Each server adds its own."""
    return {"stranger": servers.certificate(tmp_path_factory.mktemp("stranger"))}


@pytest.fixture(scope="module")
def postgres(certificates):
    erase = "CREATE FUNCTION erase() RETURNS int AS 'DELETE FROM trial RETURNING 1' LANGUAGE sql"
    with servers.postgresql() as (url, certificates["postgres"]):
        execute(url, [*TABLE, erase, "CREATE SEQUENCE counter"])
        yield url


@pytest.fixture(scope="module")
def mariadb(certificates, tmp_path_factory):
    erase = "CREATE FUNCTION erase() RETURNS int BEGIN DELETE FROM trial; RETURN 1; END"
    folder = tmp_path_factory.mktemp("maria")
    with servers.mariadb(folder, tls=True) as (url, certificates["mariadb"]):
        execute(url, [*TABLE, erase])
        yield url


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
        *(("dose / 2 < ${p}", half, ["O'Hare"]) for half in ("0.5", "0.50", ".5", "5e-1", "+0.5")),
        ("dose * 2 = ${p}", "0.50", ["O'Hare"]),
        ("dose = ${p}", "2.00", ["5% off"]),
        ("substr(site, 1, 1) = '${p}'", "5", ["5% off"]),
    ],
)
def test_parameters_are_values(database, condition, value, sites):
    options = database(f"SELECT site FROM trial WHERE {condition}")
    assert cells(read(options=options, params={"p": value})) == {"site": sites}


@pytest.mark.parametrize("code", ["250.0", "250.00", "010", "10"])
@pytest.mark.parametrize("condition", ["code = ${p}", "code IN ('x', ${p})", "'${p}' = code"])
def test_a_code_keeps_its_spelling(database, condition, code):
    length = database(f"SELECT length(code) AS n FROM codes WHERE {condition}")
    assert cells(read(options=length, params={"p": code})) == {"n": [len(code)]}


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


def test_a_join_may_give_a_name_twice(database):
    options = database("SELECT * FROM trial a JOIN (SELECT site FROM trial) b ON a.site = b.site")
    assert set(cells(read(options=options, wanted={"dose": None}))["dose"]) == {0.25, 2, None}
    assert "occurs twice" in refusal(options=options, wanted={"site": None})


def test_a_query_may_be_any_kind_of_select(database):
    query = "WITH few AS (SELECT dose FROM trial WHERE dose > 0) SELECT dose FROM few "
    query += "UNION SELECT 1 ORDER BY dose LIMIT 2"
    assert cells(read(options=database(query))) == {"dose": [0.25, 1]}


def test_an_endless_date_is_refused_only_where_it_is_used(postgres):
    query = "SELECT dose, CASE WHEN dose > 1 THEN 'infinity' ELSE DATE '2024-01-02' END "
    query += "AS until FROM trial"
    options = {"database": postgres, "query": query}
    assert read(options=options, wanted={"dose": None}).rows == 3
    assert "infinity" in refusal(options=options, wanted={"until": None})


def test_a_sqlite_file_on_a_network_share_is_named_without_a_host(tmp_path):
    # sqlite.org/uri.html: the authority must be blank or localhost.
    share = PureWindowsPath(r"\\server\share\my trial.db")
    assert read_only_uri(share) == "file:////server/share/my%20trial.db?mode=ro"
    assert read_only_uri(PureWindowsPath(r"C:\a#b.db")) == "file:///C:/a%23b.db?mode=ro"
    execute(f"sqlite:///{tmp_path}/é 1.db", TABLE)
    options = {"database": f"sqlite:////{tmp_path}/é 1.db", "query": "SELECT * FROM trial"}
    assert read(options=options).rows == 3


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


@pytest.mark.parametrize("column", ["dosage", "1 / (dose - 2)"], ids=["at once", "midway"])
def test_a_failed_query_prints_one_line(postgres, column, tmp_path):
    data = {"database": postgres, "query": f"SELECT {column} AS x, site AS y FROM trial"}
    project = Project(tmp_path)
    project.write("study.yaml", f"formula: y ~ x\nfamily: binary\ndata: {data}")
    ran = finish(project.start("build", "study.yaml"))
    assert (ran.status, len(ran.err.splitlines())) == (2, 1), ran.err


@pytest.mark.parametrize(
    ("server", "options", "encrypted"),
    [
        ("postgres", "", 1),
        ("postgres", "sslmode=disable", 0),
        ("postgres", "sslmode=verify-full&sslrootcert={postgres}&channel_binding=require", 1),
        ("postgres", "sslmode=verify-ca&sslrootcert={postgres}&host=localhost", 1),
        ("mariadb", "ssl_disabled=false", 1),
        ("mariadb", "ssl_disabled=true", 0),
        ("mariadb", "ssl_ca={mariadb}&ssl_verify_identity=true", 1),
        ("mariadb", "ssl_ca={mariadb}&ssl_verify_identity=false&host=localhost", 1),
        ("mariadb", "ssl_ca={mariadb}&ssl_check_hostname=false&host=localhost", 1),
    ],
)
def test_tls_is_used_as_asked(server, options, encrypted, certificates, request):
    url = f"{request.getfixturevalue(server)}?{options.format(**certificates)}"
    found = read(options={"database": url, "query": ENCRYPTED[server]})
    assert cells(found) == {"n": [encrypted]}


@pytest.mark.parametrize(
    ("server", "options", "words"),
    [
        ("postgres", "sslmode=verify_full", 'invalid sslmode value: "verify_full"'),
        ("postgres", "ssl_mode=require", '"ssl_mode"'),
        ("postgres", "sslmode=verify-full&sslrootcert={stranger}", "certificate verify failed"),
        ("postgres", "sslrootcert={stranger}", "certificate verify failed"),
        ("postgres", "sslmode=verify-full&sslrootcert={postgres}&host=localhost", "not match"),
        ("postgres", "sslmode=disable&channel_binding=require", "channel binding"),
        ("mariadb", "ssl_ca={stranger}", "certificate verify failed"),
        ("mariadb", "ssl_verify_cert=true", "certificate verify failed"),
        ("mariadb", "ssl_ca={stranger}&ssl_verify_identity=true", "certificate verify failed"),
        ("mariadb", "ssl_ca={mariadb}&ssl_verify_identity=true&host=localhost", "mismatch"),
        ("mariadb", "ssl_verify_identity=true", "ssl_ca"),
        ("mariadb", "ssl_ca={mariadb}&ssl_disabled=true", "need TLS"),
        ("mariadb", "ssl_ca={mariadb}.absent", "TLS file"),
        ("mariadb", "ssl_disabled=flase", "true or false"),
        ("mariadb", "ssl-mode=REQUIRED", '"ssl-mode"'),
    ],
)
def test_tls_is_never_weaker_than_asked(server, options, words, certificates, request):
    url = f"{request.getfixturevalue(server)}?{options.format(**certificates)}"
    message = refusal(options={"database": url, "query": "SELECT 1"})
    assert words in message


def test_a_server_without_tls_is_refused_when_it_is_asked_for(tmp_path):
    with servers.mariadb(tmp_path, tls=False) as (url, trusted):
        assert read(options={"database": url, "query": "SELECT 1 AS n"}).rows == 1
        assert "SSL" in refusal(
            options={"database": f"{url}?ssl_ca={trusted}", "query": "SELECT 1"}
        )


def test_postgresqls_variables_are_heeded(postgres, certificates, monkeypatch):
    options = {"database": postgres.replace(f":{PASSWORD}", ""), "query": ENCRYPTED["postgres"]}
    monkeypatch.setenv("PGPASSWORD", PASSWORD)
    monkeypatch.setenv("PGSSLMODE", "verify-full")
    monkeypatch.setenv("PGSSLROOTCERT", str(certificates["stranger"]))
    assert "certificate verify failed" in refusal(options=options)
    monkeypatch.setenv("PGSSLROOTCERT", str(certificates["postgres"]))
    assert cells(read(options=options)) == {"n": [1]}


def test_postgresqls_options_reach_the_server(postgres):
    url = f"{postgres}?options=-c%20statement_timeout%3D200"
    assert "timeout" in refusal(options={"database": url, "query": "SELECT pg_sleep(5) AS n"})


def test_a_server_that_never_answers_is_given_up(monkeypatch):
    monkeypatch.setattr(postgresql, "CONNECT_SECONDS", 2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url, start = f"postgresql://me@127.0.0.1:{silent.getsockname()[1]}/db", time.monotonic()
        assert "timeout" in refusal(options={"database": url, "query": "SELECT 1"})
    assert time.monotonic() - start < 60


@pytest.mark.parametrize("scheme", ["postgres", "postgresql+pg8000", "postgresql+psycopg2"])
def test_a_url_may_name_any_driver_and_leave_its_password_unescaped(postgres, scheme):
    role = f'"{scheme}@clinic"'
    execute(postgres, [f"CREATE ROLE {role} LOGIN PASSWORD 'a/b#c?d'"])
    url = f"{scheme}://{scheme}@clinic:a/b#c?d@{postgres.partition('@')[2]}"
    assert read(options={"database": url, "query": "SELECT 1 AS n"}).rows == 1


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
