"""Individuals to whom a `nonparallel` model gives a chance below 0."""

from functools import partial

from logitreport.checks.context import Evidence
from logitreport.checks.verdicts import Checked, Conclusion
from logitreport.core.families import chances
from logitreport.estimators.estimates import Estimates
from logitreport.estimators.rows import Rows
from logitreport.results.checks import CrossingCurves
from logitreport.sums.passes import Passes, total_of


def _impossible(estimates: Estimates, rows: Rows) -> float:
    means = estimates.family.means(estimates.log_odds(rows.design, rows.offset))
    return float(rows.count @ (chances(estimates.family, means) < -1e-12).any(axis=0))


def crossing_curves(evidence: Evidence) -> Passes[Conclusion]:
    if not evidence.model.sample.plan.nonparallel:
        return None
    count = round((yield from total_of(partial(_impossible, evidence.model.estimates.for_sums()))))
    return Checked(CrossingCurves(code="crossing-curves", count=count), count > 0)
