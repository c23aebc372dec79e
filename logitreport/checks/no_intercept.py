"""Whether the data contradict a formula that leaves the intercept out."""

from functools import partial

import numpy as np

from logitreport.checks import remedies
from logitreport.checks.added_columns import gains
from logitreport.checks.context import LEVEL, TRIVIAL, Checked, Conclusion, Evidence, departure
from logitreport.design.cases import Cases
from logitreport.results.checks import NoIntercept
from logitreport.sums.passes import Passes


def _ones(cases: Cases) -> list[np.ndarray]:
    return [np.ones((len(cases), 1))]


def no_intercept(evidence: Evidence) -> Passes[Conclusion]:
    model = evidence.filled
    if model.basis.constant is not None or model.sample.plan.is_matched:
        return None
    found = yield from gains(model, _ones, [1])
    if isinstance(found, str):
        return found
    statistic, df, p_value = found[0]
    facts = NoIntercept(code="no-intercept", p_value=p_value, size=departure(model, statistic, df))
    is_problem = p_value < LEVEL and facts["size"] > TRIVIAL
    return Checked(facts, is_problem, remedy=partial(remedies.with_terms, [()]))
