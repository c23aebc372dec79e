"""Whether one odds ratio suits every cut of an ordinal response, and whether the cuts cross."""

from functools import partial

import numpy as np

from logitreport.checks.context import Checked, Conclusion, Evidence
from logitreport.estimators.parallel import LEVEL, below_zero
from logitreport.questions.odds_ratios import differences
from logitreport.results.checks import CrossingCurves, UnequalOdds
from logitreport.sums.passes import Passes, total_of


def proportional_odds(evidence: Evidence) -> Conclusion:
    found = evidence.parallel
    if found is None or isinstance(found, str):
        return found
    tests, largest = found.variables, None
    ranked = sorted(tests, key=lambda name: tests[name].p_value)
    differing = [name for name in tests if tests[name].p_value < LEVEL] or ranked[:1]
    if found.cuts:
        rows = np.asarray(differences(evidence.pairs, evidence.model.sample.encoder.width))
        apart = np.ptp(found.cuts.coefficients[found.cuts.layout.slots] @ rows.T, axis=0)
        largest = float(np.exp(min(apart.max(), 700)))
    facts = UnequalOdds(
        code="proportional-odds",
        p_value=found.overall.p_value,
        variables=differing if found.fails else [],
        largest_ratio=largest,
    )
    if evidence.of_chances is not evidence.model:
        return Checked(facts, found.fails, untested="allowed-for")
    # No other model could be fitted, so chances that the data contradict would be the answer.
    return Checked(facts, found.fails, about=differing, untested="overturns")


def crossing_curves(evidence: Evidence) -> Passes[Conclusion]:
    """Individuals to whom a `nonparallel` model gives a chance below 0."""
    if not evidence.model.sample.plan.nonparallel:
        return None
    count = round((yield from total_of(partial(below_zero, evidence.model.estimates.for_sums()))))
    return Checked(CrossingCurves(code="crossing-curves", count=count), count > 0)
