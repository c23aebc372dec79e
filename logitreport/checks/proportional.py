"""Whether one odds ratio suits every cut of an ordinal response."""

import numpy as np

from logitreport.checks.context import Evidence
from logitreport.checks.verdicts import not_checked, verdict
from logitreport.estimators.parallel import LEVEL
from logitreport.results.checks import Check

_CODE = "proportional-odds"


def proportional_odds(evidence: Evidence) -> Check | None:
    found = evidence.parallel
    if found is None or isinstance(found, str):
        return found and not_checked(_CODE, found)
    tests, largest = found.variables, None
    ranked = sorted(tests, key=lambda name: tests[name].p_value)
    differing = [name for name in tests if tests[name].p_value < LEVEL] or ranked[:1]
    if found.cuts:
        rows = np.array([pair.difference for pair in evidence.pairs])
        apart = np.ptp(found.cuts.coefficients[found.cuts.layout.slots] @ rows.T, axis=0)
        largest = np.exp(min(apart.max(), 700))
    names = differing if found.fails else []
    return verdict(
        _CODE, found.fails, p_value=found.overall.p_value, variables=names, largest_ratio=largest
    )
