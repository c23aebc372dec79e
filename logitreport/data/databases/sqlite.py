"""SQLite files, opened read-only."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from logitreport.data.databases import Cursor, DatabaseError, Parameter, Statement
from logitreport.names import plain_number
from logitreport.privacy import shown_path

_MATCHED_WITH_A_COLUMN = re.compile(
    r"""(\b(where|and|or|not|on|when)\s|\() \s* ([\w.]|"[^"]*")++ \s*
    (==? | <> | != | (not\s+)? in\s*\([^()]*) \s*$""",
    re.VERBOSE | re.IGNORECASE,
)


class SQLite:
    marker = "?"
    password = ""

    def __init__(self, file: str, folder: Path) -> None:
        path = folder / file
        if not os.path.isfile(path):  # noqa: PTH113 (Path's own raises for a long name)
            raise ValueError(f"there is no file {shown_path(file)} by the spec.")
        self.name, self._uri = path.name, read_only_uri(path.absolute())

    @contextmanager
    def run(self, statement: Statement, rows: bool) -> Iterator[Cursor]:
        values = [_typed(parameter) for parameter in statement.parameters]
        try:
            with closing(sqlite3.connect(self._uri, uri=True, check_same_thread=False)) as opened:
                yield opened.execute(statement.text, values)
        except sqlite3.Error as error:
            raise DatabaseError(str(error)) from None


def read_only_uri(path: PurePath) -> str:
    """`Path.as_uri` makes a network share's server the URI's host, which SQLite refuses."""
    return f"file:///{quote(os.fsencode(path.as_posix().removeprefix('/')), safe='/:')}?mode=ro"


def _typed(parameter: Parameter) -> str | float:
    """As if it stood in the query. SQLite converts nothing: to it, text exceeds any number."""
    text, number = parameter.text, plain_number(parameter.text.strip())
    if parameter.quoted or number is None:
        return text
    if re.fullmatch(r"\s*[+-]?\d{1,18}\s*", text):
        number = int(text)
    # A column does convert, to its own type. So the code 250.00 need not become 250.0.
    if str(number) != text and _MATCHED_WITH_A_COLUMN.search(parameter.follows):
        return text
    return number
