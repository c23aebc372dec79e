"""Pearson's test of observed against expected counts, among rows alike in every predictor."""

from functools import partial

import numpy as np

from logitreport.checks.context import Evidence
from logitreport.checks.verdicts import LEVEL, TRIVIAL, Checked, Conclusion, Unchecked, departure
from logitreport.core.distributions import chi_square_tail
from logitreport.core.families import chances
from logitreport.design.predictors import Predictor
from logitreport.estimators.estimates import Estimates
from logitreport.estimators.rows import Rows
from logitreport.results.checks import LackOfFit
from logitreport.sums.passes import Passes, total_of
from logitreport.sums.tally import Tally, mixed

_MOST_GROUPS = 20_000
_SHARE_LARGE, _LARGE = 0.8, 5  # Cochran's rule for the expected counts


def _by_pattern(fitted: Estimates, predictors: list[Predictor], rows: Rows) -> Tally:
    family, cells = fitted.family, rows.cases.frame.cells
    keys = mixed([rows.y * 0, *(one.read(fitted.encoder, cells) for one in predictors)])
    eta = fitted.layout.log_odds(rows.design, fitted.for_chances, rows.offset)
    observed = rows.y == np.arange(family.levels)[:, None]
    counts = np.vstack([observed, chances(family, family.means(eta))]) * rows.count
    return Tally.of(keys, counts, _MOST_GROUPS)


def lack_of_fit(evidence: Evidence) -> Passes[Conclusion]:
    model, predictors = evidence.model, list(evidence.model.sample.predictors.values())
    if model.row_fit is None:
        return Unchecked("lack-of-fit", "not-offered")
    if not model.rows_are_independent:
        return Unchecked("lack-of-fit", "dependent-rows")
    if model.distinct_rows > max(model.sample.n / 2, 1000):
        return Unchecked("lack-of-fit", "small-groups")
    bins = (yield from total_of(partial(_by_pattern, model.estimates, predictors))).bins()
    (observed, expected), groups = np.split(bins.sums, 2), len(bins.keys)
    df = groups * model.basis.working.equations - model.basis.working.size
    if df < 1:
        return Unchecked("lack-of-fit", "saturated")
    if bins.dropped_bits or (expected >= _LARGE).mean() < _SHARE_LARGE:
        return Unchecked("lack-of-fit", "small-groups")
    statistic = float(((observed - expected) ** 2 / np.maximum(expected, 1e-300)).sum())
    p_value, size = chi_square_tail(statistic, df), departure(model, statistic, df)
    facts = LackOfFit(
        code="lack-of-fit", groups=groups, statistic=statistic, df=df, p_value=p_value, size=size
    )
    return Checked(facts, p_value < LEVEL and size > TRIVIAL)
