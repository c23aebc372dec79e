"""Predictors that say the same: exactly, nearly, or enough to share one link."""

import numpy as np

from logitreport.checks.axes import main_columns
from logitreport.checks.bearing import quick
from logitreport.checks.context import LEVEL, Checked, Conclusion, Evidence
from logitreport.estimators.inference import number
from logitreport.results.checks import Aliased, Collinearity, Inflated, LinkedSet, SharedLink
from logitreport.sums.passes import Passes

_MOST_INFLATION = 10
# On large data an inflated interval can still be narrow, and then there is no harm.
_NARROW = 1.1
_CLOSE = 0.5  # a correlation; between categories, the largest canonical one


def aliased(evidence: Evidence) -> Conclusion:
    sample, lost = evidence.model.sample, evidence.model.basis.lost_columns
    names = [name for term in sample.encoder.terms for name in term.names]
    each = sample.predictors.items()
    if matching := evidence.model.designs.get("matching"):
        # The matching takes up the intercept, and every term that all members of a set share.
        varying = [one for name, one in each if name not in matching["same_within"]]
        columns = [column for one in varying for column in one.design_columns(sample.encoder)]
        lost = lost & np.isin(np.arange(len(lost)), columns)
    terms = [name for name, is_lost in zip(names, lost, strict=True) if is_lost]
    variables = [name for name, one in each if lost[one.design_columns(sample.encoder)].any()]
    about = [
        one["variable"]
        for one in evidence.findings
        if one["variable"] in variables and not one["tested_with"]
        if one["verdict"] == "unknown" or not (one["odds_ratio"] and one["odds_ratio"]["estimate"])
    ]
    return Checked(Aliased(code="aliased", variables=variables, terms=terms), bool(terms), about)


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
    names = [name for name in axes if inflation[name] > _MOST_INFLATION and name in wide]
    found = [Inflated(variable=name, inflation=number(inflation[name])) for name in names]
    largest = number(max(inflation.values()))
    facts = Collinearity(
        code="collinearity", variables=found, largest=largest, limit=_MOST_INFLATION
    )
    return Checked(facts, bool(names), names)


def _partners(axes: dict[str, np.ndarray], name: str) -> list[str]:
    angles = ((other, axes[name].T @ axes[other]) for other in axes if other != name)
    # The first norm is never the smaller, and costs far less.
    near = (pair for pair in angles if np.linalg.norm(pair[1]) > _CLOSE)
    return [other for other, products in near if np.linalg.norm(products, 2) > _CLOSE]


def shared_link(evidence: Evidence) -> Passes[Conclusion]:
    """Correlated variables that are clearly linked with the outcome together, and not alone."""
    model, axes, predictors = quick(evidence.model), evidence.axes, evidence.model.sample.predictors
    if len(axes) < 2:
        return "one-predictor"
    is_unclear = {
        one["variable"]: one["verdict"] in ("open", "suggestive") and not one["tested_with"]
        for one in evidence.findings
    }
    level, sets, taken = LEVEL / len(is_unclear), [], set()
    for first in [name for name in is_unclear if is_unclear[name] and name in axes]:
        members = [] if first in taken else [first]
        for member in members:  # which grows as partners are found
            for other in _partners(axes, member):
                if other not in is_unclear:
                    own = yield from model.test_terms(predictors[other].terms)
                    is_unclear[other] = own.p_value >= LEVEL
                if is_unclear[other] and other not in members:
                    members.append(other)
        taken.update(members)
        if len(members) > 1:
            terms = sorted({place for name in members for place in predictors[name].terms})
            p_value = (yield from model.test_terms(terms)).p_value
            if p_value < level:
                names = [name for name in predictors if name in members]
                sets.append(LinkedSet(variables=names, p_value=float(p_value)))
    names = [name for one in sets for name in one["variables"]]
    facts = SharedLink(code="shared-link", sets=sets)
    # An analyst who names one in `focus` asks for its link with the others held fixed.
    return Checked(
        facts, bool(sets), names, untested="touches" if evidence.agenda.focus else "overturns"
    )
