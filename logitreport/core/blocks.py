"""A block of rows, and the products of a design matrix, which may be dense or sparse."""

import math
import threading
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy import sparse

Matrix = Any  # np.ndarray or sparse.csr_array, with a row for each row of data

_thread = threading.local()


@dataclass(frozen=True)
class Block:
    x: Matrix
    y: np.ndarray  # the position of each row's outcome among the levels
    count: np.ndarray  # individuals
    weight: np.ndarray  # the count times the sampling weight
    offset: np.ndarray | None
    cluster: np.ndarray | None
    stratum: np.ndarray | None = field(default=None, kw_only=True)


def dense(x: Matrix) -> np.ndarray:
    return x if isinstance(x, np.ndarray) else x.toarray()


def scale_rows(x: Matrix, by: np.ndarray) -> Matrix:
    if isinstance(x, np.ndarray):
        return x * by[:, None]
    data = x.data * np.repeat(by, np.diff(x.indptr))
    return sparse.csr_array((data, x.indices, x.indptr), shape=x.shape)


def beside(*matrices: Matrix) -> Matrix:
    if all(isinstance(x, np.ndarray) for x in matrices):
        return np.concatenate([x.T for x in matrices]).T
    return sparse.hstack([sparse.csr_array(x) for x in matrices], format="csr")


def _scratch(shape: tuple[int, ...]) -> np.ndarray:
    """One buffer for each thread. Fresh pages from the system would cost as much as the sum."""
    size = math.prod(shape)
    if len(getattr(_thread, "buffer", ())) < size:
        _thread.buffer = np.empty(size)
    return _thread.buffer[:size].reshape(shape)


def gram(x: Matrix, weight: np.ndarray) -> np.ndarray:
    """xᵀ diag(weight) x."""
    if isinstance(x, np.ndarray) and x.shape[1] > 4:
        sign = 1.0 if weight.min(initial=0) >= 0 else -1.0 if weight.max() <= 0 else None
        if sign:
            # BLAS does a wide matrix times its own transpose in half the time.
            rooted = np.multiply(x.T, np.sqrt(sign * weight), out=_scratch(x.T.shape))
            return sign * (rooted @ rooted.T)
    return dense(scale_rows(x, weight).T @ x)


def quadratic_forms(x: Matrix, middle: np.ndarray) -> np.ndarray:
    """The diagonal of x middle xᵀ."""
    if isinstance(x, np.ndarray):
        return np.einsum("ji,ji->i", middle.T @ x.T, x.T)
    # Only the pairs of filled cells in a row contribute.
    filled = np.diff(x.indptr)
    present = np.arange(filled.max(initial=0)) < filled[:, None]
    columns, values = np.zeros(present.shape, dtype=int), np.zeros(present.shape)
    columns[present], values[present] = x.indices, x.data
    forms = np.zeros(x.shape[0])
    for column, value in zip(columns.T, values.T, strict=True):
        forms += value * np.einsum("ij,ij->i", middle[column[:, None], columns], values)
    return forms
