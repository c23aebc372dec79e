"""Tail areas, Wald statistics and degrees of freedom. scipy.stats would be slow to import."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy import special

_AS_NORMAL = 1e8  # degrees of freedom


def chi_square_tail(statistic: float, df: float) -> float:
    return float(special.chdtrc(df, max(statistic, 0.0)))


def f_tail(chi_square: float, constraints: int, df: float) -> float:
    """Chi-square's tail, for a variance that was itself estimated on `df` degrees of freedom."""
    if df == np.inf:
        return chi_square_tail(chi_square, constraints)
    return float(special.fdtrc(constraints, df, np.maximum(chi_square, 0.0) / constraints))


def hotelling_tail(chi_square: float, constraints: int, df: float) -> float:
    """With few clusters and many constraints, the plain F rejects a true model far too often."""
    left = df - constraints + 1
    return f_tail(chi_square if df == np.inf else chi_square * left / df, constraints, left)


def critical_value(confidence: float, df: np.ndarray | float) -> np.ndarray:
    """Of t, or with infinite degrees of freedom of z."""
    distinct, places = np.unique(df, return_inverse=True)
    share = (1 + confidence) / 2
    values = np.where(distinct == np.inf, special.ndtri(share), special.stdtrit(distinct, share))
    return values[places].reshape(np.shape(df))


def pooled_wald(
    values: Sequence[np.ndarray], covariances: Sequence[np.ndarray]
) -> tuple[float, float]:
    """Wald's statistic from imputed copies, and the degrees of freedom that their number leaves.

    This is D1 of Li, Raghunathan and Rubin (1991), which holds with more constraints than copies.
    One copy gives the plain statistic.
    """
    copies, size = len(values), len(values[0])
    mean, within = np.mean(values, axis=0), np.mean(covariances, axis=0)
    if copies == 1:
        return wald(mean, within), np.inf
    terms = size * (copies - 1)
    increase = (1 + 1 / copies) * sum(wald(one - mean, within) for one in values) / terms
    increase = np.maximum(increase, 1e-12)
    if terms > 4:
        df = 4 + (terms - 4) * (1 + (1 - 2 / terms) / increase) ** 2
    else:
        df = terms * (1 + 1 / size) * (1 + 1 / increase) ** 2 / 2
    return wald(mean, within) / (1 + increase), df if df < _AS_NORMAL else np.inf


def wald(values: np.ndarray, covariance: np.ndarray) -> float:
    """valuesᵀ covariance⁻¹ values; NaN if the covariance is singular, as with too few clusters."""
    if not len(values):
        return 0.0
    variances = np.diag(covariance)
    if not (variances > 0).all():
        return np.nan
    spread = np.sqrt(variances)
    sizes, axes = np.linalg.eigh(covariance / np.outer(spread, spread))
    if sizes[0] < 1e-13 * sizes[-1]:
        return np.nan
    return float(((values / spread @ axes) ** 2 / sizes).sum())


class Freedom(Protocol):
    """How firmly a covariance is itself known."""

    def of(self, gradients: np.ndarray) -> np.ndarray:
        """`gradients` is by question, constraint and coefficient. Infinity means the normal."""

    def tail(self, chi_square: float, gradients: np.ndarray) -> float:
        """The p-value of a Wald statistic, for one question's constraints."""

    def by_column(self, root: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Another root of the same covariance, and the degrees of freedom of each column.

        This summary is all that is saved, and single rows are predicted from it.
        """


@dataclass(frozen=True)
class Fixed:
    """The same for every gradient."""

    df: float = np.inf

    def of(self, gradients: np.ndarray) -> np.ndarray:
        return np.full(len(gradients), self.df)

    def tail(self, chi_square: float, gradients: np.ndarray) -> float:
        constraints = len(gradients)
        return f_tail(chi_square, constraints, self.df) if constraints <= self.df else np.nan

    def by_column(self, root: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return root, np.full(root.shape[1], self.df)
