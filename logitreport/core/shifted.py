"""Chances and their derivatives, totalled over the rows at several shifts of the log odds.

A shift multiplies every row's odds alike. So a row's odds, and their products in pairs, are worked
out once, and each shift adds only the row's divisor.
"""

from functools import cache, reduce

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander

from logitreport.core.blocks import Matrix, row_sums
from logitreport.core.families import Family, Multinomial
from logitreport.sums.passes import add

# Log odds and shifts below this size give no product that overflows.
MODERATE = 150
_CELLS, _FEWEST_ROWS = 2**21, 2_048

# By shift (down): each equation's chance; then for each of the family's `slopes`, its products with
# the columns of x, and last with a column of ones.
ShiftedSums = tuple[np.ndarray, np.ndarray]
# The logistic curve has no pole within π of the real line, so these give about ten digits.
_PANEL, _NODES = 4.0, 20


@cache
def _pairs(levels: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The two levels of each pair, and how each slope (down) is made of the pairs' products."""
    first, second = np.triu_indices(levels, 1)
    # d p[j] / d eta[k] is −p[j] p[k]; for k = j it is the sum of p[j] p[k] over the other levels.
    j, k = np.add(np.triu_indices(levels - 1), 1)[..., None]
    own, across = (first == j) | (second == j), (first == j) & (second == k)
    return first, second, np.where(j == k, own, -1.0 * across)


def _of_stretch(eta: np.ndarray, factors: np.ndarray, weight: np.ndarray, x: Matrix) -> ShiftedSums:
    """For all levels and pairs of levels, the base first, and still without the factors."""
    odds = np.empty((len(eta) + 1, len(weight)))
    odds[0] = 1
    np.exp(eta, out=odds[1:])
    pairs = odds[1:]
    if len(eta) > 1:
        pairs = np.concatenate([pairs, *(odds[j] * odds[j + 1 :] for j in range(1, len(eta)))])
    divisors = factors @ odds
    scaled = np.reciprocal(divisors, out=divisors) * weight
    chances = row_sums(scaled, odds.T)
    scaled *= divisors
    shifts, width = len(scaled), x.shape[1]
    if len(pairs) > width and isinstance(x, np.ndarray):  # the smaller product is the one to form
        columns = (scaled[:, None] * x.T).reshape(shifts * width, -1)
        sums = np.dot(columns, pairs.T).reshape(shifts, width, -1).mT
    else:
        sums = row_sums((scaled[:, None] * pairs).reshape(-1, len(weight)), x)
    ones = row_sums(scaled, pairs.T)[..., None]
    return chances, np.concatenate([sums.reshape(shifts, len(pairs), width), ones], axis=-1)


def _multinomial(eta: np.ndarray, shifts: np.ndarray, weight: np.ndarray, x: Matrix) -> ShiftedSums:
    levels, rows = len(eta) + 1, len(weight)
    factors = np.exp(np.vstack([np.zeros(shifts.shape[1]), shifts]).T)
    first, second, signs = _pairs(levels)
    size = max(_CELLS // (len(factors) * len(first)), _FEWEST_ROWS)
    parts = (slice(start, start + size) for start in range(0, rows, size))
    each = (
        _of_stretch(eta[:, part], factors, weight[part], x[part] if size < rows else x)
        for part in parts
    )
    chances, sums = reduce(add, each)
    sums *= (factors[:, first] * factors[:, second])[..., None]
    return (chances * factors)[:, 1:], signs @ sums


def shifted_sums(
    family: Family, eta: np.ndarray, shifts: np.ndarray, weight: np.ndarray, x: Matrix
) -> ShiftedSums:
    """Equations run down `eta` and `shifts`."""
    if isinstance(family, Multinomial):
        return _multinomial(eta, shifts, weight, x)
    cuts = (_multinomial(eta[j : j + 1], shifts[j : j + 1], weight, x) for j in range(len(eta)))
    chances, sums = (np.concatenate(each, axis=1) for each in zip(*cuts, strict=True))
    return chances, sums


def nodes_for(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A few shifts that stand for thousands, and for each of those (down) the weight of each."""
    place, within = np.divmod(points - points.min(), _PANEL)
    panels, panel_of = np.unique(place, return_inverse=True)
    unit = chebpts1(_NODES)
    own = chebvander(2 * within / _PANEL - 1, _NODES - 1) @ np.linalg.inv(
        chebvander(unit, _NODES - 1)
    )
    weights = np.zeros((len(points), len(panels), _NODES))
    weights[np.arange(len(points)), panel_of] = own
    nodes = points.min() + _PANEL * (panels[:, None] + (unit + 1) / 2)
    return nodes.ravel(), weights.reshape(len(points), -1)
