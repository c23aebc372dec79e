"""A large matrix held as a sparse one plus a product of two narrow ones.

With a category of thousands of levels, the information, its inverse and the root of that all have
this form. Products, sums and rows keep it. For anything else it turns into the plain array, so code
that does not know of it is slower but still right.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from scipy import sparse

Matrix = Any  # np.ndarray, sparse.csr_array or Compact

# With fewer rows and columns, a plain array is faster.
COMPACT_FROM = 400


@dataclass(frozen=True, eq=False)
class Compact(NDArrayOperatorsMixin):
    """base + left rightᵀ."""

    base: Matrix
    left: np.ndarray
    right: np.ndarray

    ndim, dtype = 2, np.dtype(float)

    @staticmethod
    def of(base: Matrix) -> "Compact":
        if isinstance(base, Compact):
            return base
        base = sparse.csr_array(base) if sparse.issparse(base) else base
        return Compact(base, np.zeros((base.shape[0], 0)), np.zeros((base.shape[1], 0)))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.left), len(self.right)

    @property
    def T(self) -> "Compact":
        return Compact(self.base.T, self.right, self.left)

    def __len__(self) -> int:
        return len(self.left)

    def __array__(self, dtype: object = None, copy: object = None) -> np.ndarray:
        whole = self.left @ self.right.T
        if isinstance(self.base, np.ndarray):
            return whole + self.base
        filled = self.base.tocoo()
        np.add.at(whole, filled.coords, filled.data)
        return whole

    def __array_ufunc__(
        self, function: np.ufunc, method: str, *operands: Matrix, **options: object
    ) -> Matrix:
        rule = _RULES.get(function) if method == "__call__" and not options else None
        if rule and (found := rule(*operands)) is not None:
            return found
        if any(isinstance(one, Compact) for one in options.get("out", ())):  # type: ignore[attr-defined]
            del options["out"]  # so `+=` makes a new array
        plain = (np.asarray(one) if isinstance(one, Compact) else one for one in operands)
        return getattr(function, method)(*plain, **options)

    def __getattr__(self, name: str) -> Matrix:
        if name.startswith("_") or not hasattr(np.ndarray, name):
            raise AttributeError(name)
        return getattr(np.asarray(self), name)

    def __getitem__(self, key: object) -> Matrix:
        rows, columns, *more = key if isinstance(key, tuple) else (key, slice(None))
        rows = slice(None) if rows is ... else rows
        if isinstance(rows, int) and not isinstance(key, tuple):
            return np.asarray(self[[rows]])[0]
        is_listed = [np.ndim(one) == 1 for one in (rows, columns)]  # type: ignore[arg-type]
        is_sliced = [isinstance(one, slice) for one in (rows, columns)]
        if more or not any(is_sliced) or sum(is_listed) + sum(is_sliced) < 2:
            return np.asarray(self)[key]  # type: ignore[call-overload]
        return Compact(self.base[rows][:, columns], self.left[rows], self.right[columns])

    def diagonal(self) -> np.ndarray:
        return self.base.diagonal() + np.einsum("ij,ij->i", self.left, self.right)

    def as_sparse(self) -> Matrix:
        narrow = sparse.csr_array(self.left) @ sparse.csr_array(self.right.T)
        return sparse.csr_array(self.base) + narrow


def _product(one: Matrix, other: Matrix) -> Matrix:
    if not isinstance(other, Compact):
        return one.base @ other + one.left @ (one.right.T @ other) if other.ndim < 3 else None
    if not isinstance(one, Compact):
        rows = one.reshape(-1, one.shape[-1])
        found = rows @ other.base
        if other.left.size:
            found += rows @ other.left @ other.right.T
        return found.reshape(*one.shape[:-1], other.shape[1])
    left = np.hstack([one @ other.left, one.left])
    return Compact(one.base @ other.base, left, np.hstack([other.right, other.base.T @ one.right]))


def _sum(one: Matrix, other: Matrix) -> Compact | None:
    if not (isinstance(one, Compact) and isinstance(other, Compact)):
        return None
    left, right = np.hstack([one.left, other.left]), np.hstack([one.right, other.right])
    return Compact(one.base + other.base, left, right)


def _multiple(one: Matrix, by: Matrix) -> Compact | None:
    if isinstance(by, Compact):
        one, by = by, one
    return Compact(one.base * by, one.left * by, one.right) if np.isscalar(by) else None


def _share(one: Matrix, by: Matrix) -> Compact | None:
    return _multiple(one, 1 / by) if isinstance(by, int | float) else None


_RULES: dict[np.ufunc, Callable[[Matrix, Matrix], Matrix]] = {
    np.matmul: _product,
    np.add: _sum,
    np.multiply: _multiple,
    np.divide: _share,
}


@dataclass(frozen=True, eq=False)
class CompactGrid:
    """An array with three axes, as a Compact with a row for each place on the first two."""

    rows: Compact
    grid: tuple[int, ...]

    @property
    def shape(self) -> tuple[int, ...]:
        return (*self.grid, self.rows.shape[1])

    def __array__(self, dtype: object = None, copy: object = None) -> np.ndarray:
        return np.asarray(self.rows).reshape(self.shape)

    @property
    def _places(self) -> np.ndarray:
        return np.arange(len(self.rows)).reshape(self.grid)

    def __getitem__(self, key: tuple[slice, Sequence[int]]) -> "CompactGrid":
        places = self._places[key]
        return CompactGrid(self.rows[places.ravel()], places.shape)

    def __sub__(self, other: "CompactGrid") -> "CompactGrid":
        repeated = other.rows[np.broadcast_to(other._places, self.grid).ravel()]
        return CompactGrid(self.rows + repeated * -1.0, self.grid)

    def __truediv__(self, by: np.ndarray) -> "CompactGrid":
        """`by` has one number for each row."""
        return CompactGrid(Compact.of(sparse.diags_array(1 / by.ravel())) @ self.rows, self.grid)


def diagonal_matrix(entries: np.ndarray) -> Matrix:
    if len(entries) < COMPACT_FROM:
        return np.diag(entries)
    return Compact.of(sparse.diags_array(entries))


def identity(size: int) -> Matrix:
    return diagonal_matrix(np.ones(size))


def plus_product(matrix: Matrix, left: np.ndarray, right: np.ndarray) -> Matrix:
    """matrix + left rightᵀ."""
    if len(matrix) < COMPACT_FROM:
        return matrix + left @ right.T
    own = Compact.of(matrix)
    return Compact(own.base, np.hstack([own.left, left]), np.hstack([own.right, right]))


def row_lengths(matrix: Matrix) -> np.ndarray:
    if not isinstance(matrix, Compact):
        return np.linalg.norm(matrix, axis=-1)
    base, left, right = matrix.base, matrix.left, matrix.right
    narrow = np.einsum("ij,ij->i", left, 2 * (base @ right) + left @ (right.T @ right))
    return np.sqrt(np.maximum((base * base).sum(axis=1) + narrow, 0))
