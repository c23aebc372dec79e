"""Pearson's test of observed against expected counts, among rows alike in every predictor."""

from functools import partial
from itertools import combinations

import numpy as np

from logitreport.checks import remedies
from logitreport.checks.added_columns import Gain, beyond_scatter, gains
from logitreport.checks.context import LEVEL, TRIVIAL, Checked, Conclusion, Evidence, departure
from logitreport.checks.nonlinearity import straight_lines
from logitreport.core.families import chances
from logitreport.design.cases import Cases
from logitreport.design.encoder import Encoder
from logitreport.design.predictors import Predictor
from logitreport.estimators.estimates import Estimates
from logitreport.estimators.rows import Rows
from logitreport.results.checks import LackOfFit
from logitreport.sums.passes import Passes, total_of
from logitreport.sums.tally import Tally, mixed

_MOST_GROUPS = 20_000
_SHARE_LARGE, _LARGE = 0.8, 5  # Cochran's rule for the expected counts
_STARK = 1.5  # a count this many times that expected, and four standard errors from it
_MOST_PRODUCTS = 2e9  # in the test under clusters or weights, which has a column for each group
_WIDEST_CROSSED = 25


def _patterns(encoder: Encoder, predictors: list[Predictor], cases: Cases) -> np.ndarray:
    return mixed([cases.y * 0, *(one.read(encoder, cases.frame.cells) for one in predictors)])


def _by_pattern(fitted: Estimates, predictors: list[Predictor], rows: Rows) -> Tally:
    family = fitted.family
    eta = fitted.layout.log_odds(rows.design, fitted.for_chances, rows.offset)
    observed = rows.y == np.arange(family.levels)[:, None]
    counts = np.vstack([observed, chances(family, family.means(eta))]) * rows.count
    return Tally.of(_patterns(fitted.encoder, predictors, rows.cases), counts, _MOST_GROUPS)


def _indicators(
    encoder: Encoder, predictors: list[Predictor], keys: np.ndarray, cases: Cases
) -> list[np.ndarray]:
    return [(_patterns(encoder, predictors, cases) == keys[:, None]).T.astype(float)]


def _fuller(evidence: Evidence) -> remedies.Remedy | None:
    """With an intercept, bends, and every interaction of two."""
    sample = evidence.model.sample
    present = set(map(frozenset, sample.plan.formula.terms))
    mains = [term[0] for term in sample.plan.formula.terms if len(term) == 1]
    terms = [bend for line in straight_lines(evidence.agenda) for bend in line.bends]
    terms += [()] if evidence.model.basis.constant is None else []
    for pair in combinations(mains, 2):
        if frozenset(pair) not in present and not {*pair[0].columns} & {*pair[1].columns}:
            terms.append(pair)
    is_feasible = terms and sample.encoder.width <= _WIDEST_CROSSED
    return partial(remedies.with_terms, terms) if is_feasible else None


def lack_of_fit(evidence: Evidence) -> Passes[Conclusion]:
    model, predictors = evidence.filled, list(evidence.model.sample.predictors.values())
    if model.sample.plan.is_matched:
        return "not-offered"
    is_plain = model.rows_are_independent or model.errors == "batches"
    facts = (choice.domain.facts for choice in evidence.agenda.choices.values())
    has_groups = not is_plain and all(one.distinct for one in facts if one)
    if model.distinct_rows > max(model.sample.n / 2, 1000) and not has_groups:
        return "small-groups"
    tally = partial(_by_pattern, model.estimates.for_sums(), predictors)
    bins = (yield from total_of(tally)).bins()
    (observed, expected), groups = np.split(bins.sums, 2), len(bins.keys)
    df = groups * model.basis.working.equations - model.basis.working.size
    if df < 1:
        return "saturated"
    if bins.dropped_bits or (expected >= _LARGE).mean() < _SHARE_LARGE:
        return "small-groups"
    misfit = (observed - expected) ** 2 / np.maximum(expected, 1e-300)
    gain = Gain(float(misfit.sum()), df, beyond_scatter(model, misfit.sum(), df))
    if not is_plain:
        if model.distinct_rows * groups**2 > _MOST_PRODUCTS:
            return "too-large"
        columns = partial(_indicators, model.sample.encoder, predictors, bins.keys)
        if isinstance(found := (yield from gains(model, columns, [groups])), str):
            return found
        if not (gain := found[0]).df:
            return "dependent-rows"
    size = departure(model, gain.statistic, gain.df)
    # One small group far from the model is lost in the mean over many large ones.
    is_apart = (observed > _STARK * expected) | (expected > _STARK * observed)
    is_large = size > TRIVIAL or bool((is_apart & (misfit > 16)).any())
    record = LackOfFit(
        code="lack-of-fit",
        groups=groups,
        statistic=gain.statistic,
        df=gain.df,
        p_value=gain.p_value,
        size=size,
    )
    if not (gain.p_value < LEVEL and is_large):
        return Checked(record, False)
    if evidence.of_chances is not evidence.model and groups == len(model.basis.sums):
        return Checked(record, True, untested="allowed-for")  # the nominal model fits exactly
    return Checked(record, True, remedy=_fuller(evidence))
