"""Predictors that move together so closely that their separate ratios are unsure."""

import numpy as np

from logitreport.checks.context import Evidence
from logitreport.checks.verdicts import Checked, Conclusion, Unchecked
from logitreport.estimators.inference import number
from logitreport.results.checks import Collinearity, Inflated

_LIMIT = 10
# On large data an inflated interval can still be narrow, and then there is no harm.
_NARROW = 1.1


def collinearity(evidence: Evidence) -> Conclusion:
    """Fox and Monette's (1992) generalised inflation, for each column, among main effects."""
    axes = evidence.axes
    if len(axes) < 2:
        return Unchecked("collinearity", "one-predictor")
    inverse = np.linalg.inv(np.linalg.qr(np.hstack(list(axes.values())), mode="r"))
    parts = np.split(inverse, np.cumsum([own.shape[1] for own in axes.values()]))
    inflation = {
        name: float(np.exp(np.linalg.slogdet(part @ part.T)[1] / len(evidence.main_columns[name])))
        for name, part in zip(axes, parts, strict=False)
    }
    wide = {
        one["variable"]
        for one in evidence.odds_ratios
        if (one["ci_high"] or np.inf) >= _NARROW * (one["ci_low"] or 0)
    }
    names = [name for name in axes if inflation[name] > _LIMIT and name in wide]
    found = [Inflated(variable=name, inflation=number(inflation[name])) for name in names]
    largest = number(max(inflation.values()))
    facts = Collinearity(code="collinearity", variables=found, largest=largest, limit=_LIMIT)
    return Checked(facts, bool(names), names)
