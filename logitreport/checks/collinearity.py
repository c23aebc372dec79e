"""Predictors that move together so closely that their separate ratios are unsure."""

import numpy as np

from logitreport.checks.axes import main_columns
from logitreport.checks.context import Checked, Conclusion, Evidence
from logitreport.estimators.inference import number
from logitreport.results.checks import Collinearity, Inflated

_LIMIT = 10
# On large data an inflated interval can still be narrow, and then there is no harm.
_NARROW = 1.1


def collinearity(evidence: Evidence) -> Conclusion:
    """Fox and Monette's (1992) generalised inflation, for each column, among main effects."""
    axes, columns = evidence.axes, main_columns(evidence.model)
    if len(axes) < 2:
        return "one-predictor"
    inverse = np.linalg.inv(np.linalg.qr(np.hstack(list(axes.values())), mode="r"))
    parts = np.split(inverse, np.cumsum([own.shape[1] for own in axes.values()]))
    inflation = {
        name: float(np.exp(np.linalg.slogdet(part @ part.T)[1] / len(columns[name])))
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
