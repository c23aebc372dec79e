"""For each kind of database: a connection that cannot write, and how to run a query on it."""

import re
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple, Protocol
from urllib.parse import unquote

from logitreport.errors import missing_extra

# The driver in `postgresql+psycopg2://` is another program's choice, and is passed over.
_URL = re.compile(r"(?P<kind>\w+)(?:\+\w+)?://(?P<rest>.*)")
_LOGIN = re.compile(r"(?:(?P<user>[^:/?]*)(?::(?P<password>[^@]*))?@)?(?P<place>.*)")
_TOKEN = re.compile(
    r"""(?P<comment>--[^\n]*|/\*.*?\*/)
    | (?P<quote>'?)\$\{(?P<name>[^${}]*)\}(?P=quote)(?!')
    | (?P<text>\b[Ee]'(?:[^'\\]|\\.|'')*+'|'(?:[^']|'')*+'|"[^"]*"|`[^`]*`|\$\$.*?\$\$)
    | ;""",
    re.VERBOSE | re.DOTALL,
)

CONNECT_SECONDS = 15


class DatabaseError(Exception):
    """What a database or its driver said, which may hold a secret."""


class Parameter(NamedTuple):
    text: str
    quoted: bool  # written as '${name}'
    follows: str  # the query up to it


class Statement(NamedTuple):
    text: str
    parameters: list[Parameter]


class Cursor(Protocol):
    @property
    def description(self) -> Sequence[Sequence[object]] | None: ...

    def fetchmany(self, size: int, /) -> Sequence[Sequence[object]]: ...


class Database(Protocol):
    name: str
    marker: str  # stands for a parameter
    password: str

    def run(self, statement: Statement, rows: bool) -> AbstractContextManager[Cursor]:
        """Only the column names are wanted unless `rows`. Raises DatabaseError."""


class Address(NamedTuple):
    """A server's URL, with the login set apart: people seldom escape the / or # in a password."""

    user: str
    password: str
    place: str  # host:port/database?options


def database_at(url: str, folder: Path) -> Database:
    """Raises ValueError, in words that never quote the URL."""
    parts = _URL.fullmatch(url)
    if not parts:
        raise ValueError(
            "this is not a database URL, such as sqlite:///trial.db or "
            "postgresql://user@host/trial."
        )
    try:
        if parts["kind"] == "sqlite":
            from logitreport.data.databases.sqlite import SQLite

            return SQLite(unquote(parts["rest"].partition("?")[0].removeprefix("/")), folder)
        if parts["kind"] in ("postgresql", "postgres"):
            from logitreport.data.databases.postgresql import PostgreSQL

            return PostgreSQL(_address(parts["rest"]))
        if parts["kind"] in ("mysql", "mariadb"):
            from logitreport.data.databases.mysql import MySQL

            return MySQL(_address(parts["rest"]))
    except ImportError:
        raise missing_extra("Reading from this database", "sql") from None
    raise ValueError(
        "only SQLite, PostgreSQL, MySQL and MariaDB are read. Export the rows as CSV or "
        "Parquet, or pass them from Python as a DataFrame."
    )


def _address(text: str) -> Address:
    login = _LOGIN.fullmatch(text)
    assert login
    server = login["place"].partition("?")[0]
    if "@" in server:
        raise ValueError("write an @ in the user's name or the password as %40.")
    if re.search(r":(?!\d*(,|$))", re.sub(r"\[.*?\]", "", server.partition("/")[0])):
        raise ValueError("the port is not a number. Write user:password@host:port/database.")
    return Address(unquote(login["user"] or ""), unquote(login["password"] or ""), login["place"])


def bind(query: str, params: Mapping[str, str], marker: str) -> Statement:
    """`marker` stands for each parameter, with its number for any `{}`. Raises ValueError."""
    parameters: list[Parameter] = []
    ends = []

    def rewrite(token: re.Match[str]) -> str:
        if token["name"] is not None:
            value, before = params[token["name"]], query[: token.start()]
            parameters.append(Parameter(value, bool(token["quote"]), before))
            return marker.format(len(parameters))
        if token["text"] and re.search(r"\$\{.*\}", token["text"]):
            raise ValueError(
                "a parameter is a whole value, and cannot be part of a name or of quoted text. "
                "Join it to the text, as in '%' || ${name} or, in MySQL, CONCAT('%', ${name})."
            )
        if token[0] == ";":
            ends.append(token.end())
        return token["text"] or " "

    text = _TOKEN.sub(rewrite, query).strip()
    if ends and re.sub(r"(?s)--[^\n]*|/\*.*?\*/|[;\s]", "", query[ends[0] :]):
        raise ValueError("give one SELECT statement, not several.")
    if not re.match(r"(?i)[(\s]*(select|with|values|table)\b", text):
        raise ValueError("a query may only read. Give a SELECT statement.")
    return Statement(text, parameters)
