"""Predictors that move together so closely that their separate ratios are unsure."""

import numpy as np

from logitreport.checks.context import Evidence
from logitreport.checks.verdicts import Checked, Conclusion, Unchecked
from logitreport.results.checks import Collinearity, Inflated

_LIMIT = 10
# On large data an inflated interval can still be narrow, and then there is no harm.
_NARROW = 1.1


def collinearity(evidence: Evidence) -> Conclusion:
    """Fox and Monette's (1992) generalised inflation, for each column, among main effects."""
    model = evidence.model
    basis, encoder = model.basis, model.sample.encoder
    if basis.aliases is not None:
        return Unchecked("collinearity", "aliased")
    users = np.bincount([t for p in model.sample.predictors.values() for t in p.terms], minlength=1)
    groups = {
        name: [
            column for t in predictor.terms if users[t] == 1 for column in encoder.terms[t].columns
        ]
        for name, predictor in model.sample.predictors.items()
    }
    groups = {name: columns for name, columns in groups.items() if columns}
    if len(groups) < 2:
        return Unchecked("collinearity", "one-predictor")
    # Rows with the design's own cross-products, so that its conditioning is not squared.
    root = np.linalg.cholesky(basis.products).T
    rows = root if basis.loadings is None else root @ basis.loadings
    if encoder.terms[0].factors == ():
        rows = rows[1:]  # what is left of each column beside the intercept
    axes = [np.linalg.qr(rows[:, columns])[0] for columns in groups.values()]
    inverse = np.linalg.inv(np.linalg.qr(np.hstack(axes), mode="r"))
    inflation = {}
    for name, part in zip(
        groups, np.split(inverse, np.cumsum([a.shape[1] for a in axes])), strict=False
    ):
        inflation[name] = float(np.exp(np.linalg.slogdet(part @ part.T)[1] / len(part)))
    wide = {
        one["variable"]
        for one in evidence.odds_ratios
        if (one["ci_high"] or np.inf) >= _NARROW * (one["ci_low"] or 0)
    }
    found = [
        Inflated(variable=name, inflation=value)
        for name, value in inflation.items()
        if value > _LIMIT and name in wide
    ]
    largest = max(inflation.values())
    facts = Collinearity(code="collinearity", variables=found, largest=largest, limit=_LIMIT)
    return Checked(facts, bool(found))
