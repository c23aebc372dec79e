"""Whether rows of counts vary more than chance allows."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from logitreport.core.distributions import chi_square_tail
from logitreport.core.families import Family, chances
from logitreport.core.layout import Layout
from logitreport.design.encoder import Encoder
from logitreport.design.rows import RowRules
from logitreport.design.sample import Sample
from logitreport.table import Frame

LEVEL = 0.05
# One batch with a tiny expected count must not blind the test to all the others.
_SMALLEST_EXPECTED = 0.05


class Dispersion(NamedTuple):
    rows: int
    df: int  # below 1, the model is saturated
    dispersion: float  # Pearson's statistic over its degrees of freedom
    p_value: float  # NaN if too few rows hold more than one individual


def _sums(
    rules: RowRules,
    encoder: Encoder,
    family: Family,
    layout: Layout,
    coefficients: np.ndarray,
    order: list[int],
    shift: Callable[[Frame], np.ndarray] | None,
    frame: Frame,
) -> np.ndarray:
    frame = rules.used(frame)
    observed = np.array([counts for _, counts in rules.outcomes(frame)])[order]
    x, offset = encoder.encode(frame.cells, len(frame)), encoder.offset(frame.cells)
    n, others = observed.sum(axis=0), len(order) - 1
    eta = layout.log_odds(x, coefficients, offset) + (shift(frame) if shift else 0)
    fitted = chances(family, family.means(eta))
    expected, pairs = np.maximum(n * fitted, 1e-300), 1 - 1 / n
    pearson = ((observed - expected) ** 2 / expected).sum(axis=0)
    # Pairs in a batch that share an outcome, beyond chance. Its first three cumulants are exact.
    excess = pearson - (observed / expected).sum(axis=0) + 1
    rarity = (1 / np.maximum(expected, _SMALLEST_EXPECTED)).sum(axis=0) - (3 * others + 1) / n
    third = 8 * others * pairs * (1 - 2 / n) + 4 * pairs * np.maximum(rarity, 0)
    by_row = [np.ones(len(n)), n, pearson, excess, others * pairs, third]
    return np.sum(by_row, axis=1)


def dispersion(
    sample: Sample,
    family: Family,
    layout: Layout,
    coefficients: np.ndarray,
    size: float,
    shift: Callable[[Frame], np.ndarray] | None = None,
) -> Dispersion:
    """Farrington's (1996) form of Pearson's statistic, which holds for small batches too.

    It is referred to the chi-square with the same skewness. `size` coefficients were fitted.
    `shift` gives what each row's group adds to its log odds.
    """
    parts = (sample.rules, sample.encoder, family, layout, coefficients, sample.outcome_codes)
    rows, n, pearson, excess, usual, third = sample.selected.total(partial(_sums, *parts, shift))
    df, mean = int(rows * layout.equations - size), usual - size * (1 - rows / n)
    if df < 1 or mean <= 0:
        return Dispersion(int(rows), df, pearson / df if df > 0 else np.nan, np.nan)
    scale = max(third / (8 * usual), 1e-3)
    p_value = chi_square_tail((excess + usual - mean) / scale + mean / scale**2, mean / scale**2)
    return Dispersion(int(rows), df, pearson / df, p_value)
