"""The inverse of an information matrix, and what is left of it under constraints.

No row of data is in two levels of a category. So the levels' part of the information is diagonal,
or has a small block for each level if there are several equations or a slope for each. That part is
eliminated first, which leaves a dense matrix only as large as the other coefficients.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.linalg import lapack, solve_triangular

from logitreport.core.compact import Compact, Matrix, plus_product

_LARGEST_BLOCK = 64


@dataclass(frozen=True, eq=False)
class _Eliminated(Compact):
    root: Compact
    information: Matrix  # sparse


def _small_blocks(information: Matrix) -> list[np.ndarray]:
    """Sets of coefficients that meet only each other and the hubs; an array for each size of set.

    The hubs are those that meet the most others, and as few as will do.
    """
    from scipy.sparse.csgraph import connected_components

    meets, size = np.diff(information.indptr), information.shape[0]
    for most in np.unique(np.minimum(meets.max() // 2 ** np.arange(1, 12), size // 2))[::-1]:
        spokes = np.flatnonzero(meets <= most)
        if len(spokes) < size / 2:
            break
        block_of = connected_components(information[spokes][:, spokes], directed=False)[1]
        sizes = np.bincount(block_of)[block_of]
        if sizes.max() <= _LARGEST_BLOCK:
            order = np.argsort(block_of, kind="stable")
            return [spokes[order[sizes[order] == k]].reshape(-1, k) for k in np.unique(sizes)]
    return []


def _eliminate(information: Matrix, blocks: list[np.ndarray]) -> tuple[Compact, float]:
    size, log_determinant = information.shape[0], 0.0
    own = sparse.csr_array((size, size))  # the root of the inverse of the blocks alone
    for members in blocks:
        down, across = (
            one.ravel() for one in np.broadcast_arrays(members[:, :, None], members[:, None])
        )
        roots = np.linalg.cholesky(information[down, across].reshape(*members.shape, -1))
        log_determinant += 2 * np.log(np.diagonal(roots, axis1=1, axis2=2)).sum()
        own += sparse.csr_array((np.linalg.inv(roots).ravel(), (across, down)), shape=own.shape)
    hubs = np.setdiff1d(np.arange(size), np.concatenate([one.ravel() for one in blocks]))
    chosen = (np.arange(size)[:, None] == hubs).astype(float)
    border = information[hubs].toarray().T
    explained = own.T @ border
    root = np.linalg.cholesky(border[hubs] - explained.T @ explained)
    shared = solve_triangular(root, (chosen - own @ explained).T, lower=True, check_finite=False).T
    log_determinant += 2 * np.log(np.diag(root)).sum()
    if not np.isfinite(log_determinant + shared.sum() + own.sum()):
        raise np.linalg.LinAlgError
    whole = Compact(own, shared, chosen)
    return _Eliminated(own @ own.T, shared, shared, whole, information), log_determinant


def invert(information: Matrix) -> tuple[Matrix, float]:
    """The inverse and the log determinant. Raises LinAlgError unless it is positive definite."""
    if isinstance(information, Compact):
        filled = information.as_sparse()
        if blocks := _small_blocks(filled):
            return _eliminate(filled, blocks)
    root, failed = lapack.dpotrf(np.asarray(information).T, lower=True)
    half = root if failed else lapack.dpotri(root, lower=True)[0]
    if failed or not np.isfinite(half.trace()):
        raise np.linalg.LinAlgError
    whole = half + half.T
    np.fill_diagonal(whole, half.diagonal())
    return whole, 2 * np.log(root.diagonal()).sum()


def root_of(covariance: Matrix) -> Matrix:
    """R such that R Rᵀ is the covariance."""
    is_known = isinstance(covariance, _Eliminated)
    return covariance.root if is_known else np.linalg.cholesky(covariance)


def _is_selection(inverse: Matrix, held: Matrix) -> bool:
    """Then it is cheaper to invert the information of the coefficients that are left."""
    if not (isinstance(inverse, _Eliminated) and isinstance(held, Compact)):
        return False
    rows = held.as_sparse()
    return len(held) > len(inverse) / 2 and (rows.data == 1).all() and rows.nnz == len(held)


def restrict(inverse: Matrix, held: Matrix | None) -> Matrix:
    """The inverse information within the directions that leave held·theta as it is."""
    if held is None:
        return inverse
    if not _is_selection(inverse, held):
        moved = np.asarray(held) @ inverse
        return plus_product(inverse, -np.linalg.solve(moved @ held.T, moved).T, moved.T)
    free = np.flatnonzero(np.ones(len(held)) @ held == 0)
    chosen = (np.arange(len(inverse))[:, None] == free).astype(float)
    own = np.linalg.inv(inverse.information[free][:, free].toarray())
    return Compact(sparse.csr_array(inverse.shape), chosen @ own, chosen)


def nearest(
    inverse: Matrix, held: Matrix, theta: np.ndarray, at: float
) -> tuple[np.ndarray, float]:
    """Where held·theta is `at`, at the least loss from theta; and twice that loss."""
    gap = held @ theta - at
    if _is_selection(inverse, held):
        step = gap @ held - restrict(inverse, held) @ (inverse.information @ (gap @ held))
        return theta - step, step @ inverse.information @ step
    moved = np.asarray(held) @ inverse
    pull = np.linalg.solve(moved @ held.T, gap)
    return theta - pull @ moved, pull @ gap
