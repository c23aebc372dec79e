"""Which coefficient multiplies which column in which equation."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np
from scipy import sparse

from logitreport.core.blocks import (
    Matrix,
    dense,
    gram,
    many_grams,
    quadratic_forms,
    row_sums,
    scale_rows,
)
from logitreport.core.compact import COMPACT_FROM, Compact

# For each row, a symmetric matrix over the equations: its entries (j, k), j ≤ k, that are not 0.
RowMatrices = dict[tuple[int, int], np.ndarray]

_MANY_WEIGHTS = 25


@dataclass(frozen=True)
class Layout:
    """The first `own` columns have a coefficient in each equation; the rest share one."""

    equations: int
    own: int
    shared: int = 0

    @property
    def size(self) -> int:
        return self.equations * self.own + self.shared

    @cached_property
    def slots(self) -> np.ndarray:
        """The coefficient of each column (across) in each equation (down)."""
        own = np.arange(self.equations * self.own).reshape(self.equations, self.own)
        shared = np.arange(own.size, self.size)
        return np.hstack([own, np.tile(shared, (self.equations, 1))])

    def coefficients_of(self, columns: Iterable[int]) -> np.ndarray:
        return np.unique(self.slots[:, list(columns)])

    def log_odds(self, x: Matrix, theta: np.ndarray, offset: np.ndarray | None) -> np.ndarray:
        slopes = theta[self.slots]
        if self._mostly_shared(x):
            eta = np.dot(slopes[:, : self.own], x.T[: self.own])
            eta += slopes[0, self.own :] @ x.T[self.own :]
        else:
            eta = slopes @ x.T if isinstance(x, np.ndarray) else (x @ slopes.T).T
        return eta if offset is None else eta + offset

    def score(self, x: Matrix, by_equation: np.ndarray, weight: np.ndarray) -> np.ndarray:
        """The sum over rows of derivatives by eta, as derivatives by theta."""
        if not self._mostly_shared(x):
            return self.gather(row_sums(by_equation * weight, x))
        own = row_sums(by_equation, x[:, : self.own] * weight[:, None])
        return np.append(own, row_sums(by_equation.sum(axis=0) * weight, x[:, self.own :]))

    def _mostly_shared(self, x: Matrix) -> bool:
        """Then it pays to multiply the shared columns once, and not once for each equation."""
        return self.shared > 0 and isinstance(x, np.ndarray)

    def gather(self, by_equation: np.ndarray) -> np.ndarray:
        """From derivatives by (…, equation, column) to derivatives by (…, coefficient)."""
        own = by_equation[..., : self.own]
        own = own.reshape(*own.shape[:-2], self.equations * self.own)
        return np.concatenate([own, by_equation[..., self.own :].sum(axis=-2)], axis=-1)

    def functionals(self, rows: Matrix, equations: int | np.ndarray) -> Matrix:
        """For each design row, the g with which g·theta is that equation's log odds."""
        if isinstance(rows, Compact):
            cells = rows.as_sparse().tocoo()
            slots = self.slots[np.broadcast_to(equations, len(rows))[cells.row], cells.col]
            shape = (len(rows), self.size)
            return Compact.of(sparse.coo_array((cells.data, (cells.row, slots)), shape=shape))
        functionals = np.zeros((len(rows), self.size))
        functionals[np.arange(len(rows))[:, None], self.slots[equations]] = rows
        return functionals

    def information(self, x: Matrix, weights: RowMatrices, by: np.ndarray) -> Matrix:
        """The sum over rows of `by` times (d eta / d theta)ᵀ W (d eta / d theta)."""
        if self.equations == 1:
            return gram(x, weights[0, 0] * by)
        x_own = x[:, : self.own] if self.shared else x
        if len(weights) >= _MANY_WEIGHTS and isinstance(x, np.ndarray):
            grams = list(many_grams(x_own, list(weights.values()), by))
        else:
            grams = [gram(x_own, weight * by) for weight in weights.values()]
        parts, last = dict(zip(weights, grams, strict=True)), self.equations
        if self.shared:
            margins = np.zeros((self.equations, len(by)))
            for (j, k), weight in weights.items():
                for equation in {j, k}:
                    margins[equation] += weight
            margins *= by
            x_shared = x[:, self.own :]
            # A sum of squares less rounding: it cannot truly be negative.
            parts[last, last] = gram(x_shared, np.maximum(margins.sum(axis=0), 0))
            for j, margin in enumerate(margins):
                parts[j, last] = row_sums(scale_rows(x_own, margin).T, x_shared)
        return self._assembled(parts, sparse.issparse(x) and self.size >= COMPACT_FROM)

    def _assembled(self, parts: dict[tuple[int, int], Matrix], is_compact: bool) -> Matrix:
        """From the upper blocks. The shared columns' come after those of the last equation."""
        if is_compact:
            grid = np.full((self.equations + bool(self.shared),) * 2, None)
            for (j, k), part in parts.items():
                grid[j, k] = Compact.of(part).as_sparse()
                grid[k, j] = grid[j, k].T
            return Compact.of(sparse.block_array(grid))
        total = np.zeros((self.size, self.size))
        places = [slice(j * self.own, (j + 1) * self.own) for j in range(self.equations)]
        places.append(slice(self.size - self.shared, None))
        for (j, k), part in parts.items():
            total[places[j], places[k]] = dense(part)
            total[places[k], places[j]] = dense(part).T
        return total

    def row_covariances(
        self, x: Matrix, covariance: np.ndarray, pairs: Iterable[tuple[int, int]]
    ) -> RowMatrices:
        """The covariances between each row's log odds."""
        if self.equations == 1:
            return {(0, 0): quadratic_forms(x, covariance)}
        slots = self.slots
        return {(j, k): quadratic_forms(x, covariance[slots[j]][:, slots[k]]) for j, k in pairs}


def pairs_of(equations: int) -> list[tuple[int, int]]:
    """Every entry that RowMatrices can have, in order."""
    return list(combinations_with_replacement(range(equations), 2))


def trace_of_product(left: RowMatrices, right: RowMatrices) -> np.ndarray:
    return np.sum([left[j, k] * right[j, k] * (1 if j == k else 2) for j, k in left], axis=0)
