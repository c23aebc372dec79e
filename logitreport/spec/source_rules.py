"""Keys under `data` and `variables` that have no meaning together."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime

from logitreport.spec import DataSpec, Key, VariableSpec

Problems = Iterator[tuple[Key, str]]


def under(holder: Key, problems: Problems) -> Problems:
    return (((*holder, *key), problem) for key, problem in problems)


def repeats(key: str, values: Sequence[str]) -> Problems:
    for value, count in Counter(value.strip() for value in values).items():
        if count > 1:
            yield (key,), f'"{value}" is given {count} times. Give it once.'


def data_problems(data: DataSpec) -> Problems:
    places = [key for key in ("path", "database", "database_env") if getattr(data, key) is not None]
    in_database = data.database is not None or data.database_env is not None
    if len(places) > 1:
        yield (places[1],), f"`{places[0]}` already says where the data are. Keep one of the two."
    elif in_database and not data.query:
        yield (), "a database needs a `query`, such as SELECT * FROM trial."
    elif data.query and not in_database:
        yield ("query",), "a query needs `database` or `database_env`."
    for key in ("sheet", "encoding", "separator", "header", "first_row", "last_row", "unweighted"):
        if in_database and getattr(data, key) is not None:
            yield (key,), "this is for files, not for a database. Remove it."
    header = data.header if isinstance(data.header, int) else 0
    if data.first_row is not None and data.first_row <= header:
        yield ("first_row",), f"the data must start below the header, which is on line {header}."
    if data.last_row is not None and data.last_row < (first := data.first_row or header + 1):
        yield ("last_row",), f"this is above line {first}, where the data start."
    if data.path is not None and "://" in data.path:
        yield ("path",), "this is a URL. Give a file's path, or use `database` and `query`."
    if data.database_env is not None and not re.fullmatch(r"\w+", data.database_env):
        yield ("database_env",), "give only the name of an environment variable, such as TRIAL_DB."
    sign = data.separator_sign
    if sign is not None and not re.fullmatch(r"[\t\x1f !#-/:-@\[-`{-~]", sign):
        yield ("separator",), f'"{sign}" is not one punctuation mark, `tab` or `space`.'
    if data.encoding is not None:
        try:
            codecs.decode(b"", data.encoding, "surrogateescape")
            "a".encode(data.encoding)
        except (LookupError, ValueError, TypeError, AssertionError):
            yield ("encoding",), f'"{data.encoding}" is not known. Try cp1252, utf-16 or utf-8.'


def variable_problems(variable: VariableSpec) -> Problems:
    """Each key that is given implies some types, and there must be one that suits them all."""
    implied = {
        **dict.fromkeys(("levels", "reference", "labels"), ("category",)),
        **dict.fromkeys(("step", "compare"), ("number", "date")),
        "format": ("date",),
    }
    cause = f"type: {variable.type}"
    types: Sequence[str] | None = [variable.type] if variable.type else None
    for key, suited in implied.items():
        if getattr(variable, key) in (None, {}):
            continue
        if types is None:
            cause, types = key, suited
        elif set(types).isdisjoint(suited):
            yield (key,), f"this is for a {suited[0]}, but `{cause}` makes it a {types[0]}."
    for key in ("levels", "at", "compare"):
        values = getattr(variable, key)
        yield from repeats(key, values or ())
        if values == []:
            yield (key,), "this list is empty. Fill it or remove it."
    if variable.format is not None and not _is_date_format(variable.format):
        yield ("format",), f'"{variable.format}" is not a date format such as "%d/%m/%Y".'


def _is_date_format(pattern: str) -> bool:
    example = datetime.fromisoformat("2001-02-03T04:05:06+00:00")
    try:
        return datetime.strptime(example.strftime(pattern), pattern).year == example.year
    except (ValueError, re.error):
        return False
