"""A block of rows, and the products of a design matrix, which may be dense or sparse.

numpy's `@` keeps Python's lock while it fills a small answer, however long the sum, so threads
would take turns. And BLAS copies a long, thin matrix before it starts, but not a short stretch.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from logitreport.core.compact import COMPACT_FROM, Compact
from logitreport.core.compact import Matrix as Matrix

# A column that is filled in this share of the rows is multiplied faster as a dense one.
_BUSY = 1 / 40
_ROWS_IN_CACHE = 4096
# With so many dense columns, reading the rows is most of the cost of a product with a vector.
BATCHED_FROM = 80
# Up to so many pairs of filled cells, making sparse matrices would take longer than the sum.
_FEW_PAIRS = 300_000
_STRETCH = 512  # rows
_SMALL_ANSWER = 1_200  # cells: the most for which OpenBLAS makes no copy
_WIDEST, _BAND = 100, 8  # columns


@dataclass(frozen=True)
class Block:
    x: Matrix
    y: np.ndarray  # the position of each row's outcome among the levels
    count: np.ndarray  # individuals
    weight: np.ndarray  # the count times the sampling weight
    offset: np.ndarray | None
    cluster: np.ndarray | None
    stratum: np.ndarray | None = field(default=None, kw_only=True)

    @staticmethod
    def counted(x: Matrix, y: np.ndarray, count: np.ndarray) -> "Block":
        """With no weights, offset or clusters."""
        return Block(x, y, count, count, None, None)


def dense(x: Matrix) -> np.ndarray:
    return x.toarray() if sparse.issparse(x) else np.asarray(x)


def scale_rows(x: Matrix, by: np.ndarray) -> Matrix:
    if isinstance(x, np.ndarray):
        return x * by[:, None]
    data = x.data * np.repeat(by, np.diff(x.indptr))
    return sparse.csr_array((data, x.indices, x.indptr), shape=x.shape)


def beside(*matrices: Matrix) -> Matrix:
    if all(isinstance(x, np.ndarray) for x in matrices):
        return np.concatenate([x.T for x in matrices]).T
    return sparse.hstack([sparse.csr_array(x) for x in matrices], format="csr")


def stacked(blocks: list[Block]) -> Block:
    """Without their clusters and strata."""
    each = [block.x for block in blocks]
    x = sparse.vstack(each, format="csr") if sparse.issparse(each[0]) else np.vstack(each)
    columns = zip(*((one.y, one.count, one.weight, one.offset) for one in blocks), strict=True)
    y, count, weight, offset = (None if c[0] is None else np.concatenate(c) for c in columns)
    return Block(x, y, count, weight, offset, None)  # type: ignore[arg-type]


def _sparse_gram(x: Matrix, weight: np.ndarray) -> Matrix:
    rows, width = x.shape
    probe = min(rows, _ROWS_IN_CACHE)
    is_busy = np.bincount(x.indices[: x.indptr[probe]], minlength=width) > _BUSY * probe
    busy, thin = np.flatnonzero(is_busy), np.flatnonzero(~is_busy)
    # The thin columns are all added into one more, which is then left out.
    places = np.where(is_busy, np.cumsum(is_busy) - 1, len(busy)).astype(x.indices.dtype)
    folded = sparse.csr_array((x.data, places.take(x.indices), x.indptr), (rows, len(busy) + 1))
    full, few = folded.toarray(), x[:, thin]
    weighted = scale_rows(few, weight).T
    border = sparse.csr_array((weighted @ full)[:, :-1])
    starts = range(0, max(rows, 1), _ROWS_IN_CACHE)
    parts = (slice(start, start + _ROWS_IN_CACHE) for start in starts)
    corner = np.sum([np.dot(full[part].T * weight[part], full[part]) for part in parts], axis=0)
    whole = sparse.block_array(
        [[corner[:-1, :-1], border.T], [border, weighted @ few]], format="csr"
    )
    order = np.argsort(np.concatenate([busy, thin]))
    return whole[order][:, order]


def _filled(x: Matrix) -> tuple[np.ndarray, np.ndarray]:
    """The columns and values of each row's (across) filled cells, made up to one number with 0s."""
    places = x.indptr[:-1] + np.arange(np.diff(x.indptr).max(initial=0))[:, None]
    values = np.where(places < x.indptr[1:], x.data.take(places, mode="clip"), 0)
    return x.indices.take(places, mode="clip").astype(np.intp), values


def gram(x: Matrix, weight: np.ndarray) -> Matrix:
    """xᵀ diag(weight) x. It is Compact if x is wide and sparse."""
    if not isinstance(x, np.ndarray):
        width = x.shape[1]
        if width >= COMPACT_FROM:
            return Compact.of(_sparse_gram(x, weight))
        if x.nnz**2 > _FEW_PAIRS * x.shape[0]:
            return _sparse_gram(x, weight).toarray()
        columns, values = _filled(x)
        pairs, products = columns[:, None] * width + columns, (values * weight)[:, None] * values
        return np.bincount(pairs.ravel(), products.ravel(), width**2).reshape(width, width) * 1.0
    if _is_long_and_thin(x):
        return thin_gram(x, weight)
    if x.shape[1] > 4:
        sign = 1.0 if weight.min(initial=0) >= 0 else -1.0 if weight.max() <= 0 else None
        if sign:
            # BLAS does a wide matrix times its own transpose in half the time.
            rooted = x.T * np.sqrt(sign * weight)
            return sign * np.dot(rooted, rooted.T)
    return scale_rows(x, weight).T @ x


def quadratic_forms(x: Matrix, middle: Matrix) -> np.ndarray:
    """The diagonal of x middle xᵀ."""
    if isinstance(x, np.ndarray):
        return np.einsum("ji,ji->i", middle.T @ x.T, x.T)
    if isinstance(middle, Compact) and sparse.issparse(middle.base):
        narrow = np.einsum("ij,ij->i", x @ middle.left, x @ middle.right)
        return narrow + ((x @ middle.base) * x).sum(axis=1)
    cells, (columns, values) = np.ravel(middle), _filled(x)
    forms = np.zeros(x.shape[0])
    for column, value in zip(columns, values, strict=True):
        forms += value * (cells.take(column * x.shape[1] + columns) * values).sum(axis=0)
    return forms


def _stretches(matrix: np.ndarray, count: int) -> np.ndarray:
    return matrix[:, : count * _STRETCH].reshape(len(matrix), count, _STRETCH).swapaxes(0, 1)


def row_sums(left: np.ndarray, x: Matrix) -> np.ndarray:
    """left @ x. The rows of the data run across `left` and down `x`."""
    if not isinstance(x, np.ndarray):
        return dense(left @ x)
    if left.ndim == 1 or len(left) < 2 or not _is_long_and_thin(x):
        return np.asarray(np.dot(left, x))
    count, width = len(x) // _STRETCH, x.shape[1]
    done, at_once, right = count * _STRETCH, _SMALL_ANSWER // width, _stretches(x.T, count).mT
    total = left[:, done:] @ x[done:]
    for start in range(0, len(left), at_once):
        some = slice(start, start + at_once)
        total[some] += (_stretches(left[some], count) @ right).sum(axis=0)
    return np.asarray(total)


def _is_long_and_thin(x: np.ndarray) -> bool:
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
