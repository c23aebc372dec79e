"""The columns of one chunk, parsed as far as they can be before the other chunks are seen."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from math import isnan, nan

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from logitreport.data.reader import Arrow, Labelled, RawColumn, RawRows, as_arrow, texts_of
from logitreport.data.spelling import MARKS, Meaning, Sort, decimal_shown, meaning, tidy
from logitreport.spec import VariableSpec
from logitreport.table import Kind

# Arrow is slow to fail, so a cast is tried on this many cells first.
_TRIAL = 64
_TICKS_IN_A_DAY = {"s": 86_400, "ms": 86_400e3, "us": 86_400e6, "ns": 86_400e9}


@dataclass(frozen=True)
class Request:
    """What the spec says about how to read a column."""

    name: str
    kind: Kind | None
    variable: VariableSpec
    decimal: str | None
    missing: tuple[str, ...]

    @property
    def date_format(self) -> str | None:
        return self.variable.format if self.kind == "date" else None

    @property
    def missing_words(self) -> set[str]:
        return {tidy(text).casefold() for text in self.missing}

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
    unreadable: str = ""  # the type of cells that can be no part of a model, such as lists


@dataclass(frozen=True)
class Spellings:
    """Cells as positions in a list of their distinct texts; -1 is a missing cell."""

    codes: np.ndarray
    texts: list[str]
    counts: np.ndarray
    sorts: np.ndarray
    readings: np.ndarray  # for each text, the two of `Meaning`
    ranks: Mapping[str, float]  # the source's own order
    ordered: bool
    aliases: Mapping[str, str]  # code -> its value label

    def counted(self, is_chosen: np.ndarray) -> dict[str, int]:
        """The cells that have each of the chosen texts. Two may be alike once they are tidy."""
        counts: dict[str, int] = {}
        places = np.flatnonzero(is_chosen)
        for at, count in zip(places.tolist(), self.counts[places].tolist(), strict=True):
            counts[self.texts[at]] = counts.get(self.texts[at], 0) + count
        return counts


@dataclass(frozen=True)
class Chunk:
    cells: dict[str, Values | Spellings]
    rows: RawRows  # without their columns


def parse(column: RawColumn, request: Request) -> Values | Spellings:
    if isinstance(column, Labelled):
        if request.kind in ("number", "date"):
            return parse(column.codes, request)
        return _spell(column.codes, request, column.words)
    if not isinstance(column, np.ndarray) and not _is_readable(column):
        return Values(np.full(len(column), nan), unreadable=str(column.type))
    found = None if request.kind == "category" else _values(column, request)
    is_no_date = found and request.kind == "date" and found.sort != Sort.DATE
    if found is None or is_no_date or np.isinf(found.values).any():
        return _spell(as_arrow(column), request)
    for text, value in request.missing_values(found.sort).items():
        if (is_missing := found.values == value).any():
            marks = found.marks | {text: int(is_missing.sum())}
            found = replace(found, values=np.where(is_missing, nan, found.values), marks=marks)
    return found


def _is_readable(column: Arrow) -> bool:
    kind = column.type
    if pa.types.is_primitive(kind) or pa.types.is_dictionary(kind):
        return not (pa.types.is_duration(kind) or pa.types.is_interval(kind))
    try:
        column.cast(pa.large_string())
    except pa.ArrowException:
        return False
    return True


def _values(column: Arrow | np.ndarray, request: Request) -> Values | None:
    """None if each distinct cell must be looked at."""
    if isinstance(column, np.ndarray):
        return Values(column)
    kind = column.type
    if pa.types.is_dictionary(kind) or (kind == pa.bool_() and request.kind != "number"):
        return None
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        return _dates(column)
    if pa.types.is_time(kind):
        ticks = column.cast(pa.time64("us"), safe=False).cast(pa.int64())
        return Values(_floats(ticks) / 3600e6, Sort.TIME)
    if pa.types.is_decimal(kind):
        # By way of text, since Arrow's direct cast does not give the nearest float.
        return Values(_floats(column.cast(pa.string())))
    if pa.types.is_primitive(kind) or kind == pa.null():
        return Values(_as_entered(_floats(column)) if kind == pa.float32() else _floats(column))
    if request.date_format:
        return None
    text = column if kind == pa.large_string() else column.cast(pa.string())
    return (request.kind != "number" and _plain_dates(text)) or _plain_numbers(text, request)


def _floats(column: Arrow) -> np.ndarray:
    return np.asarray(column.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False))


def _as_entered(singles: np.ndarray) -> np.ndarray:
    """In 32 bits, 0.2 is 0.20000000298 and would fail `dose <= 0.2`. They do keep six digits."""
    with np.errstate(all="ignore"):
        scale = 10.0 ** np.clip(5 - np.floor(np.log10(np.abs(singles))), 0, 22)
        short = np.rint(singles * scale) / scale
    return np.where(short.astype(np.float32) == singles, short, singles)


def _dates(column: Arrow) -> Values:
    if pa.types.is_date(column.type):
        column = column.cast(pa.timestamp("ms"))
    return Values(_floats(column.cast(pa.int64())) / _TICKS_IN_A_DAY[column.type.unit], Sort.DATE)


def _plain_dates(text: Arrow) -> Values | None:
    """ISO dates and times without a zone, of which a large table has too many to spell out."""
    try:
        text[:_TRIAL].cast(pa.timestamp("us"))
        return _dates(text.cast(pa.timestamp("us"))) if len(text) > _TRIAL else None
    except pa.ArrowInvalid:
        return None


def _cast(text: Arrow) -> np.ndarray | None:
    try:
        _floats(text[:_TRIAL])
        values = _floats(text)
    except pa.ArrowInvalid:
        return None
    # Arrow reads "nan" as a number, but here it is a mark, to be counted as one.
    return values if np.count_nonzero(np.isnan(values)) == text.null_count else None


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
        return Values(values, example=example, marks=marks) if agrees else None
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
    ranks: dict[str, float] = {text: rank for rank, text in enumerate(texts)} if has_order else {}
    if (request.kind == "category" or (has_order and not request.kind)) and not request.missing:
        # Spares a million cluster names a look for numbers and dates.
        word, blank = Meaning(Sort.WORD), Meaning(Sort.BLANK)
        meanings = [blank if text.lower() in ("", "#n/a") else word for text in texts]
    else:
        meanings = _meanings(texts, request, pa.types.is_floating(encoded.dictionary.type))
    aliases: dict[str, str] = {}
    for place, code in enumerate(encoded.dictionary.to_pylist() if words else ()):
        if words and (label := tidy(words.get(code, ""))):
            aliases[texts[place]] = label
            if not isinstance(code, str):
                ranks[label] = min(code, ranks.get(label, code))
            if not (texts[place] and meanings[place].sort == Sort.BLANK):
                # `missing` may name the code or its label.
                is_missing = label.casefold() in request.missing_words
                texts[place] = label
                meanings[place] = Meaning(Sort.BLANK if is_missing else Sort.WORD)
    table = np.fromiter(chain.from_iterable(meanings), float).reshape(-1, 3)
    sorts, ordered = table[:, 0].astype(np.int8), column.type.ordered if has_order else bool(ranks)
    return Spellings(codes, texts, counts, sorts, table[:, 1:], ranks, ordered, aliases)


def _meanings(texts: list[str], request: Request, are_floats: bool) -> list[Meaning]:
    """Those that the spec surely lists as missing are blank."""
    words, numbers = request.missing_words, set(request.missing_values(Sort.NUMBER).values())

    def of(text: str) -> Meaning:
        found = meaning(text, request.date_format)
        if are_floats:
            found = found._replace(second=found.first)
        # A date or a time is no such number: day 9999 is 18 May 1997.
        is_code = numbers and found.sort in (Sort.NUMBER, Sort.AMOUNT) and found.either in numbers
        is_sure = is_code and (found.first == found.second or isnan(found.first + found.second))
        return Meaning(Sort.BLANK) if is_sure or text.casefold() in words else found

    return list(map(of, texts))
