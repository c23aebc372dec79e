"""Sums of products over many rows, in the shapes that BLAS is quick at.

numpy's `@` keeps Python's lock while it fills a small answer, however long the sum, so threads
would take turns. And BLAS copies a long, thin matrix before it starts, but not a short stretch.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

_STRETCH = 512  # rows
_SMALL_ANSWER = 1_200  # cells: the most for which OpenBLAS makes no copy
_WIDEST, _BAND = 100, 8  # columns


def _stretches(matrix: np.ndarray, count: int) -> np.ndarray:
    return matrix[:, : count * _STRETCH].reshape(len(matrix), count, _STRETCH).swapaxes(0, 1)


def row_sums(left: np.ndarray, x: np.ndarray | sparse.csr_array) -> np.ndarray:
    """left @ x. The rows of the data run across `left` and down `x`."""
    if not isinstance(x, np.ndarray):
        found = left @ x
        return np.asarray(found.toarray() if sparse.issparse(found) else found)
    if left.ndim == 1 or len(left) < 2 or not is_long_and_thin(x):
        return np.asarray(np.dot(left, x))
    count, width = len(x) // _STRETCH, x.shape[1]
    done, at_once, right = count * _STRETCH, _SMALL_ANSWER // width, _stretches(x.T, count).mT
    total = left[:, done:] @ x[done:]
    for start in range(0, len(left), at_once):
        some = slice(start, start + at_once)
        total[some] += (_stretches(left[some], count) @ right).sum(axis=0)
    return np.asarray(total)


def is_long_and_thin(x: np.ndarray) -> bool:
    return len(x) >= 4 * _STRETCH and 1 < x.shape[1] <= _WIDEST


def thin_gram(x: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """xᵀ diag(weight) x, from a few columns at a time and those before them."""
    lower = np.zeros((x.shape[1], x.shape[1]))
    for start in range(0, len(lower), _BAND):
        stop = start + _BAND
        lower[start:stop, :stop] = row_sums(x.T[start:stop] * weight, x[:, :stop])
    return np.tril(lower) + np.tril(lower, -1).T


def many_grams(x: np.ndarray, weights: Sequence[np.ndarray], by: np.ndarray) -> np.ndarray:
    """xᵀ diag(weight · by) x for each weight. Each pair of columns is multiplied only once."""
    down, across = np.triu_indices(x.shape[1])
    sums, stacked = np.zeros((len(weights), len(down))), np.array(weights)
    for start in range(0, len(x), _STRETCH):
        some = slice(start, start + _STRETCH)
        columns = np.ascontiguousarray(x[some].T)
        pairs = (columns * by[some])[down]
        pairs *= columns[across]
        sums += stacked[:, some] @ pairs.T
    grams = np.empty((len(weights), x.shape[1], x.shape[1]))
    grams[:, down, across] = grams[:, across, down] = sums
    return grams
