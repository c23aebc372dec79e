"""Whether a column holds numbers or dates, and which of two readings its cells have."""

from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import numpy as np

from logitreport.data.parsing import Chunk, Request, Spellings, Values
from logitreport.data.reader import RawRows
from logitreport.data.spelling import Sort, decimal_shown
from logitreport.names import quoted
from logitreport.results.reading import WritingCode
from logitreport.table import Kind

_MOST_EXAMPLES = 5

# Which of a cell's two readings are possible.
FIRST, SECOND, SAME, BOTH, NEITHER = range(5)
_NUMBERS = (Sort.NUMBER, Sort.AMOUNT)


class Example(NamedTuple):
    origin: str
    line: int
    place: str
    text: str


def _example(rows: RawRows, row: int, text: str) -> Example:
    line = int(rows.lines[row])
    return Example(rows.origin, line, f"{rows.origin}, {rows.line_word} {line}", text)


@dataclass(frozen=True)
class Seen:
    """A number of cells, and the first few."""

    count: int = 0
    examples: tuple[Example, ...] = ()

    @classmethod
    def of(cls, cells: Spellings, rows: RawRows, places: list[int]) -> "Seen":
        """The cells with the spellings at these places."""
        shown = ((np.argmax(cells.codes == at), cells.texts[at]) for at in places[:_MOST_EXAMPLES])
        examples = tuple(_example(rows, int(row), text) for row, text in shown)
        return cls(int(cells.counts[places].sum()), examples)

    def __add__(self, other: "Seen") -> "Seen":
        first = sorted(self.examples + other.examples)[:_MOST_EXAMPLES]
        return Seen(self.count + other.count, tuple(first))

    def complaints(self, name: str, problem: str, fix: str, most: int | None = None) -> list[str]:
        """A line for each text among the examples; the last one gives the fix."""
        first: dict[str, str] = {}
        for example in self.examples:
            first.setdefault(example.text, example.place)
        lines = [
            f'{place}: column "{name}" has {quoted(text)}, {problem}.'
            for text, place in islice(first.items(), most)
        ]
        count = f" It has {self.count:,} such cells." if self.count > len(lines) else ""
        return [*lines[:-1], f"{lines[-1]}{count} {fix}"] if lines else []


class CellTally(NamedTuple):
    """What a column's cells are. Totalled entry by entry."""

    groups: dict[tuple[Sort, int], Seen]  # by their sort, and the readings that are possible
    marks: dict[str, int]  # those that are missing whatever the column's kind
    unreadable: list[str]
    unspelled: int = 0  # chunks that were parsed as values, and kept no texts
    own_order: int = 0  # chunks that came as a category

    def seen(self, *sorts: Sort, reading: int | None = None) -> Seen:
        chosen = (key for key in self.groups if key[0] in sorts and reading in (None, key[1]))
        return sum(map(self.groups.__getitem__, chosen), Seen())

    @property
    def commonest_kind(self) -> Kind:
        """A tie goes to numbers, where the other cells are an error and not a silent level."""
        counts: dict[Kind, int] = {
            "number": self.seen(*_NUMBERS, Sort.INFINITE).count,
            "date": self.seen(Sort.DATE).count,
            "category": self.seen(Sort.WORD).count,
        }
        # Among words, 1:40 is a dilution.
        counts["category" if counts["category"] else "number"] += self.seen(Sort.TIME).count
        return "category" if self.own_order else max(counts, key=counts.__getitem__)

    @property
    def decimals_shown(self) -> set[str]:
        marks = {".": FIRST, ",": SECOND}
        return {mark for mark in marks if self.seen(*_NUMBERS, reading=marks[mark]).examples}


def tally(request: Request, chunk: Chunk) -> CellTally:
    cells, rows = chunk.cells[request.name], chunk.rows
    if isinstance(cells, Values):
        count = len(cells.values) - int(np.count_nonzero(np.isnan(cells.values)))
        groups = {(cells.sort, SAME): Seen(count)}
        if cells.example:
            reading = {".": FIRST, ",": SECOND, None: BOTH}[decimal_shown(cells.example[1])]
            groups[cells.sort, reading] = Seen(0, (_example(rows, *cells.example),))
        unreadable = [cells.unreadable] if cells.unreadable else []
        return CellTally(groups, cells.marks, unreadable, int(bool(count or cells.marks)))
    marks = cells.counted(cells.sorts == Sort.BLANK)
    if request.kind == "category":
        return CellTally({}, marks, [])
    first, second = ~np.isnan(cells.readings.T)
    same = cells.readings[:, 0] == cells.readings[:, 1]
    readings = np.select(
        [same, first & second, first, second], [SAME, BOTH, FIRST, SECOND], NEITHER
    )
    used = (cells.counts > 0) & (cells.sorts != Sort.BLANK)
    groups = {}
    for sort, reading in set(zip(cells.sorts[used].tolist(), readings[used].tolist(), strict=True)):
        members = np.flatnonzero(used & (cells.sorts == sort) & (readings == reading))
        groups[Sort(sort), reading] = Seen.of(cells, rows, members.tolist())
    return CellTally(groups, marks, [], own_order=int(bool(cells.ranks) and not cells.aliases))


@dataclass
class Conversion:
    """How to read a column of numbers or dates."""

    name: str
    reading: int = FIRST
    problems: list[str] = field(default_factory=list)
    notes: list[WritingCode] = field(default_factory=list)
    missing: list[float] = field(default_factory=list)  # which some cells may yet turn out to be

    def refuse(self, seen: Seen, problem: str, fix: str, most: int | None = None) -> None:
        self.problems += seen.complaints(self.name, problem, fix, most)

    def _are_marks(self, cells: Spellings) -> np.ndarray:
        """Such as NA; and such as -9.000, which is known to be missing only once the reading is."""
        is_code = np.isin(cells.readings[:, self.reading], self.missing)
        return (cells.sorts == Sort.MARK) | (is_code & np.isin(cells.sorts, (*_NUMBERS, Sort.DATE)))

    def marks(self, chunk: Chunk) -> dict[str, int]:
        cells = chunk.cells[self.name]
        return cells.counted(self._are_marks(cells)) if isinstance(cells, Spellings) else {}

    def __call__(self, cells: Values | Spellings) -> np.ndarray:
        if isinstance(cells, Values):
            with_comma = cells.with_comma if self.reading == SECOND else None
            return cells.values if with_comma is None else with_comma
        values = np.where(self._are_marks(cells), np.nan, cells.readings[:, self.reading])
        return np.append(values, np.nan)[cells.codes]


def numbers(request: Request, found: CellTally, in_file: set[str]) -> Conversion:
    """`in_file` is the decimal marks that other columns show."""
    measure = Conversion(name := request.name)
    words_fix = "Correct it, or list it in `missing`, under `data` or this column's `variables`."
    if request.kind is None:
        words_fix += " Or give the column a `type` under `variables`, such as `category`."
    measure.refuse(found.seen(Sort.WORD, Sort.DATE), "which is not a number", words_fix)
    if found.seen(Sort.DATE).count and not measure.problems:
        measure.problems.append(f'Column "{name}" holds dates, where numbers are needed.')
    measure.refuse(found.seen(Sort.INFINITE), "which is infinite", words_fix, 1)
    if request.variable.type != "number":
        fix = "Give the column `type: number`, to read it without the sign, or `type: category`."
        measure.refuse(found.seen(Sort.AMOUNT), "a number with a sign of its unit", fix, 1)
        fix = "Give the column `type: number`, to read it in hours, or `type: category`."
        measure.refuse(found.seen(Sort.TIME), "which looks like a time of day", fix, 1)
    if found.seen(Sort.TIME).count:
        measure.notes.append("hours")
        if found.seen(*_NUMBERS).count:
            fix = "Write them all in one way."
            measure.problems.append(f'Column "{name}" has both times of day and numbers. {fix}')
    _settle_decimal(measure, found, request, in_file)
    return measure


def _settle_decimal(
    measure: Conversion, found: CellTally, request: Request, in_file: set[str]
) -> None:
    shown, doubtful = found.decimals_shown, found.seen(*_NUMBERS, reading=BOTH)
    decimal = request.decimal or "".join(shown or in_file)
    if request.decimal:
        against = found.seen(*_NUMBERS, reading=SECOND if decimal == "." else FIRST)
        fix = "Correct the cell, or `decimal` under `data`."
        measure.refuse(against, f'but `decimal` is "{decimal}"', fix)
    elif len(shown) > 1:
        each = (found.seen(*_NUMBERS, reading=reading) for reading in (FIRST, SECOND))
        earlier, later = sorted(seen.examples[0] for seen in each)
        problem = f"but {earlier.place} has {quoted(earlier.text)}"
        measure.refuse(Seen(1, (later,)), problem, "Use one decimal mark throughout.")
    elif len(decimal) > 1 or (not decimal and any("," in one.text for one in doubtful.examples)):
        problem = "where the mark could be a decimal mark or could separate thousands"
        fix = 'Give the decimal mark under `data`, as `decimal: "."` or `decimal: ","`.'
        measure.refuse(doubtful, problem, fix, 1)
    if doubtful.count:
        measure.missing = list(request.missing_values(Sort.NUMBER).values())
    if decimal == ",":
        measure.reading = SECOND
    if decimal == "," and ("," in shown or any("," in one.text for one in doubtful.examples)):
        measure.notes.append("decimal-comma")
    if any(("." if decimal == "," else ",") in example.text for example in doubtful.examples):
        measure.notes.append("thousands-marks")


def dates(request: Request, found: CellTally) -> Conversion:
    name = request.name
    measure = Conversion(name, missing=list(request.missing_values(Sort.DATE).values()))
    others = found.seen(*_NUMBERS, Sort.INFINITE, Sort.WORD, Sort.TIME)
    give = 'the column a `format` under `variables`, such as "%d/%m/%Y" or "%m/%d/%y".'
    if request.date_format:
        problem = f'which is not a date of the form "{request.date_format}"'
        measure.refuse(others, problem, "Correct the cell or the column's `format`.")
        return measure
    correct = f"Correct it, or list it under `data: {{missing: […]}}`. Or give {give}"
    measure.refuse(others, "which is not a date", correct)
    if others.count and not measure.problems:
        measure.problems.append(f'Column "{name}" has both dates and numbers. Use one of the two.')
    day_first, month_first, doubtful, unread = (
        found.seen(Sort.DATE, reading=reading) for reading in (FIRST, SECOND, BOTH, NEITHER)
    )
    codes = " If these are codes, give it `type: category`." * (request.kind is None)
    measure.refuse(unread, "which is not a real date with a four-digit year", correct + codes, 1)
    if day_first.count and month_first.count:
        rare, usual = sorted((day_first, month_first), key=lambda seen: seen.count)
        other = usual.examples[0]
        problem = f"but {other.place} has {quoted(other.text)}"
        measure.refuse(rare, problem, "Write day and month in one order throughout.", 1)
    elif day_first.count or month_first.count:
        measure.reading = FIRST if day_first.count else SECOND
        measure.notes.append("day-first" if day_first.count else "month-first")
    else:
        measure.refuse(doubtful, "where day and month could be swapped", f"Give {give}", 1)
    return measure
