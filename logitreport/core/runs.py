"""Rows that are sorted by group, so that each group is one run of them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from logitreport.core.blocks import Matrix

_MOST_ROOT_STEPS = 200


@dataclass(frozen=True)
class Runs:
    """Values have rows or groups along their last axis."""

    edges: np.ndarray  # where each run starts, and where the last one ends

    @classmethod
    def of(cls, keys: np.ndarray) -> "Runs":
        changes = np.flatnonzero(keys[1:] != keys[:-1]) + 1
        return cls(np.concatenate([[0], changes, [len(keys)]]).astype(np.int32))

    def __len__(self) -> int:
        return len(self.edges) - 1

    @cached_property
    def starts(self) -> np.ndarray:
        return self.edges[:-1].astype(np.intp)

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.diff(self.edges).astype(np.intp)

    def sum(self, by_row: np.ndarray) -> np.ndarray:
        return np.add.reduceat(by_row, self.starts, axis=-1)

    def max(self, by_row: np.ndarray) -> np.ndarray:
        return np.maximum.reduceat(by_row, self.starts, axis=-1)

    def spread(self, by_group: np.ndarray) -> np.ndarray:
        return np.repeat(by_group, self.sizes, axis=-1)

    def combine(self, x: Matrix, weight: np.ndarray) -> Matrix:
        """Each group's weighted sum of its rows of x."""
        rows = np.arange(len(weight), dtype=np.int32)
        return sparse.csr_array((weight, rows, self.edges), shape=(len(self), len(rows))) @ x


def by_rows(x: Matrix) -> Matrix:
    """Laid out as `Runs.combine` wants it, which would otherwise copy it at each call."""
    return np.ascontiguousarray(x) if isinstance(x, np.ndarray) else sparse.csr_array(x)


def summits(
    slope_and_bend: Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]],
    start: np.ndarray,
    low: np.ndarray,
    high: np.ndarray,
    tolerance: float,
) -> tuple[np.ndarray, np.ndarray]:
    """The maxima of many concave functions of one number, and minus their second derivatives.

    Newton's method. A step that would cross more than half of its bracket stops at the middle.
    """
    at = start
    for _ in range(_MOST_ROOT_STEPS):
        slope, bend = slope_and_bend(at)
        low, high = np.where(slope > 0, at, low), np.where(slope < 0, at, high)
        step = slope / np.maximum(bend, 1e-300)
        at = at + np.clip(step, (low - high) / 2, (high - low) / 2)
        if not (np.abs(slope) > tolerance * np.sqrt(bend) + 1e-12).any():
            break
    return at, bend
