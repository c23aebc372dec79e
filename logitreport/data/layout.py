"""Where the table lies among the titles that people put above it."""

import re
from collections import Counter
from collections.abc import Sequence

from logitreport.data.spelling import Sort, decimal_shown, meaning

Texts = Sequence[str]  # tidy cells

SAMPLE_ROWS = 100
_MOST_WIDE_TITLES = 15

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


def _body(filled: dict[int, set[int]]) -> set[int]:
    """The columns that most of the later rows fill."""
    later = list(filled.values())[len(filled) // 3 :]
    uses = Counter(place for cells in later for place in cells)
    return {place for place, count in uses.items() if 2 * count >= len(later)}


def _filled_rows(rows: Sequence[Texts]) -> dict[int, set[int]]:
    return {at: cells for at, row in enumerate(rows) if (cells := filled_places(row))}


def wide_rows(rows: Sequence[Texts]) -> list[int]:
    """The positions of those that fill most of the table's columns."""
    filled = _filled_rows(rows)
    body = _body(filled)
    wide = [at for at, cells in filled.items() if 2 * len(cells | ({0} & body)) > len(body)]
    return wide or list(filled)


def header_row(rows: Sequence[Texts], formula: str) -> int | None:
    """The position of the column names among a table's first rows."""
    filled, wide = _filled_rows(rows), wide_rows(rows)
    if not filled:
        return None
    body = _body(filled)
    # The first column may have no name, as when it holds R's row names.
    covered = {at: cells | ({0} & body) for at, cells in filled.items()}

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
            or covered[at] & body < covered[names] & body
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
