"""Whether rows of counts vary more than chance allows."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from logitreport.core.basis import Basis
from logitreport.core.compact import Matrix
from logitreport.core.distributions import chi_square_tail
from logitreport.core.families import Family, chances
from logitreport.core.layout import Layout
from logitreport.design.sample import Sample
from logitreport.estimators.estimates import outcomes_of
from logitreport.table import Frame

LEVEL = 0.05
# One batch with a tiny expected count must not blind the test to all the others.
_SMALLEST_EXPECTED = 0.05


class Batches(NamedTuple):
    """Rows (across) as the data have them. One may hold individuals of every outcome (down)."""

    frame: Frame
    observed: np.ndarray
    eta: np.ndarray
    x: Matrix


def batch_maker(
    sample: Sample, layout: Layout, coefficients: np.ndarray
) -> Callable[[Frame], list[Batches]]:
    rules, encoder, order = sample.rules, sample.encoder, np.array(sample.outcome_codes)[:, None]

    def batches(frame: Frame) -> list[Batches]:
        if not len(frame := rules.used(frame)):
            return []
        each = ((codes == order) * (1.0 if n is None else n) for codes, n in rules.outcomes(frame))
        x = encoder.encode(frame.cells, len(frame))
        eta = layout.log_odds(x, coefficients, encoder.offset(frame.cells))
        return [Batches(frame, np.sum([*each], axis=0), eta, x)]

    return batches


def expected_counts(family: Family, rows: Batches) -> np.ndarray:
    return np.maximum(rows.observed.sum(axis=0) * chances(family, family.means(rows.eta)), 1e-300)


class Dispersion(NamedTuple):
    rows: int
    df: int  # below 1, the model is saturated
    dispersion: float  # Pearson's statistic over its degrees of freedom
    p_value: float  # NaN if too few rows hold more than one individual


def _sums(family: Family, shift: Callable[[Frame], np.ndarray] | None, rows: Batches) -> np.ndarray:
    rows = rows._replace(eta=rows.eta + shift(rows.frame)) if shift else rows
    observed, expected = rows.observed, expected_counts(family, rows)
    n, others = observed.sum(axis=0), len(observed) - 1
    pearson, pairs = ((observed - expected) ** 2 / expected).sum(axis=0), 1 - 1 / n
    # Pairs in a batch that share an outcome, beyond chance. Its first three cumulants are exact.
    excess = pearson - (observed / expected).sum(axis=0) + 1
    rarity = (1 / np.maximum(expected, _SMALLEST_EXPECTED)).sum(axis=0) - (3 * others + 1) / n
    third = 8 * others * pairs * (1 - 2 / n) + 4 * pairs * np.maximum(rarity, 0)
    return np.sum([np.ones(len(n)), n, pearson, excess, others * pairs, third], axis=1)


def dispersion(
    sample: Sample,
    basis: Basis,
    theta: np.ndarray,
    size: float,
    shift: Callable[[Frame], np.ndarray] | None = None,
) -> Dispersion:
    """Farrington's (1996) form of Pearson's statistic, which holds for small batches too.

    It is referred to the chi-square with the same skewness. `size` coefficients were fitted.
    `shift` gives what each row's group adds to its log odds.
    """
    batches = sample.selected.flat_map(batch_maker(sample, basis.design, basis.lifted(theta)))
    sums = partial(_sums, outcomes_of(sample).likelihood, shift)
    rows, n, pearson, excess, usual, third = batches.total(sums)
    df, mean = int(rows * basis.design.equations - size), usual - size * (1 - rows / n)
    if df < 1 or mean <= 0:
        return Dispersion(int(rows), df, pearson / df if df > 0 else np.nan, np.nan)
    scale = max(third / (8 * usual), 1e-3)
    p_value = chi_square_tail((excess + usual - mean) / scale + mean / scale**2, mean / scale**2)
    return Dispersion(int(rows), df, pearson / df, p_value)
