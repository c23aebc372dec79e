"""Pearson's test of observed against expected counts, where rows fall into large enough groups."""

from functools import partial
from typing import Any

import numpy as np

from logitreport.checks.verdicts import LEVEL, TRIVIAL, departure, not_checked, verdict
from logitreport.core.distributions import chi_square_tail
from logitreport.core.families import Family, chances
from logitreport.core.layout import Layout
from logitreport.design.encoder import Encoder
from logitreport.design.rows import RowRules
from logitreport.estimators.likelihood import Model
from logitreport.estimators.rows import Rows
from logitreport.results.checks import Check
from logitreport.sums.passes import Passes
from logitreport.sums.tally import Tally, keys_of
from logitreport.table import Frame

_MOST_GROUPS = 20_000
# Four in five of the expected counts must be large: Cochran's 5 for a table, and 1 for batches,
# which are often small but many.
_SHARE_LARGE, _LARGE_IN_A_TABLE, _LARGE_IN_A_BATCH = 0.8, 5, 1
_NOTABLE_DISPERSION = 1.5
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def _pearson(observed: np.ndarray, expected: np.ndarray, large: float) -> np.ndarray:
    """The statistic, the number of groups, and the number of large expected counts."""
    statistic = ((observed - expected) ** 2 / np.maximum(expected, 1e-300)).sum()
    return np.array([statistic, expected.shape[1], (expected >= large).sum()])


def _test(model: Model, code: str, sums: np.ndarray) -> Check | tuple[int, float, int, float]:
    statistic, groups, large = sums
    df = int(groups * (model.family.levels - 1) - len(model.fit.theta))
    if df < 1:
        return not_checked(code, "saturated")
    if large < _SHARE_LARGE * groups * model.family.levels:
        return not_checked(code, "small-groups")
    return int(groups), statistic, df, chi_square_tail(statistic, df)


def _by_pattern(model_parts: tuple[Any, ...], rows: Rows) -> Tally:
    family, layout, estimates, encoder, predictors = model_parts
    keys = np.zeros(len(rows.y), dtype=np.uint64)
    for predictor in predictors:
        keys = (
            keys ^ keys_of(predictor.read(encoder, rows.cases.frame.cells).astype(float))
        ) * _MIXER
        keys ^= keys >> np.uint64(29)
        keys *= _MIXER
        keys ^= keys >> np.uint64(32)
    fitted = chances(family, family.means(layout.log_odds(rows.design, estimates, rows.offset)))
    observed = rows.y == np.arange(family.levels)[:, None]
    return Tally.of(keys, np.vstack([observed, fitted]) * rows.count, _MOST_GROUPS)


def lack_of_fit(model: Model) -> Passes[Check]:
    """Groups are the rows that are alike in every predictor."""
    code, forecast = "lack-of-fit", model.forecast
    if not model.rows_are_independent:
        return not_checked(code, "dependent-rows")
    if model.distinct_rows > max(model.n / 2, 1000):
        return not_checked(code, "small-groups")
    predictors = list(model.predictors.values())
    parts = (model.family, forecast.layout, forecast.estimates, forecast.encoder, predictors)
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


def _by_row(
    rules: RowRules,
    encoder: Encoder,
    family: Family,
    layout: Layout,
    estimates: np.ndarray,
    order: list[int],
    frame: Frame,
) -> np.ndarray:
    frame = rules.used(frame)
    observed = np.array([counts for _, counts in rules.outcomes(frame)])[order]
    eta = layout.log_odds(
        encoder.encode(frame.cells, len(frame)), estimates, encoder.offset(frame.cells)
    )
    expected = chances(family, family.means(eta)) * observed.sum(axis=0)
    return _pearson(observed, expected, _LARGE_IN_A_BATCH)


def overdispersion(model: Model) -> Check:
    """Groups are the file's rows of counts, which may vary more than chance allows."""
    code, sample, forecast = "overdispersion", model.sample, model.forecast
    if not sample.rules.count_nodes or sample.rules.frequency:
        return not_checked(code, "no-trials")
    if not model.rows_are_independent:
        return not_checked(code, "dependent-rows")
    parts = (
        forecast.encoder,
        model.family,
        forecast.layout,
        forecast.estimates,
        sample.outcome_codes,
    )
    found = _test(model, code, sample.selected.total(partial(_by_row, sample.rules, *parts)))
    if isinstance(found, dict):
        return found
    rows, statistic, df, p_value = found
    is_large = statistic / df > _NOTABLE_DISPERSION and departure(model, statistic, df) > TRIVIAL
    is_problem = p_value < LEVEL and is_large
    return verdict(code, is_problem, rows=rows, dispersion=statistic / df, df=df, p_value=p_value)
