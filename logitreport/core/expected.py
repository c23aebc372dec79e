"""The expected information of an ordinal model, which Firth's penalty is made of.

For the other families it is the observed information.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from logitreport.core.families import Cumulative, Derivatives
from logitreport.core.layout import RowMatrices


def _times(matrices: RowMatrices, vectors: np.ndarray) -> np.ndarray:
    product = np.zeros_like(vectors)
    for (j, k), entry in matrices.items():
        product[j] += entry * vectors[k]
        if j != k:
            product[k] += entry * vectors[j]
    return product


@dataclass(frozen=True)
class ExpectedCumulative(Cumulative):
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
