"""Firth's (1993) penalty: half the log determinant of the expected information."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from scipy.special import expit

from logitreport.core.blocks import Block, Matrix, stacked
from logitreport.core.families import Cumulative, Derivatives, Multinomial
from logitreport.core.inverse import invert
from logitreport.core.layout import RowMatrices, pairs_of, trace_of_product
from logitreport.core.newton import Point
from logitreport.core.objectives import LogLikelihood
from logitreport.sums.passes import Passes

# The variance of a row's log odds is how much its penalty bends, as a share of its likelihood. So
# a limit is off by less than a 4,000th of its distance from the estimate, and mostly by far less.
_SETTLED = 1e-3
_MOST_UNSETTLED = 0.02  # of the rows


def _times(matrices: RowMatrices, vectors: np.ndarray) -> np.ndarray:
    product = np.zeros_like(vectors)
    for (j, k), entry in matrices.items():
        product[j] += entry * vectors[k]
        if j != k:
            product[k] += entry * vectors[j]
    return product


@dataclass(frozen=True)
class ExpectedCumulative(Cumulative):
    """With the expected information, which for the other families is the observed one."""

    def _information(self, eta: np.ndarray) -> RowMatrices:
        """An outcome that crossed cuts rule out adds nothing."""
        cuts = np.pad(self.sign * eta, ((1, 1), (0, 0)), constant_values=(-np.inf, np.inf))
        # As in the likelihood, each chance is a product, so that nothing cancels in the tails.
        under, over = expit(cuts), expit(-cuts)
        each = under[1:] * over[:-1] * -np.expm1(cuts[:-1] - cuts[1:])
        rarity = np.divide(1, each, out=np.zeros_like(each), where=each > 1e-300)
        slopes = (under * over)[1:-1]
        return {
            (j, k): slopes[j] * slopes[k] * (rarity[j] + rarity[j + 1] if j == k else -rarity[k])
            for j, k in self.pairs
        }

    def derivatives(self, eta: np.ndarray, y: np.ndarray, second: bool) -> Derivatives:
        found = super().derivatives(eta, y, False)
        return found._replace(information=self._information(eta)) if second else found

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """An outcome involves only the cuts on either side of it."""
        cuts = range(self.levels - 1)
        return [(j, k) for j in cuts for k in cuts[j : j + 2]]

    def penalty_slopes(self, eta: np.ndarray, covariances: RowMatrices) -> np.ndarray:
        """d tr(HW)/2 / d eta, with H a row's covariances and W the mean of score scoreᵀ."""
        slopes = np.zeros_like(eta)
        for level in range(self.levels):
            own, score, information = super().derivatives(eta, np.full(eta.shape[1], level), True)
            moved = _times(covariances, score)
            change = score * (score * moved).sum(axis=0) / 2 - _times(information, moved)
            slopes += np.exp(own) * change
        return slopes


@dataclass(frozen=True)
class Firth:
    """The penalised log-likelihood."""

    likelihood: LogLikelihood

    @cached_property
    def expected(self) -> LogLikelihood:
        """The same likelihood, with the information that the penalty is made of."""
        family = self.likelihood.family
        if isinstance(family, Cumulative):
            family = ExpectedCumulative(family.levels, family.sign)
        return replace(self.likelihood, family=family)

    def curvature(self, theta: np.ndarray, inverse: Matrix, block: Block) -> Matrix:
        """The penalty acts much as more individuals would, in each row by its leverage.

        This is the information with them, which is exact where each group has its own chances.
        """
        layout = self.likelihood.layout
        own = self.expected.derivatives(theta, True, block).information
        leverage = trace_of_product(layout.row_covariances(block.x, inverse, own), own)
        added = leverage * (layout.equations + 1) / (2 * layout.equations)
        return layout.information(block.x, own, self.likelihood.weigh(block) * (1 + added))

    def penalty_score(self, theta: np.ndarray, inverse: Matrix, block: Block) -> np.ndarray:
        family, layout = self.expected.family, self.likelihood.layout
        eta, weight = self.likelihood.log_odds(theta, block), self.likelihood.weigh(block)
        if isinstance(family, ExpectedCumulative):
            covariances = layout.row_covariances(block.x, inverse, family.pairs)
            return layout.score(block.x, family.penalty_slopes(eta, covariances), weight)
        assert isinstance(family, Multinomial)
        p = family.means(eta)
        covariances = layout.row_covariances(block.x, inverse, pairs_of(len(p)))
        # With H a row's covariances and W = diag(p) − ppᵀ, this is d tr(HW)/2 / d eta.
        pull = np.zeros_like(p)
        for (j, k), covariance in covariances.items():
            pull[j] += covariance * ((j == k) / 2 - p[k])
            if j != k:
                pull[k] -= covariance * p[j]
        score = p * (pull - (p * pull).sum(axis=0))
        return layout.score(block.x, score, weight)

    def __call__(self, theta: np.ndarray, second: bool) -> Passes[Point]:
        point = yield from self.expected(theta, True)
        if not np.isfinite(point.value):  # the cuts have crossed
            return point._replace(value=-np.inf)
        try:
            inverse, log_determinant = invert(point.information)
        except np.linalg.LinAlgError:
            return Point(-np.inf, point.score, point.information)
        score = point.score + (yield partial(self.penalty_score, theta, inverse))
        information = (yield partial(self.curvature, theta, inverse)) if second else None
        return Point(point.value + log_determinant / 2, score, information, point.individuals)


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
    """Firth's objective near its maximum on large data, at the cost of the plain likelihood.

    Within any interval, a row's log odds move by a few of their standard errors. Where that is
    tiny, the row's part of the penalty is as good as a straight line. The other rows, such as
    those of a rare level, are kept, and their part is worked out in full.
    """

    firth: Firth
    top: np.ndarray
    unsettled: Block
    rest: Matrix  # the other rows' information at the top
    slope: np.ndarray  # of their part of the penalty there

    def _penalty(self, theta: np.ndarray) -> tuple[float, np.ndarray]:
        own = self.firth.expected.sums(theta, True, self.unsettled).information
        inverse, log_determinant = invert(self.rest + own)
        score = self.firth.penalty_score(theta, inverse, self.unsettled)
        return log_determinant / 2 + self.slope @ (theta - self.top), score + self.slope

    def __call__(self, theta: np.ndarray, second: bool) -> Passes[Point]:
        point = yield from self.firth.likelihood(theta, second)
        try:
            value, score = self._penalty(theta)
        except np.linalg.LinAlgError:
            return point._replace(value=-np.inf)
        return point._replace(value=point.value + value, score=point.score + score)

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
    rest = point.information + -1.0 * firth.expected.sums(top, True, rows).information
    slope = -point.score - firth.penalty_score(top, inverse, rows)  # at the top they add up to 0
    return PenaltyNear(firth, top, rows, rest, slope)
