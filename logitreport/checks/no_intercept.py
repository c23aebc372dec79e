"""Whether the data contradict a formula that leaves the intercept out."""

from functools import partial

import numpy as np

from logitreport.checks import remedies
from logitreport.checks.added_columns import gains
from logitreport.checks.context import Evidence
from logitreport.checks.verdicts import LEVEL, TRIVIAL, Checked, Conclusion, Unchecked, departure
from logitreport.estimators.rows import Rows
from logitreport.results.checks import NoIntercept
from logitreport.sums.passes import Passes


def _ones(rows: Rows) -> list[np.ndarray]:
    return [np.ones((len(rows.y), 1))]


def no_intercept(evidence: Evidence) -> Passes[Conclusion]:
    model = evidence.model
    if model.basis.constant is not None or model.sample.plan.is_matched:
        return None
    if model.row_fit is None:
        return Unchecked("no-intercept", "not-offered")
    found = yield from gains(model, model.row_fit, _ones, [1])
    if found is None or np.isnan(found[0].p_value):
        return Unchecked("no-intercept", "too-few-clusters" if found else "too-large")
    statistic, df, p_value = found[0]
    facts = NoIntercept(code="no-intercept", p_value=p_value, size=departure(model, statistic, df))
    is_problem = p_value < LEVEL and facts["size"] > TRIVIAL
    return Checked(facts, is_problem, remedy=partial(remedies.with_terms, [()]))
