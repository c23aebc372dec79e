"""Tail areas and Wald statistics. scipy.stats would take most of a second to import."""

import numpy as np
from scipy import special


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
