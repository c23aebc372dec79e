"""Pearson's test of observed against expected counts, where rows fall into large enough groups."""

from functools import partial
from typing import Any

import numpy as np

from logitreport.checks.verdicts import LEVEL, TRIVIAL, departure, not_checked, verdict
from logitreport.core.distributions import chi_square_tail
from logitreport.core.families import chances
from logitreport.estimators import batches
from logitreport.estimators.model import Model
from logitreport.estimators.rows import Rows
from logitreport.results.checks import Check
from logitreport.sums.passes import Passes
from logitreport.sums.tally import Tally, mixed

_MOST_GROUPS = 20_000
# Four in five of the expected counts must be large: Cochran's 5 for a table, and 1 for batches,
# which are often small but many.
_SHARE_LARGE, _LARGE_IN_A_TABLE, _LARGE_IN_A_BATCH = 0.8, 5, 1


def _pearson(observed: np.ndarray, expected: np.ndarray, large: float) -> np.ndarray:
    """The statistic, the number of groups, and the number of large expected counts."""
    statistic = ((observed - expected) ** 2 / np.maximum(expected, 1e-300)).sum()
    return np.array([statistic, expected.shape[1], (expected >= large).sum()])


def _test(model: Model, code: str, sums: np.ndarray) -> Check | tuple[int, float, int, float]:
    statistic, groups, large = sums
    df = int(groups * (model.estimates.family.levels - 1) - model.basis.working.size)
    if df < 1:
        return not_checked(code, "saturated")
    if large < _SHARE_LARGE * groups * model.estimates.family.levels:
        return not_checked(code, "small-groups")
    return int(groups), statistic, df, chi_square_tail(statistic, df)


def _by_pattern(model_parts: tuple[Any, ...], rows: Rows) -> Tally:
    family, layout, estimates, encoder, predictors = model_parts
    keys = mixed([rows.y * 0, *(one.read(encoder, rows.cases.frame.cells) for one in predictors)])
    expected = chances(family, family.means(layout.log_odds(rows.design, estimates, rows.offset)))
    observed = rows.y == np.arange(family.levels)[:, None]
    return Tally.of(keys, np.vstack([observed, expected]) * rows.count, _MOST_GROUPS)


def lack_of_fit(model: Model) -> Passes[Check]:
    """Groups are the rows that are alike in every predictor."""
    code, fitted = "lack-of-fit", model.estimates
    if not model.rows_are_independent:
        return not_checked(code, "dependent-rows")
    if model.distinct_rows > max(model.sample.n / 2, 1000):
        return not_checked(code, "small-groups")
    predictors = list(model.sample.predictors.values())
    parts = (model.estimates.family, fitted.layout, fitted.for_chances, fitted.encoder, predictors)
    bins = (yield partial(_by_pattern, parts)).bins()
    if bins.dropped_bits:
        return not_checked(code, "small-groups")
    observed, expected = np.split(bins.sums, 2)
    found = _test(model, code, _pearson(observed, expected, _LARGE_IN_A_TABLE))
    if isinstance(found, dict):
        return found
    groups, statistic, df, p_value = found
    size = departure(model, statistic, df)
    facts = {"groups": groups, "statistic": statistic, "df": df, "p_value": p_value, "size": size}
    return verdict(code, p_value < LEVEL and size > TRIVIAL, **facts)


def overdispersion(model: Model) -> Check:
    code, found = "overdispersion", model.dispersion
    if found is None:
        has_trials = model.sample.rules.count_nodes and not model.sample.rules.frequency
        return not_checked(code, "dependent-rows" if has_trials else "no-trials")
    if np.isnan(found.p_value):
        return not_checked(code, "saturated" if found.df < 1 else "small-groups")
    return verdict(code, found.p_value < batches.LEVEL, **found._asdict())
