"""The bias-reduced sandwich and its degrees of freedom (Bell and McCaffrey 2002).

All is worked in coordinates where the whole information is the identity. A cluster's own
information K is then its leverage, and the fit has shrunk its score by (I − K)^½.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import sparse

from logitreport.core.blocks import Block, dense
from logitreport.core.distributions import hotelling_tail
from logitreport.core.layout import trace_of_product
from logitreport.core.variance import Scorer, Uncertainty, sums_by
from logitreport.sums.passes import Passes, total_of
from logitreport.sums.tally import Tally

# Past these, only the clusters with the most leverage get a matrix of their own.
_MOST_CLUSTERS, _MOST_CELLS = 1_000, 8_000_000
_SLIGHT_LEVERAGE = 0.01
# One cluster alone fixes such a direction, so the scores say nothing of its variance.
_WHOLE = 1 - 1e-7


def _scores_and_leverage(scorer: Scorer, bread: np.ndarray, block: Block) -> Tally:
    assert block.cluster is not None
    scores = scorer(True, block)
    weights = scores.derivatives.information
    leverage = trace_of_product(scores.layout.row_covariances(scores.x, bread, weights), weights)
    keys, sums = sums_by(block.cluster, scores, block.weight)
    totals = np.bincount(np.searchsorted(keys, block.cluster), leverage * block.weight)
    return Tally.of(keys, np.vstack([sums, totals]))


def _informations(scorer: Scorer, keys: np.ndarray, block: Block) -> np.ndarray:
    """Of each cluster in `keys`."""
    layout, x, derivatives = scorer(True, block)
    clusters = np.asarray(block.cluster, dtype=np.uint64)
    rows = np.flatnonzero(np.isin(clusters, keys))
    total = np.zeros((len(keys), layout.size, layout.size))
    if not len(rows):
        return total
    rows = rows[np.argsort(clusters[rows], kind="stable")]
    starts = np.append(np.searchsorted(clusters[rows], keys), len(rows))
    x, places = np.ascontiguousarray(dense(x[rows])), np.arange(len(rows))
    for (j, k), weight in derivatives.information.items():
        weighted = (weight * block.weight)[rows] * x.T
        by_column = [sparse.csr_array((column, places, starts)) @ x for column in weighted]
        products = np.stack(by_column, axis=1)
        for down, across in {(j, k), (k, j)}:
            total[:, layout.slots[down][:, None], layout.slots[across]] += products
    return total


@dataclass(frozen=True)
class Leverages:
    """Satterthwaite's degrees of freedom, and for joint tests Tipton and Pustejovsky's (2015)."""

    whiten: np.ndarray  # takes a gradient to the working coordinates
    own: np.ndarray  # each cluster's K
    shared: np.ndarray  # K (I − K)^−½, through which clusters' residuals are related
    rest: np.ndarray  # the sum of K over the other clusters, which count as so many equal ones:
    others: float

    def _of(self, gradients: np.ndarray) -> np.ndarray:
        questions, size, width = gradients.shape
        expected = gradients @ (self.own.sum(axis=0) + self.rest) @ gradients.mT
        sizes, axes = np.linalg.eigh(expected)
        is_known = sizes[:, 0] > 1e-9 * (gradients**2).sum(axis=-1).min(axis=-1)
        unit = (axes / np.sqrt(np.where(is_known[:, None], sizes, 1))[:, None]).mT @ gradients

        def times(matrices: np.ndarray) -> np.ndarray:
            products = unit.reshape(-1, width) @ matrices
            return products.reshape(len(matrices), questions, size, width)

        def variance(parts: np.ndarray) -> np.ndarray:
            traces = np.trace(parts, axis1=-2, axis2=-1)
            return ((parts**2).sum(axis=(-2, -1)) + traces**2).sum(axis=0)

        total = variance(times(self.own) @ unit.mT)
        total += variance(times(self.rest[None]) @ unit.mT) / self.others
        if (size * width) ** 2 <= _MOST_CELLS:  # else the small terms between clusters are left out
            shared = times(self.shared)
            flat = shared.reshape(len(shared), questions, size * width).swapaxes(0, 1)
            pairs = (flat.mT @ flat).reshape(questions, size, width, size, width)
            total += (pairs * (pairs + pairs.swapaxes(1, 3))).sum(axis=(1, 2, 3, 4))
            total -= variance(shared @ shared.mT)
        return np.where(is_known, size * (size + 1) / np.maximum(total, 1e-300), np.nan)

    def of(self, gradients: np.ndarray) -> np.ndarray:
        working = np.nan_to_num(gradients @ self.whiten)
        cells = working[0].size * (working[0].size + len(self.own))
        batches = np.array_split(working, min(len(working), len(working) * cells // 2**21 + 1))
        return np.concatenate([self._of(batch) for batch in batches])

    def tail(self, chi_square: float, gradients: np.ndarray) -> float:
        return hotelling_tail(chi_square, len(gradients), self.of(gradients[None])[0])

    def by_column(self, root: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        # The columns follow the directions in which few clusters hold the information.
        undo = np.linalg.pinv(np.linalg.solve(self.whiten, root), rcond=1e-6)
        crowding = (self.own @ self.own).sum(axis=0) + self.rest @ self.rest / self.others
        turn = np.linalg.eigh(undo @ crowding @ undo.T)[1]
        gradients = np.linalg.solve(self.whiten.T, undo.T @ turn).T
        return root @ turn, np.nan_to_num(self.of(gradients[:, None]), nan=1.0)


def _heaviest(leverage: np.ndarray, size: int) -> np.ndarray:
    most = max(min(_MOST_CLUSTERS, _MOST_CELLS // size**2), 1)
    if len(leverage) > most:
        most = int(np.clip(np.count_nonzero(leverage > _SLIGHT_LEVERAGE), 1, most))
    return np.sort(np.argsort(-leverage.round(9), kind="stable")[:most])


@dataclass(frozen=True)
class BiasReduced:
    units: float

    def uncertainty(self, scorer: Scorer, bread: np.ndarray) -> Passes[Uncertainty]:
        whiten, size = np.linalg.cholesky(bread), len(bread)
        bins = (yield from total_of(partial(_scores_and_leverage, scorer, bread))).bins()
        scores, leverage = bins.sums[:-1].T @ whiten, bins.sums[-1]
        heavy = _heaviest(leverage, size)
        own = whiten.T @ (yield from total_of(partial(_informations, scorer, bins.keys[heavy])))
        own = own @ whiten
        shares, axes = np.linalg.eigh(own)
        stretch = (shares < _WHOLE) / np.sqrt(1 - np.minimum(shares, _WHOLE))

        def scaled(by: np.ndarray) -> np.ndarray:
            return (axes * by[:, None]) @ axes.mT

        # A cluster without a matrix is taken to have the same leverage in every direction.
        restored = scores / np.sqrt(1 - np.minimum(leverage / size, _WHOLE))[:, None]
        restored[heavy] = (scaled(stretch) @ scores[heavy, :, None])[..., 0]
        light = np.delete(leverage, heavy)
        freedom = Leverages(
            whiten,
            own=scaled(shares * (shares < _WHOLE)),
            shared=scaled(shares * stretch),
            rest=(np.eye(size) - own.sum(axis=0)) * bool(len(light)),
            others=light.sum() ** 2 / (light @ light) if light.any() else 1.0,
        )
        return Uncertainty(whiten @ (restored.T @ restored) @ whiten.T, freedom)
