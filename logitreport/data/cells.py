"""One column of one chunk, parsed as far as it can be before the other chunks are seen."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from math import isnan, nan

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from logitreport.data.reader import Arrow, Labelled, RawColumn, as_arrow, texts_of
from logitreport.data.spelling import MARKS, Meaning, Sort, decimal_shown, meaning, tidy
from logitreport.table import Kind

# Arrow is slow to fail, so a cast is tried on this many cells first.
_TRIAL = 64
_TICKS_IN_A_DAY = {"s": 86_400, "ms": 86_400e3, "us": 86_400e6, "ns": 86_400e9}


@dataclass(frozen=True)
class Request:
    """What the spec says about how to read a column."""

    kind: Kind | None = None
    date_format: str | None = None
    decimal: str | None = None
    missing: tuple[str, ...] = ()

    def missing_values(self, sort: Sort) -> dict[str, float]:
        meanings = {text: meaning(tidy(text), self.date_format) for text in self.missing}
        return {
            text: found.second if self.decimal == "," and "," in text else found.either
            for text, found in meanings.items()
            if found.sort == sort
        }


@dataclass(frozen=True)
class Values:
    """Cells that are all numbers, or all dates."""

    values: np.ndarray
    sort: Sort = Sort.NUMBER
    example: tuple[int, str] | None = None  # the row and text that best show the decimal mark
    with_comma: np.ndarray | None = None  # if none shows it: `values` is then with a point
    marks: dict[str, int] = field(default_factory=dict)  # taken as missing -> cells


@dataclass(frozen=True)
class Spellings:
    """Cells as positions in a list of their distinct texts; -1 is a missing cell."""

    codes: np.ndarray
    texts: list[str]
    counts: np.ndarray
    sorts: np.ndarray
    readings: np.ndarray  # for each text, the two of `Meaning`
    marks: dict[str, int]
    ranks: Mapping[str, float] = field(default_factory=dict)  # the source's own order
    ordered: bool = False
    aliases: Mapping[str, str] = field(default_factory=dict)  # code -> its value label


@dataclass(frozen=True)
class Unreadable:
    type: str


Cells = Values | Spellings | Unreadable


def parse(column: RawColumn, request: Request) -> Cells:
    as_text = request.kind == "category" or request.date_format is not None
    if isinstance(column, np.ndarray):
        found = None if as_text or request.kind == "date" else _finite(Values(column), request)
        return found or _spell(as_arrow(column), request)
    if isinstance(column, Labelled):
        if request.kind in ("number", "date"):
            return parse(column.codes, request)
        return _spell(column.codes, request, column.words)
    kind = column.type
    if pa.types.is_dictionary(kind):
        return _spell(column, request)
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        return _spell(column, request) if request.kind == "category" else _dates(column, request)
    if pa.types.is_time(kind):
        if request.kind in ("category", "date"):
            return _spell(column, request)
        ticks = column.cast(pa.time64("us"), safe=False).cast(pa.int64())
        hours = Values(_floats(ticks.cast(pa.float64())) / 3600e6, Sort.TIME)
        return _without_missing(hours, request)
    if pa.types.is_boolean(kind) and request.kind != "number":
        return _spell(column, request)
    if pa.types.is_decimal(kind):
        # By way of text, since Arrow's direct cast does not give the nearest float.
        text = column.cast(pa.string())
        return parse(text if as_text else text.cast(pa.float64()), request)
    if pa.types.is_integer(kind) or pa.types.is_floating(kind) or kind in (pa.bool_(), pa.null()):
        if as_text or request.kind == "date":
            return _spell(column, request)
        values = _floats(column.cast(pa.float64(), safe=False))
        return parse(_as_entered(values) if kind == pa.float32() else values, request)
    if pa.types.is_nested(kind) or pa.types.is_duration(kind) or pa.types.is_interval(kind):
        return Unreadable(str(kind))
    try:
        text = column if kind == pa.large_string() else column.cast(pa.string())
    except pa.ArrowException:
        return Unreadable(str(kind))
    found = _plain_dates(text, request) if request.kind != "number" and not as_text else None
    if not found and not as_text and request.kind != "date":
        found = _plain_numbers(text, request)
    return found or _spell(text, request)


def _floats(column: Arrow) -> np.ndarray:
    return np.asarray(column.to_numpy(zero_copy_only=False))


def _as_entered(singles: np.ndarray) -> np.ndarray:
    """In 32 bits, 0.2 is 0.20000000298 and would fail `dose <= 0.2`. They do keep six digits."""
    with np.errstate(all="ignore"):
        scale = 10.0 ** np.clip(5 - np.floor(np.log10(np.abs(singles))), 0, 22)
        short = np.rint(singles * scale) / scale
    return np.where(short.astype(np.float32) == singles, short, singles)


def _without_missing(found: Values, request: Request) -> Values:
    for text, value in request.missing_values(found.sort).items():
        if (is_missing := found.values == value).any():
            marks = found.marks | {text: int(is_missing.sum())}
            found = replace(found, values=np.where(is_missing, nan, found.values), marks=marks)
    return found


def _finite(found: Values, request: Request) -> Values | None:
    return None if np.isinf(found.values).any() else _without_missing(found, request)


def _dates(column: Arrow, request: Request) -> Values:
    if pa.types.is_date(column.type):
        column = column.cast(pa.timestamp("ms"))
    ticks = _floats(column.cast(pa.int64()).cast(pa.float64(), safe=False))
    return _without_missing(Values(ticks / _TICKS_IN_A_DAY[column.type.unit], Sort.DATE), request)


def _plain_dates(text: Arrow, request: Request) -> Values | None:
    """ISO dates and times without a zone, of which a large table has too many to spell out."""
    if len(text) <= _TRIAL:
        return None
    try:
        text[:_TRIAL].cast(pa.timestamp("us"))
        return _dates(text.cast(pa.timestamp("us")), request)
    except pa.ArrowInvalid:
        return None


def _cast(text: Arrow) -> np.ndarray | None:
    try:
        text[:_TRIAL].cast(pa.float64())
        numbers = text.cast(pa.float64())
    except pa.ArrowInvalid:
        return None
    values = _floats(numbers)
    # Arrow reads "nan" as a number, but here it is a mark, to be counted as one.
    return values if np.count_nonzero(np.isnan(values)) == numbers.null_count else None


def _plain_numbers(text: Arrow, request: Request) -> Values | None:
    """The usual column of numbers, without a look at each distinct text."""
    marks: dict[str, int] = {}
    values, typed, mark = _cast(text), text, "."
    if values is None:
        first = (meaning(tidy(cell or "")).sort for cell in text[:8].to_pylist())
        if sum(sort > Sort.NUMBER for sort in first) > 2:
            return None
        text = pc.utf8_trim_whitespace(text)
        words = [word for word in request.missing if meaning(word).sort != Sort.NUMBER]
        is_missing = pc.is_in(text, pa.array(["", "#N/A", *MARKS, *words], text.type))
        seen = pc.value_counts(text.filter(is_missing)).to_pylist()
        marks = {entry["values"]: entry["counts"] for entry in seen if entry["values"]}
        typed = pc.if_else(is_missing, None, text)
        values = _cast(typed)
    if values is None and not pc.any(pc.match_substring(typed, ".")).as_py():
        values, mark = _cast(pc.replace_substring(typed, ",", ".")), ","
    if values is None:
        return None
    example = _example(typed, mark)
    if example is None or request.decimal == mark or decimal_shown(example[1]):
        agrees = example is None or request.decimal in (None, mark)
        return _finite(Values(values, example=example, marks=marks), request) if agrees else None
    grouped = _cast(pc.replace_substring(typed, mark, ""))
    if grouped is None or request.missing or np.isinf(grouped).any():
        return None
    with_point, with_comma = (values, grouped) if mark == "." else (grouped, values)
    return Values(with_point, Sort.NUMBER, example, with_comma, marks)


def _example(text: Arrow, mark: str) -> tuple[int, str] | None:
    """The first cell whose mark cannot be one between thousands, or else the first with one."""
    for row, cell in enumerate(text[:_TRIAL].to_pylist()):
        if cell and mark in cell and decimal_shown(cell):
            return row, cell
    marked = pc.match_substring(text, mark)
    if (first := pc.index(marked, True).as_py()) < 0:
        return None
    could_group = pc.match_substring_regex(text, r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$")
    row = max(pc.index(pc.and_not(marked, could_group), True).as_py(), first)
    return row, text[row].as_py()


def _spell(
    column: Arrow, request: Request, words: Mapping[float | str, str] | None = None
) -> Spellings:
    has_order = pa.types.is_dictionary(column.type)
    encoded = column if has_order else column.dictionary_encode()
    if isinstance(encoded, pa.ChunkedArray):
        encoded = encoded.combine_chunks()
    indices = encoded.indices
    if indices.null_count:
        indices = indices.cast(pa.int32()).fill_null(-1)
    codes = indices.to_numpy()
    texts = list(map(tidy, texts_of(encoded.dictionary)))
    counts = np.bincount(codes.astype(np.intp) + 1, minlength=len(texts) + 1)[1:]
    if has_order and request.kind is None:
        request = replace(request, kind="category")
    meanings = _meanings(texts, encoded.dictionary.type, request)
    declared = _declared_missing(texts, meanings, request)
    ranks: dict[str, float] = {text: rank for rank, text in enumerate(texts)} if has_order else {}
    aliases: dict[str, str] = {}
    for place, code in enumerate(encoded.dictionary.to_pylist() if words else ()):
        if words and (label := tidy(words.get(code, ""))):
            aliases[texts[place]] = label
            if not isinstance(code, str):
                ranks[label] = min(code, ranks.get(label, code))
            if place not in declared:
                texts[place], meanings[place] = label, Meaning(Sort.WORD)
    if aliases:  # `missing` may name a code or its label
        declared = _declared_missing(texts, meanings, request)
    table = np.fromiter(chain.from_iterable(meanings), float).reshape(-1, 3)
    sorts = table[:, 0].astype(np.int8)
    sorts[declared] = Sort.BLANK
    blank = np.flatnonzero((sorts == Sort.BLANK) & (counts > 0))
    marks = {texts[place]: int(counts[place]) for place in blank if texts[place]}
    ordered = column.type.ordered if has_order else bool(ranks)
    return Spellings(codes, texts, counts, sorts, table[:, 1:], marks, ranks, ordered, aliases)


def _meanings(texts: list[str], kind: pa.DataType, request: Request) -> list[Meaning]:
    if request.kind == "category" and not request.missing:
        # Spares a million cluster names a look for numbers and dates.
        word, blank = Meaning(Sort.WORD), Meaning(Sort.BLANK)
        return [blank if text.lower() in ("", "#n/a") else word for text in texts]
    meanings = [meaning(text, request.date_format) for text in texts]
    if pa.types.is_floating(kind):
        return [found._replace(second=found.first) for found in meanings]
    return meanings


def _declared_missing(texts: list[str], meanings: list[Meaning], request: Request) -> list[int]:
    if not request.missing:
        return []
    words = {tidy(text).casefold() for text in request.missing}
    numbers = set(request.missing_values(Sort.NUMBER).values())

    def is_missing(text: str, found: Meaning) -> bool:
        if text.casefold() in words:
            return True
        # A date or a time is no such number: day 9999 is 18 May 1997.
        is_number = found.sort in (Sort.NUMBER, Sort.AMOUNT)
        is_sure = found.first == found.second or isnan(found.first + found.second)
        return is_number and is_sure and found.either in numbers

    return [place for place, text in enumerate(texts) if is_missing(text, meanings[place])]
