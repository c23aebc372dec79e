"""A survey's variance: how its units' scores differ within each stratum (Binder 1983)."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from logitreport.core.blocks import Block
from logitreport.core.distributions import Fixed
from logitreport.core.variance import Scorer, Uncertainty, cluster_scores, squared_scores, sums_by
from logitreport.sums.passes import Passes, total_of


@dataclass(frozen=True)
class Linearised:
    """The arrays describe the whole design. A unit with no row in the model has a score of 0."""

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
        return squared_scores(scores, block, self._scale[strata]), totals

    def _sums(self, scorer: Scorer) -> Passes[tuple[np.ndarray, np.ndarray]]:
        """The scaled squares of the units' scores, and each stratum's total score."""
        if self.cluster_keys is None or self.cluster_strata is None:
            return (yield from total_of(partial(self._of_individuals, scorer)))
        bins = (yield from total_of(partial(cluster_scores, scorer))).bins()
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
