"""Rows of counts that vary more than chance allows. The estimator makes the test."""

import math

from logitreport.checks import remedies
from logitreport.checks.context import Checked, Conclusion, Evidence
from logitreport.estimators.batches import LEVEL
from logitreport.results.checks import Overdispersion


def overdispersion(evidence: Evidence) -> Conclusion:
    model, rules, found = evidence.model, evidence.model.sample.rules, evidence.model.dispersion
    if rules.frequency or not rules.count_nodes:
        return "no-trials"
    effects = model.designs.get("random_effects", [])
    if found is None and (model.sample.cluster_keys is not None or effects):
        return "allowed-for"
    if found is None:
        return "dependent-rows" if model.row_fit else "not-offered"
    if math.isnan(found.p_value):
        return "saturated" if found.df < 1 else "small-groups"
    facts = Overdispersion(
        code="overdispersion",
        rows=found.rows,
        df=found.df,
        dispersion=float(found.dispersion),
        p_value=found.p_value,
    )
    if model.errors == "batches" or any(one["dispersion"] for one in effects):
        return Checked(facts, True, untested="allowed-for")
    return Checked(facts, found.p_value < LEVEL, remedy=remedies.with_default_errors)
