"""For each kind of database: a connection that cannot write, and how to run a query on it."""

import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple, Protocol
from urllib.parse import unquote

from logitreport.data.statement import Statement
from logitreport.errors import missing_extra

# The driver in `postgresql+psycopg2://` is another program's choice, and is passed over.
_URL = re.compile(r"(?P<kind>\w+)(?:\+\w+)?://(?P<rest>.*)")
_LOGIN = re.compile(r"(?:(?P<user>[^:/?]*)(?::(?P<password>[^@]*))?@)?(?P<place>.*)")

CONNECT_SECONDS = 15


class DatabaseError(Exception):
    """What a database or its driver said, which may hold a secret."""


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
