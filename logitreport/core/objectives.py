"""What the solver maximises: a log-likelihood, and penalties that wrap it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from logitreport.core.blocks import Block, Matrix
from logitreport.core.compact import diagonal_matrix
from logitreport.core.expected import ExpectedCumulative
from logitreport.core.families import Cumulative, Derivatives, Likelihood, Multinomial
from logitreport.core.inverse import invert
from logitreport.core.layout import Layout, pairs_of, trace_of_product
from logitreport.core.newton import Objective, Point
from logitreport.core.products import row_sums
from logitreport.core.variance import Scores
from logitreport.sums.parts import Part
from logitreport.sums.passes import Batched, Passes

_MOST_BATCHED = 8  # equations; more make a wide enough product by themselves

_Sums = tuple[float, np.ndarray, Matrix, float]  # as a Point has them


def _own_weight(block: Block) -> np.ndarray:
    return block.weight


@dataclass(frozen=True)
class LogLikelihood:
    family: Likelihood
    layout: Layout
    weigh: Callable[[Part], np.ndarray] = _own_weight  # cross-validation gives a fold no weight

    def log_odds(self, theta: np.ndarray, block: Block) -> np.ndarray:
        return self.layout.log_odds(block.x, theta, block.offset)

    def derivatives(self, theta: np.ndarray, second: bool, block: Block) -> Derivatives:
        return self.family.derivatives(self.log_odds(theta, block), block.y, second)

    def scores(self, theta: np.ndarray, second: bool, block: Block) -> Scores:
        return Scores(self.layout, block.x, self.derivatives(theta, second, block))

    def sums(self, theta: np.ndarray, second: bool, block: Block) -> _Sums:
        weight = self.weigh(block)
        with np.errstate(all="ignore"):  # the solver halves a step that gives no number
            rows = self.derivatives(theta, second, block)
            return (
                float(rows.log_likelihood @ weight),
                self.layout.score(block.x, rows.score, weight),
                self.layout.information(block.x, rows.information, weight) if second else None,
                weight.sum(),
            )

    def _sums_at_each(self, thetas: list[np.ndarray], block: Block) -> list[_Sums]:
        """With no information. The rows are then read twice, and not twice for each theta."""
        if len(thetas) == 1 or not isinstance(block.x, np.ndarray):
            return [self.sums(theta, False, block) for theta in thetas]
        weight, slopes, values = self.weigh(block), np.array(thetas)[:, self.layout.slots], []
        by_row = np.dot(np.concatenate(slopes), block.x.T)
        with np.errstate(all="ignore"):
            for eta in by_row.reshape(len(thetas), -1, len(weight)):
                if block.offset is not None:
                    eta += block.offset
                found = self.family.derivatives(eta, block.y, False)
                values.append(float(found.log_likelihood @ weight))
                np.multiply(found.score, weight, out=eta)  # the scores take the log odds' place
            scores = self.layout.gather(row_sums(by_row, block.x).reshape(slopes.shape))
        individuals = weight.sum()
        return [(*one, None, individuals) for one in zip(values, scores, strict=True)]

    def __call__(self, theta: np.ndarray, second: bool) -> Passes[Point]:
        if not second and self.layout.equations <= _MOST_BATCHED and not self.layout.shared:
            return Point(*(yield Batched(self._sums_at_each, theta)))
        return Point(*(yield partial(self.sums, theta, second)))


@dataclass(frozen=True)
class Firth:
    """The log-likelihood plus half the log determinant of the information (Firth 1993)."""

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
            return replace(point, value=-np.inf)
        try:
            inverse, log_determinant = invert(point.information)
        except np.linalg.LinAlgError:
            return Point(-np.inf, point.score, point.information)
        score = point.score + (yield partial(self.penalty_score, theta, inverse))
        information = (yield partial(self.curvature, theta, inverse)) if second else None
        return Point(point.value + log_determinant / 2, score, information, point.individuals)


@dataclass(frozen=True)
class Ridge:
    """A pull toward `centre`, which gives a sample a finite maximum to start from."""

    objective: Objective
    centre: np.ndarray
    strength: np.ndarray

    def __call__(self, theta: np.ndarray, second: bool) -> Passes[Point]:
        point = yield from self.objective(theta, True)
        pull = self.strength * (theta - self.centre)
        return Point(
            point.value - pull @ (theta - self.centre) / 2,
            point.score - pull,
            point.information + diagonal_matrix(self.strength),
        )
