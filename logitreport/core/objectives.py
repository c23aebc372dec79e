"""What the solver maximises: a log-likelihood, and a ridge that wraps it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

import numpy as np

from logitreport.core.blocks import Block, row_sums
from logitreport.core.compact import diagonal_matrix
from logitreport.core.families import Derivatives, Likelihood
from logitreport.core.layout import Layout
from logitreport.core.newton import Objective, Point
from logitreport.core.variance import Scores
from logitreport.sums.parts import Part
from logitreport.sums.passes import Batched, Passes, total_of

_MOST_BATCHED = 8  # equations; more make a wide enough product by themselves

Weigh = Callable[[Part], np.ndarray]


@dataclass(frozen=True)
class LogLikelihood:
    family: Likelihood
    layout: Layout
    weigh: Weigh = attrgetter("weight")  # cross-validation gives a fold no weight

    def log_odds(self, theta: np.ndarray, block: Block) -> np.ndarray:
        return self.layout.log_odds(block.x, theta, block.offset)

    def derivatives(self, theta: np.ndarray, second: bool, block: Block) -> Derivatives:
        return self.family.derivatives(self.log_odds(theta, block), block.y, second)

    def scores(self, theta: np.ndarray, second: bool, block: Block) -> Scores:
        return Scores(self.layout, block.x, self.derivatives(theta, second, block))

    def sums(self, theta: np.ndarray, second: bool, block: Block) -> Point:
        weight = self.weigh(block)
        with np.errstate(all="ignore"):  # the solver halves a step that gives no number
            rows = self.derivatives(theta, second, block)
            return Point(
                float(rows.log_likelihood @ weight),
                self.layout.score(block.x, rows.score, weight),
                self.layout.information(block.x, rows.information, weight) if second else None,
                weight.sum(),
            )

    def _sums_at_each(self, thetas: list[np.ndarray], block: Block) -> list[Point]:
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
        return [Point(v, score, None, individuals) for v, score in zip(values, scores, strict=True)]

    def __call__(self, theta: np.ndarray, second: bool) -> Passes[Point]:
        if not second and self.layout.equations <= _MOST_BATCHED and not self.layout.shared:
            return total_of(Batched(self._sums_at_each, theta))
        return total_of(partial(self.sums, theta, second))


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
