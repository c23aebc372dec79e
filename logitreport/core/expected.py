"""The expected information of an ordinal model, which Firth's penalty is made of.

For the other families it is the observed information. Here each is averaged over the outcomes that
a row could have had, from derivatives that stay exact in the tails.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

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
    def _each_outcome(self, eta: np.ndarray) -> Iterator[tuple[np.ndarray, Derivatives]]:
        for level in range(self.levels):
            found = super().derivatives(eta, np.full(eta.shape[1], level), True)
            yield np.exp(found.log_likelihood), found

    def derivatives(self, eta: np.ndarray, y: np.ndarray, second: bool) -> Derivatives:
        information: RowMatrices = {}
        for chance, found in self._each_outcome(eta) if second else ():
            for pair, entry in found.information.items():
                information[pair] = information.get(pair, 0.0) + chance * entry
        return super().derivatives(eta, y, False)._replace(information=information)

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """An outcome involves only the cuts on either side of it."""
        cuts = range(self.levels - 1)
        return [(j, k) for j in cuts for k in cuts[j : j + 2]]

    def penalty_slopes(self, eta: np.ndarray, covariances: RowMatrices) -> np.ndarray:
        """d tr(HW)/2 / d eta, with H a row's covariances and W the mean of score scoreᵀ."""
        slopes = np.zeros_like(eta)
        for chance, (_, score, information) in self._each_outcome(eta):
            moved = _times(covariances, score)
            slopes += chance * (
                score * (score * moved).sum(axis=0) / 2 - _times(information, moved)
            )
        return slopes
