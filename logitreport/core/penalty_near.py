"""Firth's objective near its maximum on large data, at the cost of the plain likelihood.

Within any interval, a row's log odds move by a few of their standard errors. Where that is tiny,
the row's part of the penalty is as good as a straight line. The other rows, such as those of a
rare level, are kept, and their part is worked out in full.
"""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from logitreport.core.blocks import Block, Matrix, stacked
from logitreport.core.inverse import invert
from logitreport.core.newton import Point
from logitreport.core.objectives import Firth
from logitreport.sums.passes import Passes

# The variance of a row's log odds is how much its penalty bends, as a share of its likelihood. So
# a limit is off by less than a 4,000th of its distance from the estimate, and mostly by far less.
_SETTLED = 1e-3
_MOST_UNSETTLED = 0.02  # of the rows


def _unsettled(firth: Firth, inverse: Matrix, block: Block) -> tuple[list[Block], int]:
    """Those rows, and the number of blocks with too many."""
    layout = firth.likelihood.layout
    variances = layout.row_covariances(block.x, inverse, [(j, j) for j in range(layout.equations)])
    rows = np.flatnonzero(sum(variances.values()) > _SETTLED)
    if len(rows) > _MOST_UNSETTLED * len(block.y) + 100:
        return [], 1
    offset = None if block.offset is None else block.offset[rows]
    count, weight = block.count[rows], block.weight[rows]
    return [Block(block.x[rows], block.y[rows], count, weight, offset, None)], 0


@dataclass(frozen=True)
class PenaltyNear:
    firth: Firth
    top: np.ndarray
    unsettled: Block
    rest: Matrix  # the other rows' information at the top
    slope: np.ndarray  # of their part of the penalty there

    def _penalty(self, theta: np.ndarray) -> tuple[float, np.ndarray]:
        own = self.firth.expected.sums(theta, True, self.unsettled)[2]
        inverse, log_determinant = invert(self.rest + own)
        score = self.firth.penalty_score(theta, inverse, self.unsettled)
        return log_determinant / 2 + self.slope @ (theta - self.top), score + self.slope

    def __call__(self, theta: np.ndarray, second: bool) -> Passes[Point]:
        point = yield from self.firth.likelihood(theta, second)
        try:
            value, score = self._penalty(theta)
        except np.linalg.LinAlgError:
            return replace(point, value=-np.inf)
        return replace(point, value=point.value + value, score=point.score + score)

    def exactly(self, theta: np.ndarray) -> Passes[float]:
        point = yield from self.firth.expected(theta, True)
        return point.value + invert(point.information)[1] / 2


def penalty_near(firth: Firth, top: np.ndarray, inverse: Matrix) -> Passes[PenaltyNear | None]:
    """None if it would save too little."""
    blocks, crowded = yield partial(_unsettled, firth, inverse)
    if crowded:
        return None
    point, rows = (yield from firth.expected(top, True)), stacked(blocks)
    if firth.expected != firth.likelihood:
        inverse = invert(point.information)[0]
    rest = point.information + -1.0 * firth.expected.sums(top, True, rows)[2]
    slope = -point.score - firth.penalty_score(top, inverse, rows)  # at the top they add up to 0
    return PenaltyNear(firth, top, rows, rest, slope)
