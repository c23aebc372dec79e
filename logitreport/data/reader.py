"""What every kind of source gives: a header, and pieces of work that yield untyped rows."""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pyarrow as pa

from logitreport.data.spelling import Sort, decimal_shown, meaning, tidy
from logitreport.errors import DataError, SpecError
from logitreport.privacy import without_secrets
from logitreport.results.reading import ReadingNote, RowsCode
from logitreport.spec import DataSpec, Key
from logitreport.table import LineWord


@dataclass(frozen=True)
class Labelled:
    """Codes, with the words that a statistics package keeps for them."""

    codes: pa.Array
    words: Mapping[float | str, str]


Arrow: TypeAlias = pa.Array | pa.ChunkedArray
RawColumn: TypeAlias = Arrow | np.ndarray | Labelled  # a numpy array is of float64


@dataclass(frozen=True)
class RawRows:
    """Up to FRAME_ROWS rows of the columns that were asked for."""

    columns: list[RawColumn]
    lines: np.ndarray
    origin: str
    line_word: LineWord = "row"
    notes: dict[RowsCode, int] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    digest: str = ""  # of all columns, from a source that may give other rows when asked again


# A piece may yield a function in place of rows, which another thread can then call.
RowsJob = RawRows | Callable[[], RawRows]
RowsPiece = Callable[[], Iterable[RowsJob]]


def done(job: RowsJob) -> RawRows:
    return job() if callable(job) else job


def _unplaced(key: Key, problem: str) -> SpecError:
    return SpecError(f"`{'.'.join(map(str, key))}`: {problem}")


@dataclass(frozen=True)
class Instructions:
    """All that reading needs to know of a spec."""

    options: DataSpec
    formula: str  # or any text with the columns' names, by which the header is known
    error: Callable[[Key, str], SpecError] = _unplaced
    has_filter: bool = False  # so that a value outside `levels` may yet be left out
    has_counts: bool = False  # so that a row may be the total of others


class Reader:
    """One file, query or data frame."""

    origin: str
    names: list[str]
    rows: int | None = None  # an estimate
    header: str | None = None  # the place of the names
    dialect: Mapping[str, str | int] = {}  # `separator`, `skip` (lines above the names) and `sheet`
    files: Sequence[Path] = ()
    notes: Sequence[ReadingNote] = ()
    labels: Mapping[str, str] = {}  # the file's own words for its columns
    codes: Mapping[str, Mapping[float | str, str]] = {}  # for each column, its value labels
    weight: str | None = None  # the column by which the file says that its rows are weighted
    decimals: frozenset[str] = frozenset()  # the decimal marks that the first rows show
    held: RawRows | None = None  # the first rows that were read, where asking again would be costly

    def pieces(self, places: Sequence[int]) -> list[RowsPiece]:
        """The work of reading the columns at these places in the header."""
        raise NotImplementedError

    def digest(self) -> str | None:
        return None

    def unchanged(self) -> AbstractContextManager[None]:
        """A context that fails if the source changes within it."""
        return nullcontext()


def column_name(cell: object) -> str:
    """A name that was wrapped in its cell is one line."""
    return re.sub(r"\s*[\r\n]\s*", " ", tidy(str(cell)))


def combined(digests: Iterable[str]) -> str:
    return hashlib.sha256("".join(digests).encode()).hexdigest()


def damaged(origin: str, kind: str, error: BaseException) -> DataError:
    cause = without_secrets(getattr(error, "strerror", None) or str(error)).strip(" .\n")
    return DataError(f"{origin} cannot be read: {cause[:200]}. Check that it is {kind}, and whole.")


def as_arrow(column: Arrow | np.ndarray) -> Arrow:
    return pa.array(column, from_pandas=True) if isinstance(column, np.ndarray) else column


def row_numbers(before: int, count: int) -> np.ndarray:
    return np.arange(before + 1, before + count + 1)


def from_objects(values: Sequence[object], decimal: str | None) -> pa.Array:
    """A column of Python values. If they are of unlike types, it is text like a CSV file's."""
    types = set(map(type, values)) - {type(None)}
    if len(types) <= 1 or types == {int, float}:
        with suppress(pa.ArrowException, OverflowError, ValueError, TypeError):
            array = pa.array(values, from_pandas=True)
            if not isinstance(array.type, pa.BaseExtensionType):
                return array
    commas = (value for value in values if type(value) is str and "," in value)
    if any(meaning(tidy(value)).sort == Sort.NUMBER for value in commas):
        decimal = ""
    texts = (None if value is None else _text(value, decimal) for value in values)
    return pa.array([text and text.encode(errors="replace") for text in texts], pa.string())


def _text(value: object, decimal: str | None) -> str:
    """A `decimal` of "" asks for no mark, which would sway how the typed cells are read."""
    if not isinstance(value, float):
        return str(value)
    text = repr(float(value)).removesuffix(".0").removeprefix("nan")
    if "." not in text:
        return text
    if decimal == "":
        sign, digits, exponent = Decimal(text).as_tuple()
        return f"{'-' * sign}{''.join(map(str, digits))}e{exponent}"
    # One more zero keeps the number 1.234 from being taken for 1234.
    return (text if decimal_shown(text) else text + "0").replace(".", decimal or ".")


def texts_of(array: Arrow) -> list[str]:
    """Values of any type as a person would write them."""
    try:
        texts = [text or "" for text in array.cast(pa.large_string()).to_pylist()]
    except pa.ArrowException:
        return ["" if value is None else str(value) for value in array.to_pylist()]
    if pa.types.is_boolean(array.type):
        return list(map(str.title, texts))
    if pa.types.is_floating(array.type):
        return ["" if text == "nan" else text for text in texts]
    if pa.types.is_timestamp(array.type) or pa.types.is_time(array.type):
        whole = (
            text.rstrip("0").removesuffix(".") if "." in text[-10:] else text for text in texts
        )
        return [text.removesuffix(" 00:00:00") for text in whole]
    return texts


def as_text(column: RawColumn) -> Arrow:
    if isinstance(column, Labelled):
        pairs = zip(column.codes.to_pylist(), texts_of(column.codes), strict=True)
        return pa.array([column.words.get(code, text) for code, text in pairs], pa.string())
    column = as_arrow(column)
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if column.type == pa.string():
        return column.fill_null("")
    return pa.array(texts_of(column), pa.string())
