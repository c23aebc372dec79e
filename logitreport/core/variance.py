"""From each individual's score to a covariance. Nothing here knows the model."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np
from scipy import sparse

from logitreport.core.blocks import Block, Matrix, dense
from logitreport.core.distributions import Fixed, Freedom
from logitreport.core.families import Derivatives
from logitreport.core.inverse import invert
from logitreport.core.layout import Layout, pairs_of
from logitreport.sums.passes import Passes, total_of, without_passes
from logitreport.sums.tally import Tally


class Scores(NamedTuple):
    layout: Layout
    x: Matrix
    derivatives: Derivatives


# Takes whether the information is needed, and a block.
Scorer = Callable[[bool, Block], Scores]


class Uncertainty(NamedTuple):
    covariance: np.ndarray
    freedom: Freedom


class Variance(Protocol):
    @property
    def units(self) -> float:
        """How many independent pieces the covariance is estimated from."""

    def uncertainty(self, scorer: Scorer, bread: np.ndarray) -> Passes[Uncertainty]:
        """`bread` is the inverse of the information."""


def _by_group(groups: np.ndarray, weight: np.ndarray, x: Matrix) -> np.ndarray:
    if isinstance(x, np.ndarray):  # stored by column, which a sparse product would first undo
        return np.transpose([np.bincount(groups, weight * column) for column in x.T])
    return dense(sparse.csr_array((weight, (groups, np.arange(len(groups))))) @ x)


def sums_by(keys: np.ndarray, scores: Scores, weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct keys, and the total score of each (across)."""
    distinct, member_of = np.unique(keys, return_inverse=True)
    sums = [_by_group(member_of, row * weight, scores.x) for row in scores.derivatives.score]
    return distinct, scores.layout.gather(np.stack(sums, axis=1)).T


def _squared_scores(scores: Scores, block: Block, scale: np.ndarray | float = 1.0) -> np.ndarray:
    score = scores.derivatives.score
    squares = {(j, k): score[j] * score[k] for j, k in pairs_of(len(score))}
    return scores.layout.information(scores.x, squares, scale * block.weight**2 / block.count)


def _cluster_scores(scorer: Scorer, block: Block) -> Tally:
    """A cluster may span blocks, so its scores are summed before they are squared."""
    assert block.cluster is not None
    return Tally.of(*sums_by(block.cluster, scorer(False, block), block.weight))


@dataclass(frozen=True)
class ModelBased:
    units: float = np.inf

    def uncertainty(self, scorer: Scorer, bread: np.ndarray) -> Passes[Uncertainty]:
        return without_passes(Uncertainty)(bread, Fixed())


@dataclass(frozen=True)
class Robust:
    units: float  # individuals

    def uncertainty(self, scorer: Scorer, bread: np.ndarray) -> Passes[Uncertainty]:
        squares = yield lambda block: _squared_scores(scorer(False, block), block)
        meat = squares * self.units / (self.units - 1)
        return Uncertainty(bread @ meat @ bread, Fixed())


@dataclass(frozen=True)
class Clustered:
    """The textbook sandwich, times G/(G−1), with t on G−1."""

    units: float

    def uncertainty(self, scorer: Scorer, bread: np.ndarray) -> Passes[Uncertainty]:
        scores = (yield from total_of(partial(_cluster_scores, scorer))).bins().sums
        meat = scores @ scores.T * self.units / (self.units - 1)
        return Uncertainty(bread @ meat @ bread, Fixed(self.units - 1))


@dataclass(frozen=True)
class Linearised:
    """A survey's: how its units' scores differ within each stratum (Binder 1983).

    The arrays describe the whole design. A unit with no row in the model has a score of 0.
    """

    stratum_units: np.ndarray
    sampled: np.ndarray  # each stratum's share of its population
    cluster_keys: np.ndarray | None  # None if each individual is a unit
    cluster_strata: np.ndarray | None
    units: float  # those that hold rows of the model
    df: float

    @property
    def _scale(self) -> np.ndarray:
        return (1 - self.sampled) * self.stratum_units / np.maximum(self.stratum_units - 1, 1)

    def _of_individuals(self, scorer: Scorer, block: Block) -> tuple[np.ndarray, np.ndarray]:
        scores = scorer(False, block)
        strata = np.zeros(len(block.y), dtype=int) if block.stratum is None else block.stratum
        held, sums = sums_by(strata, scores, block.weight)
        totals = np.zeros((len(self.sampled), len(sums)))
        totals[held] = sums.T
        return _squared_scores(scores, block, self._scale[strata]), totals

    def _sums(self, scorer: Scorer) -> Passes[tuple[np.ndarray, np.ndarray]]:
        """The scaled squares of the units' scores, and each stratum's total score."""
        if self.cluster_keys is None or self.cluster_strata is None:
            return (yield from total_of(partial(self._of_individuals, scorer)))
        bins = (yield from total_of(partial(_cluster_scores, scorer))).bins()
        strata = self.cluster_strata[np.searchsorted(self.cluster_keys, bins.keys)]
        totals = np.zeros((len(self.sampled), len(bins.sums)))
        np.add.at(totals, strata, bins.sums.T)
        return (bins.sums * self._scale[strata]) @ bins.sums.T, totals

    def uncertainty(self, scorer: Scorer, bread: np.ndarray) -> Passes[Uncertainty]:
        squares, totals = yield from self._sums(scorer)
        units = self.stratum_units[:, None]
        # A stratum with one unit has no mean of its own, so it is centred on the grand mean.
        centres = np.where(
            units > 1, totals / np.maximum(units, 1), totals.sum(axis=0) / units.sum()
        )
        shift = (centres.T * self._scale) @ (totals - units * centres / 2)
        meat = squares - shift - shift.T
        return Uncertainty(bread @ meat @ bread, Fixed(self.df))


class Estimated(NamedTuple):
    theta: np.ndarray
    covariance: np.ndarray
    freedom: Freedom


def score_and_information(scorer: Scorer, block: Block) -> tuple[np.ndarray, Matrix]:
    layout, x, found = scorer(True, block)
    score = layout.score(x, found.score, block.weight)
    return score, layout.information(x, found.information, block.weight)


def one_step(scorer: Scorer, variance: Variance) -> Passes[Estimated]:
    """Newton's, from a smaller model's fit. Wald's test of this step is the score test."""
    score, information = yield partial(score_and_information, scorer)
    bread = invert(information)[0]
    return Estimated(bread @ score, *(yield from variance.uncertainty(scorer, bread)))


def _relative(covariance: np.ndarray, to: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Directions D and ratios r such that `to` is D Dᵀ and the covariance is D diag(r) Dᵀ."""
    root = np.linalg.cholesky(to)
    ratios, axes = np.linalg.eigh(np.linalg.solve(root, np.linalg.solve(root, covariance).T))
    return root @ axes, ratios


def floored(covariance: np.ndarray, floor: np.ndarray, below: float) -> np.ndarray:
    """The covariance, raised to the floor wherever it is `below` that share of the floor."""
    directions, ratios = _relative(covariance, floor)
    return (directions * np.where(ratios < below, 1, ratios)) @ directions.T


def singular_root(covariance: np.ndarray, model_based: np.ndarray) -> np.ndarray:
    directions, ratios = _relative(covariance, model_based)
    return directions * np.sqrt(np.maximum(ratios, 0))
