"""Many rows of one number, as a small table that has the same likelihood to about nine digits.

The number is cut into thin slices. Those of a slice who share an outcome become two points, with
their mean and variance, so the error is of the third order in a slice's width.
"""

from functools import partial

import numpy as np

from logitreport.core.blocks import Block, dense
from logitreport.estimators.rows import Rows
from logitreport.sums.passes import Passes, total_of
from logitreport.sums.tally import Extent

_SLICES = 1_024
# The most by which the log odds may change across a slice.
_THIN = 0.02


def _cells(column: int, rows: Rows) -> np.ndarray:
    is_dense = isinstance(rows.design, np.ndarray)
    return rows.design[:, column] if is_dense else dense(rows.design[:, [column]])[:, 0]


def _ends(column: int, rows: Rows) -> Extent:
    return Extent.of(_cells(column, rows))


def _moments(column: int, low: float, width: float, outcomes: int, rows: Rows) -> np.ndarray:
    within = (_cells(column, rows) - low) / width
    place = within.astype(np.intp)
    within -= place
    place *= outcomes
    place += rows.y
    first = rows.count * within
    each = (rows.count, first, first * within)
    return np.array([np.bincount(place, one, (_SLICES + 1) * outcomes) for one in each])


def condensed(column: int, outcomes: int) -> Passes[tuple[Block, float] | None]:
    """The design's column beside an intercept, and the steepest slope for which it will serve."""
    ends = yield from total_of(partial(_ends, column))
    if not (width := float(ends.high - ends.low) / _SLICES):
        return None
    sums = yield from total_of(partial(_moments, column, float(ends.low), width, outcomes))
    filled = np.flatnonzero(sums[0])
    (place, y), (count, first, second) = np.divmod(filled, outcomes), sums[:, filled]
    mean = first / count
    sd = np.sqrt(np.maximum(second / count - mean**2, 0))
    x = ends.low + width * (place + mean + [[-1], [1]] * sd).ravel()
    block = Block.counted(np.array([np.ones(len(x)), x]).T, np.tile(y, 2), np.tile(count / 2, 2))
    return block, _THIN / width
