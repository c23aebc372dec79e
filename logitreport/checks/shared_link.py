"""Correlated variables that are clearly linked with the outcome together, and not alone."""

import numpy as np

from logitreport.checks.bearing import quick
from logitreport.checks.context import LEVEL, Checked, Conclusion, Evidence
from logitreport.results.checks import LinkedSet, SharedLink
from logitreport.sums.passes import Passes

_CLOSE = 0.5  # a correlation; between categories, the largest canonical one


def _partners(axes: dict[str, np.ndarray], name: str) -> list[str]:
    angles = ((other, axes[name].T @ axes[other]) for other in axes if other != name)
    # The first norm is never the smaller, and costs far less.
    near = (pair for pair in angles if np.linalg.norm(pair[1]) > _CLOSE)
    return [other for other, products in near if np.linalg.norm(products, 2) > _CLOSE]


def shared_link(evidence: Evidence) -> Passes[Conclusion]:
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
