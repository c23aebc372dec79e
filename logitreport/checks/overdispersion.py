"""Rows of counts that vary more than chance allows. The estimator makes the test."""

import math

from logitreport.checks.context import Evidence
from logitreport.checks.verdicts import Checked, Conclusion, Unchecked
from logitreport.estimators.batches import LEVEL
from logitreport.results.checks import Overdispersion


def overdispersion(evidence: Evidence) -> Conclusion:
    rules, found = evidence.model.sample.rules, evidence.model.dispersion
    if found is None:
        has_trials = rules.count_nodes and not rules.frequency
        return Unchecked("overdispersion", "dependent-rows" if has_trials else "no-trials")
    if math.isnan(found.p_value):
        return Unchecked("overdispersion", "saturated" if found.df < 1 else "small-groups")
    facts = Overdispersion(
        code="overdispersion",
        rows=found.rows,
        df=found.df,
        dispersion=float(found.dispersion),
        p_value=found.p_value,
    )
    return Checked(facts, found.p_value < LEVEL)
