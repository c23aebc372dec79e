"""Individuals to whom a `nonparallel` model gives a chance below 0."""

from functools import partial

from logitreport.checks.context import Checked, Conclusion, Evidence
from logitreport.estimators.parallel import below_zero
from logitreport.results.checks import CrossingCurves
from logitreport.sums.passes import Passes, total_of


def crossing_curves(evidence: Evidence) -> Passes[Conclusion]:
    if not evidence.model.sample.plan.nonparallel:
        return None
    count = round((yield from total_of(partial(below_zero, evidence.model.estimates.for_sums()))))
    return Checked(CrossingCurves(code="crossing-curves", count=count), count > 0)
