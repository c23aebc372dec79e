"""The URL's options, the PG variables and the password file are all libpq's to read."""

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager

import psycopg
from psycopg.abc import AdaptContext, Buffer
from psycopg.adapt import Loader
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from logitreport.data.databases import CONNECT_SECONDS, Address, Cursor, DatabaseError, Statement


class PostgreSQL:
    marker = "${}"

    def __init__(self, address: Address) -> None:
        try:
            # The empty login keeps an @ among the options from being taken for the end of one.
            given = conninfo_to_dict(f"postgresql://@{address.place}")
        except (psycopg.Error, UnicodeError) as error:
            unknown = re.search(r'query parameter: "(\w+)"', str(error))
            option = f'the option "{unknown[1]}" in ' if unknown else ""
            raise ValueError(
                f"PostgreSQL cannot read {option}this URL. Check the options' names, and write a "
                "space as %20, an = within a value as %3D, and % as %25."
            ) from None
        options = {"user": address.user, "password": address.password}
        if "PGCONNECT_TIMEOUT" not in os.environ:
            options["connect_timeout"] = str(CONNECT_SECONDS)
        if given.get("sslrootcert", "system") != "system" and "PGSSLMODE" not in os.environ:
            # libpq's default would answer a false certificate by going on without TLS.
            options["sslmode"] = "verify-ca"
        options |= {name: str(value) for name, value in given.items()}
        self._options = {name: value for name, value in options.items() if value}
        self.name = options.get("dbname") or "the database"
        self.password = options["password"]

    @contextmanager
    def run(self, statement: Statement, rows: bool) -> Iterator[Cursor]:
        try:
            settings = make_conninfo(**self._options | {"client_encoding": "utf8"})
            with closing(psycopg.connect(settings)) as connection:
                connection.read_only = True
                connection.execute("SET DateStyle = ISO")
                for kind in ("date", "timestamp", "timestamptz"):
                    connection.adapters.register_loader(kind, _TimeOrText)
                # A declared cursor holds one statement, and runs it only as rows are fetched.
                with psycopg.RawServerCursor(connection, "query") as cursor:
                    values = [parameter.text for parameter in statement.parameters]
                    yield cursor.execute(statement.text, values)
        except psycopg.Error as error:
            raise DatabaseError(error.diag.message_primary or _first_failure(error)) from None


class _TimeOrText(Loader):
    """Python has no date for `infinity`, which must not stop a query that has no use for it."""

    def __init__(self, oid: int, context: AdaptContext | None = None) -> None:
        super().__init__(oid, context)
        usual = psycopg.adapters.get_loader(oid, self.format)
        assert usual
        self._usual = usual(oid, context)

    def load(self, data: Buffer) -> object:
        try:
            return self._usual.load(data)
        except psycopg.DataError:
            return bytes(data).decode()


def _first_failure(error: psycopg.Error) -> str:
    """libpq tells of every address that it tried, each after the host's name."""
    first = re.split(r"\n(?=connection to|Multiple connection)", str(error))[0]
    return " ".join(re.sub(r"^.*(failed|is bad|FATAL): ", "", first).split())
