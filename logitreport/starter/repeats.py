"""Predictors that say again what others say, as the columns of a business's export often do."""

import re
from collections.abc import Iterator

import numpy as np

from logitreport.starter.sampled import Sampled

_FIXED_FROM = 0.9  # of a number's variance: a variance inflation of 10
_ROWS_FOR_EACH_COLUMN = 20  # with fewer, luck alone would account for much of it
_MOST_ROWS, _MOST_COLUMNS = 20_000, 300
_NO = r"(?i)no?|none|false|0"


def _complete(columns: list[Sampled]) -> np.ndarray:
    return np.logical_and.reduce([one.filled for one in columns])


def _coded(one: Sampled, rows: np.ndarray) -> np.ndarray:
    cells = one.cells[rows, None]
    return cells == one.values[1:] if one.is_category else cells


def fixed_by_the_rest(columns: list[Sampled]) -> Iterator[Sampled]:
    """Numbers such as a bill beside the services that it is for, the most nearly fixed first."""
    widths = [one.distinct - 1 if one.is_category else 1 for one in columns]
    if len(columns) < 2 or sum(widths) > _MOST_COLUMNS:
        return
    rows = np.flatnonzero(_complete(columns))
    rows = rows[:: len(rows) // _MOST_ROWS + 1]
    if len(rows) < _ROWS_FOR_EACH_COLUMN * sum(widths):
        return
    x = np.hstack([_coded(one, rows) for one in columns]).astype(float)
    x -= x.mean(axis=0)
    x /= np.maximum(np.linalg.norm(x, axis=0), 1e-300)
    # The ridge lets an exact repeat be inverted.
    correlations = x.T @ x + 1e-9 * np.eye(x.shape[1])
    owners = [one for one, width in zip(columns, widths, strict=True) for _ in range(width)]
    kept = list(range(len(owners)))
    while numbers := [
        place for place, at in enumerate(kept) if owners[at].distinct > 2 and owners[at].is_number
    ]:
        inflation = np.linalg.inv(correlations[np.ix_(kept, kept)]).diagonal()
        explained = (1 - 1 / inflation).round(6)
        worst = max(numbers, key=lambda place: (explained[place], owners[kept[place]].name))
        if explained[worst] < _FIXED_FROM:
            return
        yield owners[kept.pop(worst)]


def kinds_of_no(one: Sampled, columns: list[Sampled]) -> dict[str, str]:
    """Levels such as "No internet service", which mark just the rows of another column's level.

    No model can tell the two apart, so each is to be merged with the column's own plain "No".
    """
    levels = dict(zip(one.values, one.levels(), strict=True)) if one.is_category else {}
    plain = [level for level in levels.values() if re.fullmatch(_NO, level)]
    if len(levels) < 3 or len(plain) != 1:
        return {}
    others = [other for other in columns if other is not one and other.distinct <= 20]
    merged = {}
    for value, level in levels.items():
        rows = one.cells == value
        first = rows.argmax()
        is_repeat = any((rows == (other.cells == other.cells[first])).all() for other in others)
        if is_repeat and level != plain[0] and rows.sum() >= _ROWS_FOR_EACH_COLUMN:
            merged[level] = plain[0]
    return merged if len(levels) - len(merged) > 1 else {}
