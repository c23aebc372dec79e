"""Where the table lies: its names and first row of data, as the spec says or the file shows."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from logitreport.data.reader import column_name
from logitreport.data.spelling import Sort, decimal_shown, meaning
from logitreport.errors import DataError
from logitreport.names import plain_number
from logitreport.results.reading import RowsCode
from logitreport.spec import DataSpec

Texts = Sequence[str]  # tidy cells

SAMPLE_ROWS = 100
_MOST_WIDE_TITLES = 15
_FEWEST_ROWS = 5  # that show what a column is like
_SURVEY_HEADINGS = ("Response", "Open-Ended Response")  # SurveyMonkey's
REMARK = re.compile(r"(#|//|\*)(?!N/A)|(sources?|notes?|exported|generated)\b.*:|.*:$", re.I)


def filled_places(row: Texts) -> set[int]:
    return {place for place, cell in enumerate(row) if cell}


def is_value(cell: str) -> bool:
    return meaning(cell).sort not in (Sort.WORD, Sort.BLANK)


def mentions(row: Texts, formula: str) -> int:
    """How many of the cells are names that the formula uses."""
    text = formula.casefold()
    found = {cell for cell in map(str.casefold, row) if cell and cell in text}
    words = (re.escape(cell) for cell in found if not is_value(cell))
    return sum(bool(re.search(rf"(?<![\w.]){word}(?![\w.])", text)) for word in words)


def _shape(rows: Sequence[Texts]) -> tuple[dict[int, set[int]], set[int], list[int]]:
    """Each row's filled places; the table's columns; and the rows that fill most of those."""
    filled = {at: cells for at, row in enumerate(rows) if (cells := filled_places(row))}
    later = list(filled.values())[len(filled) // 3 :]
    uses = Counter(place for cells in later for place in cells)
    body = {place for place, count in uses.items() if 2 * count >= len(later)}
    # The first column may have no name, as when it holds R's row names.
    wide = [at for at, cells in filled.items() if 2 * len(cells | ({0} & body)) > len(body)]
    return filled, body, wide or list(filled)


def header_row(rows: Sequence[Texts], formula: str) -> int | None:
    """The position of the column names among a table's first rows."""
    filled, body, wide = _shape(rows)
    if not filled:
        return None

    def are_names(at: int) -> bool:
        """Words that do not come again in their columns."""
        row, below = rows[at], [other for other in rows[at + 1 :] if other != rows[at]]
        return not any(
            is_value(row[place]) or any(other[place : place + 1] == [row[place]] for other in below)
            for place in filled[at]
        )

    def is_title(at: int, names: int) -> bool:
        first = rows[at][min(filled[at])]
        return (
            any(between not in filled for between in range(at, names))
            or (filled[at] | {0}) & body < (filled[names] | {0}) & body
            or bool(REMARK.match(first) and not re.fullmatch(r"#|# of .*", first))
            or sum(map(is_value, rows[at])) * 2 >= len(filled[at])
        )

    header = wide[0]
    for at in wide[1 : min(len(wide) - 1, _MOST_WIDE_TITLES)]:
        gain = mentions(rows[at], formula) - mentions(rows[header], formula)
        if gain >= 0 and (gain or is_title(header, at)) and are_names(at):
            header = at
    # A survey's questions may each span several columns, above a row that fills them all.
    above = rows[header - 1] if len(filled.get(header - 1, ())) > 1 else ()
    return header - 1 if mentions(above, formula) > mentions(rows[header], formula) else header


def column_of(rows: Sequence[Texts], place: int) -> list[str]:
    return [row[place] for row in rows if place < len(row) and row[place]]


def decimals_shown(rows: Sequence[Texts]) -> frozenset[str]:
    """The decimal marks in those columns, wanted or not, that hold numbers."""
    shown = set()
    for place in range(max(map(len, rows), default=0)):
        cells = column_of(rows, place)
        for mark in ".,":
            proofs = (decimal_shown(cell) == mark for cell in cells if mark in cell)
            is_new = mark not in shown and any(proofs)
            if is_new and all(meaning(cell).sort <= Sort.NUMBER for cell in cells):
                shown.add(mark)
    return frozenset(shown)


def top_line(options: DataSpec) -> int:
    """The line above which the spec says that there is nothing to read."""
    if options.header == "none":
        return options.first_row or 1
    return options.header or 1


class Start(NamedTuple):
    line: int  # of the first row of data
    labels: dict[str, str]
    skipped: dict[RowsCode, int]


@dataclass(frozen=True)
class Heading:
    rows: Sequence[Texts]  # the first of the file
    lines: Sequence[int]  # on which each starts, and then the line after the last
    options: DataSpec
    formula: str

    def _position(self, line: int) -> int:
        return min(bisect_left(self.lines, line), len(self.rows))

    def find(self) -> int | None:
        """The position of the names; with `header: none`, of the first row of data."""
        top, header = self._position(top_line(self.options)), self.options.header
        if header is None:
            found = header_row(self.rows, self.formula)
            end = self._position(self.options.first_row or self.lines[-1])
            is_above = found is None or found < end
            return found if is_above else header_row(self.rows[:end], self.formula)
        if header == "none" and not self.options.first_row:
            *_, wide = _shape(self.rows)
            return wide[0] if wide else None
        return top if top < len(self.rows) and (header == "none" or any(self.rows[top])) else None

    def names(self, at: int) -> list[str]:
        if self.options.header != "none":
            return list(map(column_name, self.rows[at]))
        widths = Counter(len(row) for row in self.rows[at:] if any(row))
        return [f"V{place + 1}" for place in range(max(widths, key=widths.__getitem__, default=0))]

    def start(self, at: int, names: Sequence[str], origin: str, word: str) -> Start:
        """`word` is what the file calls its lines."""
        options, below = self.options, self.rows[at + 1 :]
        skipped: dict[RowsCode, int] = {"title-rows": sum(map(any, self.rows[:at]))}
        if options.header == "none":
            return Start(self.lines[at], {}, skipped)
        if options.header is None and _is_data(self.rows[at], below, self.formula):
            raise DataError(
                f"{origin}, {word} {self.lines[at]}: this looks like data, not like column names. "
                "Under `data`, write `header: none` to name the columns V1, V2, …, or give the "
                f"{word} that holds the names, as in `header: {self.lines[at]}`."
            )
        first, labels = options.first_row or self.lines[at + 1], {}
        if len(below) > 1 and any(cell.startswith('{"ImportId"') for cell in below[1]):
            # Qualtrics writes the questions, and then its own names for them.
            first = max(first, self.lines[at + 3])
            labels = dict(zip(names, map(column_name, below[0]), strict=False))
        elif options.first_row is None and below and _describes_columns(below[0], below[1:]):
            raise DataError(
                f"{origin}, {word} {first}: this seems to describe the columns, as a second row of "
                f"the header does. Under `data`, write `first_row: {self.lines[at + 2]}` to skip "
                f"it, or `first_row: {first}` if it is data."
            )
        skipped["heading-rows"] = sum(map(any, self.rows[at + 1 : self._position(first)]))
        return Start(first, {name: words for name, words in labels.items() if words}, skipped)

    def nothing_found(self, origin: str, word: str) -> DataError:
        if self.options.header or self.options.first_row:
            fix = f"Check `header` and `first_row`, which count every {word} from the first."
            return DataError(f"{origin} has no column names where the spec says. {fix}")
        return DataError(f"{origin} is empty. It needs a {word} of column names, and then data.")


def _is_data(header: Texts, below: Sequence[Texts], formula: str) -> bool:
    """Whether most of its cells are like those beneath them. Years in a row are names."""
    words = {place for place in filled_places(header) if meaning(header[place]).sort == Sort.WORD}
    own = [header[place] for place in words if header[place] not in column_of(below, place)]
    values = [cell for cell in header if cell and is_value(cell)]
    if header in below[1:] and not values:  # the header again, in files that were pasted together
        return False
    if not values:
        return len(words) > 2 and not own
    numbers = [number for cell in values if (number := plain_number(cell)) is not None]
    steps = {after - before for before, after in pairwise(numbers)}
    is_series = len(numbers) == len(values) and len(steps) == 1 and min(steps) > 0
    if is_series and (own or len(numbers) > 2):
        return False
    return 2 * len(own) < len(filled_places(header)) and not mentions(own, formula)


def _describes_columns(row: Texts, below: Sequence[Texts]) -> bool:
    """Whether more of its cells are out of place in their columns than at home there."""
    strangers = at_home = 0
    for place in filled_places(row):
        cell = row[place]
        column = [one for one in column_of(below, place) if meaning(one).sort != Sort.MARK]
        if is_value(cell) or meaning(cell).sort == Sort.MARK or cell in column:
            # Under a box to tick, the heading is also the only answer.
            at_home += set(column) != {cell}
        elif cell in _SURVEY_HEADINGS and not row[0]:
            return True
        else:
            has_few_levels = len(column) >= max(3 * len(set(column)), _FEWEST_ROWS)
            strangers += has_few_levels or (bool(column) and all(map(is_value, column)))
    return strangers >= 2 + 2 * at_home
