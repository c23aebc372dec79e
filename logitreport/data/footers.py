"""The remarks and totals that people put below a table."""

import re
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from logitreport.data.layout import REMARK, Texts, column_of, filled_places, is_value
from logitreport.data.spelling import Sort, meaning

_TOTAL = re.compile(r"((grand|overall) )?(totals?|sum):?", re.I)
_NEARBY = 20


def footer_rows(count: int, row_at: Callable[[int], Texts], width: int) -> int:
    """How many of the last of `count` rows are remarks, totals or empty."""
    row_at = cache(row_at)

    def above(at: int) -> list[Texts]:
        return list(map(row_at, range(at)))

    @cache
    def first_use(place: int) -> dict[str, int]:
        """Where each text of a column first stands in a row that has more in it."""
        rows = reversed(list(enumerate(above(count))))
        return {row[place]: at for at, row in rows if len(filled_places(row)) > 1}

    for at in reversed(range(count)):
        row = row_at(at)
        if not any(row):
            continue
        place, first = next((place, cell) for place, cell in enumerate(row) if cell)
        starts_late = any(any(row_at(other)[:place]) for other in range(at)[-_NEARBY:])
        if starts_late and all(map(is_value, filter(None, row))) and _is_bare_total(row, above(at)):
            continue
        is_total = _TOTAL.fullmatch(first)
        before = row_at(max(at - 1, 0))
        apart = len(row) == 1 or not any(before)
        # A line of prose may run over into one that holds only a year.
        runs_over = len(row) == len(before) == 1 and " " in before[0]
        is_remark = runs_over or _is_remark(row, first, width, apart)
        if width < 2 or place > 1 or not (is_total or is_remark):
            return count - at - 1
        if first_use(place).get(first, at) < at:
            return count - at - 1
        # "Total" could also be a level, as in a table of operations.
        among_words = is_total and not all(map(is_value, column_of(above(at), place)))
        if among_words and not _sums(row, above(at)):
            return count - at - 1
    return count


def _is_remark(row: Texts, first: str, width: int, apart: bool) -> bool:
    if len(filled_places(row)) == 1:
        return not is_value(first) and (apart or " " in first or bool(REMARK.match(first)))
    is_phrase = " " in first or first.endswith(":")
    return bool(REMARK.match(first)) and is_phrase and (apart or len(row) < width)


def _sums(row: Texts, above: Sequence[Texts]) -> bool:
    """Whether half of its numbers are the sums of their columns, or it has only its name."""
    verdicts: list[bool] = []
    for place, cell in enumerate(row):
        if (total := meaning(cell)).sort == Sort.NUMBER:
            parts = _readings(above, place)
            sums = np.nansum(parts, axis=0)
            verdicts.append(len(parts) > 1 and bool(np.isclose(sums, total[1:], rtol=1e-3).any()))
    return 2 * sum(verdicts) >= len(verdicts) if verdicts else len(filled_places(row)) == 1


def _is_bare_total(row: Texts, above: Sequence[Texts]) -> bool:
    """As AutoSum leaves it. With no word to go by, each cell must be an exact sum of several."""
    for place in filled_places(row):
        parts, total = _readings(above, place), meaning(row[place])
        is_sum = np.isclose(np.nansum(parts, axis=0), total[1:], rtol=1e-9)
        if total.sort != Sort.NUMBER or not (is_sum & ((parts > 0).sum(axis=0) > 2)).any():
            return False
    return True


def _readings(rows: Sequence[Texts], place: int) -> np.ndarray:
    return np.reshape([meaning(text)[1:] for text in column_of(rows, place)], (-1, 2))
