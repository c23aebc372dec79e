"""Two numbers of which one follows from the other, such as an age and a column of its square."""

from functools import partial

import numpy as np

from logitreport.design.cases import Cases
from logitreport.design.sample import Sample

_ROWS, _FEWEST_ROWS = 2_000, 30
_MOST_NUMBERS = 100
_FOLLOWS = 0.9  # two normal numbers reach this only at a correlation of 0.996
_BENDS = 0.75


def _rows(names: list[str], cases: Cases) -> list[np.ndarray]:
    """A list, so that the total holds every block's."""
    return [np.column_stack([cases.frame.cells[name] for name in names])]


def _following(rows: np.ndarray) -> np.ndarray:
    """How nearly each column (across) is a function of each (down): Chatterjee's (2021) ξ."""
    size, ordered = len(rows), np.sort(rows, axis=0)
    pairs = list(zip(ordered.T, rows.T, strict=True))
    ranks = np.column_stack([np.searchsorted(*pair, side="right") for pair in pairs])
    above = size - np.column_stack([np.searchsorted(*pair) for pair in pairs])
    spread = np.maximum(2 * (above * (size - above)).sum(axis=0), 1)
    orders = np.argsort(rows, axis=0, kind="stable").T
    jumps = np.array([np.abs(np.diff(ranks[order], axis=0)).sum(axis=0) for order in orders])
    return np.where(ordered[0] < ordered[-1], 1 - size * jumps / spread, 0)


def _distinct(rows: np.ndarray) -> np.ndarray:
    """Shuffled too, so that neither repeats nor the file's order look like a rule."""
    return np.random.default_rng(0).permutation(np.unique(rows, axis=0))


def _are_twins(pair: np.ndarray) -> bool:
    """By distinct pairs, since any two numbers that describe sites would pass on repeats alone."""
    pair = _distinct(pair)
    if len(pair) < _FEWEST_ROWS or abs(np.corrcoef(pair.T)[0, 1]) > 1 - 1e-9:
        return False
    for one, other in (pair.T, pair.T[::-1]):
        # Noise about a straight line is for the check of shared links.
        left = other - np.polynomial.Polynomial.fit(one, other, 1)(one)
        if _following(np.column_stack([one, left]))[0, 1] > _BENDS:
            return True
    return False


def twin_numbers(sample: Sample) -> list[tuple[str, str]]:
    """But for those on a straight line, which are aliased."""
    apart = {*sample.cells.groupings, *sample.rules.needs.spared}
    names = [name for name, one in sample.predictors.items() if one.terms and name not in apart]
    if not 2 <= len(names) <= _MOST_NUMBERS:
        return []
    few = sample.cases
    if sample.census.rows_used > _ROWS:
        few = few.flat_map(partial(Cases.thinned, share=_ROWS / sample.census.rows_used))
    rows = np.vstack(few.total(partial(_rows, names)) or [np.zeros((0, len(names)))])
    rows = _distinct(rows[np.isfinite(rows).all(axis=1)])[:_ROWS]
    if len(rows) < _FEWEST_ROWS:
        return []
    following = _following(rows)
    found = np.argwhere(np.triu(np.maximum(following, following.T) > _FOLLOWS, 1))
    return [(names[one], names[other]) for one, other in found if _are_twins(rows[:, [one, other]])]
