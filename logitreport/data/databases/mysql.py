"""MySQL and MariaDB."""

from collections.abc import Iterator
from configparser import ConfigParser
from contextlib import closing, contextmanager
from urllib.parse import parse_qsl, unquote, urlsplit

import pymysql
from pymysql.constants import FIELD_TYPE
from pymysql.converters import conversions
from pymysql.cursors import SSCursor

from logitreport.data.databases import CONNECT_SECONDS, Address, Cursor, DatabaseError, Statement
from logitreport.names import suggestion

# A URL holds only text, and to PyMySQL the text "false" is true.
_SWITCHES = ("ssl_disabled", "ssl_verify_cert", "ssl_verify_identity", "ssl_check_hostname")
_NUMBERS = ("port", "connect_timeout", "read_timeout", "write_timeout")
_TEXTS = (
    *("ssl_ca", "ssl_capath", "ssl_cert", "ssl_key", "ssl_cipher"),
    *("user", "password", "host", "unix_socket", "bind_address", "program_name"),
    *("charset", "collation", "sql_mode", "read_default_file", "read_default_group"),
)
_TRUTHS = ConfigParser.BOOLEAN_STATES


class MySQL:
    marker = "?"

    def __init__(self, address: Address) -> None:
        url = urlsplit(f"//{address.place}", allow_fragments=False)
        database = unquote(url.path.removeprefix("/"))
        options: dict[str, object] = {
            "user": address.user,
            "password": address.password,
            "host": url.hostname,
            "port": url.port,
            "database": database or None,
            "connect_timeout": CONNECT_SECONDS,
        }
        for name, text in parse_qsl(url.query, keep_blank_values=True):
            options[name] = _option(name, text)
        self.name, self.password = database or "the database", str(options["password"])
        self._options = _with_tls(options) | {"password": self.password.encode()}

    @contextmanager
    def run(self, statement: Statement, rows: bool) -> Iterator[Cursor]:
        try:
            with closing(self._connect()) as connection, SSCursor(connection) as cursor:
                cursor.execute("SET SESSION TRANSACTION READ ONLY")
                if not rows:
                    cursor.execute("SET SESSION sql_select_limit = 0")
                # PyMySQL pastes values into a statement, so the server is asked to bind them.
                # The first is never run. It vets the query: a subquery cannot have INTO OUTFILE.
                cursor.execute("PREPARE query FROM %s", [f"SELECT EXISTS ({statement.text}\n)"])
                cursor.execute("PREPARE query FROM %s", [statement.text])
                values = {f"@value{n}": one.text for n, one in enumerate(statement.parameters)}
                for name, value in values.items():
                    cursor.execute(f"SET {name} = %s", [value])
                cursor.execute(f"EXECUTE query {'USING' if values else ''} {', '.join(values)}")
                yield cursor
        except pymysql.Error as error:
            raise DatabaseError(str(error.args[-1])) from None

    def _connect(self) -> pymysql.Connection:
        bits_as_numbers = conversions | {FIELD_TYPE.BIT: int.from_bytes}
        try:
            return pymysql.connect(**self._options, conv=bits_as_numbers)
        except OSError as error:
            raise DatabaseError(f"a TLS file cannot be used ({error.strerror})") from None
        except (ValueError, AttributeError):
            raise DatabaseError("the URL's charset or a time-out is not valid") from None


def _option(name: str, text: str) -> object:
    if name in _SWITCHES:
        if text.lower() not in _TRUTHS:
            raise ValueError(f"the URL's option {name} must be true or false.")
        return _TRUTHS[text.lower()]
    if name in _NUMBERS:
        if not text.isdecimal():
            raise ValueError(f"the URL's option {name} must be a whole number.")
        return int(text)
    if name not in _TEXTS:
        nearest = suggestion(name, [*_SWITCHES, *_TEXTS, *_NUMBERS])
        raise ValueError(f"MySQL's driver cannot honour the URL's option \"{name}\". {nearest}")
    if not text and name.startswith("ssl_"):
        raise ValueError(f"the URL's option {name} is empty.")
    return text


def _with_tls(options: dict[str, object]) -> dict[str, object]:
    """PyMySQL checks a certificate against the authority in `ssl`, but not that in `ssl_ca`."""
    names = {"verify_cert": "verify_mode", "verify_identity": "check_hostname"}
    tls, others = {}, {}
    for name, value in options.items():
        if name.startswith("ssl_") and name != "ssl_disabled":
            short = name.removeprefix("ssl_")
            tls[names.get(short, short)] = value
        else:
            others[name] = value
    if not any(tls.values()):
        return others
    if others.get("ssl_disabled"):
        raise ValueError("the URL has ssl_disabled=true beside options that need TLS.")
    if tls.get("check_hostname") and not tls.keys() & {"ca", "capath"}:
        raise ValueError("to check the server's name, give its authority's certificate as ssl_ca.")
    if tls.get("verify_mode") is False and tls.setdefault("check_hostname", False):
        raise ValueError("the server's name cannot be checked with ssl_verify_cert=false.")
    return others | {"ssl": tls}
