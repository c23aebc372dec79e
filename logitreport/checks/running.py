"""Every check, in shared passes."""

from collections.abc import Callable, Generator

from logitreport.checks.aliased import aliased
from logitreport.checks.bearing import bearing
from logitreport.checks.collinearity import collinearity
from logitreport.checks.context import Evidence
from logitreport.checks.crossing_curves import crossing_curves
from logitreport.checks.dropped_rows import dropped_rows
from logitreport.checks.far_value import far_value
from logitreport.checks.few_clusters import few_clusters
from logitreport.checks.few_events import few_events
from logitreport.checks.influence import influence
from logitreport.checks.lack_of_fit import lack_of_fit
from logitreport.checks.matched_sets import matched_sets
from logitreport.checks.no_intercept import no_intercept
from logitreport.checks.no_overlap import no_overlap
from logitreport.checks.nonlinearity import nonlinearity
from logitreport.checks.outside_data import outside_data
from logitreport.checks.overdispersion import overdispersion
from logitreport.checks.proportional_odds import proportional_odds
from logitreport.checks.repeated_rows import repeated_rows
from logitreport.checks.separation import separation
from logitreport.checks.shared_link import shared_link
from logitreport.checks.sparse_cells import sparse_cells
from logitreport.checks.verdicts import Checked, Conclusion, Unchecked
from logitreport.results.checks import Check
from logitreport.sums.passes import Passes, together

Rule = Callable[[Evidence], Conclusion | Passes[Conclusion]]

_RULES: list[Rule] = [
    separation,
    aliased,
    proportional_odds,
    few_events,
    few_clusters,
    dropped_rows,
    nonlinearity,
    lack_of_fit,
    influence,
    crossing_curves,
    overdispersion,
    collinearity,
    sparse_cells,
    outside_data,
    no_overlap,
    no_intercept,
    shared_link,
    far_value,
    repeated_rows,
    matched_sets,
]


def _apply(rule: Rule, evidence: Evidence) -> Passes[Conclusion]:
    found = rule(evidence)
    return (yield from found) if isinstance(found, Generator) else found


def _stored(evidence: Evidence, found: Checked | Unchecked) -> Check:
    if isinstance(found, Unchecked):
        return {"code": found.code, "status": "not-checked", "reason": found.reason, "facts": {}}
    check: Check = {
        "code": found.facts["code"],
        "status": "problem" if found.is_problem else "none",
        "reason": None,
        "facts": {key: value for key, value in found.facts.items() if key != "code"},
    }
    if found.is_problem:
        check["bearing"] = bearing(evidence, found)
    return check


def run_checks(evidence: Evidence) -> list[Check]:
    found = evidence.model.rows.run(together(_apply(rule, evidence) for rule in _RULES))
    return [_stored(evidence, one) for one in found if one]
