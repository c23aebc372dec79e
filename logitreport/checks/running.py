"""Every check, in shared passes."""

from collections.abc import Callable, Generator
from dataclasses import replace

from logitreport.checks.bearing import bearing
from logitreport.checks.context import Checked, Conclusion, Evidence
from logitreport.checks.cuts import crossing_curves, proportional_odds
from logitreport.checks.dependence import few_clusters, overdispersion, repeated_rows
from logitreport.checks.dropped_rows import dropped_rows
from logitreport.checks.far_value import far_value
from logitreport.checks.influence import influence
from logitreport.checks.reach import no_overlap, outside_data
from logitreport.checks.related import aliased, collinearity, shared_link
from logitreport.checks.shape import lack_of_fit, no_intercept, nonlinearity
from logitreport.checks.thin_data import few_events, matched_sets, separation, sparse_cells
from logitreport.results.checks import Check, Inapplicable, Obstacle, WarningCode
from logitreport.sums.passes import Passes, together

Rule = Callable[[Evidence], Conclusion | Passes[Conclusion]]

_RULES: dict[WarningCode, Rule] = {
    "separation": separation,
    "aliased": aliased,
    "proportional-odds": proportional_odds,
    "few-events": few_events,
    "few-clusters": few_clusters,
    "dropped-rows": dropped_rows,
    "nonlinearity": nonlinearity,
    "lack-of-fit": lack_of_fit,
    "influence": influence,
    "crossing-curves": crossing_curves,
    "overdispersion": overdispersion,
    "collinearity": collinearity,
    "sparse-cells": sparse_cells,
    "outside-data": outside_data,
    "no-overlap": no_overlap,
    "no-intercept": no_intercept,
    "shared-link": shared_link,
    "far-value": far_value,
    "repeated-rows": repeated_rows,
    "matched-sets": matched_sets,
}
_TESTS_OF_SHAPE, _MOST_COPIES = ("nonlinearity", "lack-of-fit"), 5


def _apply(rule: Rule, evidence: Evidence) -> Passes[Conclusion]:
    found = rule(evidence)
    return (yield from found) if isinstance(found, Generator) else found


def _in_most_copies(evidence: Evidence, code: WarningCode, first: Conclusion) -> Conclusion:
    """One imputed copy can show a pattern by its draws alone, so most of a few must show it."""
    copies = evidence.model.copies[:_MOST_COPIES]
    if not (code in _TESTS_OF_SHAPE and copies and _is_problem(first)):
        return first
    others = (
        copies[at].rows.run(_apply(_RULES[code], replace(evidence, copy=at)))
        for at in range(1, len(copies))
    )
    clean = [one for one in others if not _is_problem(one)]
    return clean[0] if 2 * len(clean) >= len(copies) else first


def _is_problem(found: Conclusion) -> bool:
    return isinstance(found, Checked) and found.is_problem


def _stored(
    evidence: Evidence, code: WarningCode, found: Checked | Inapplicable | Obstacle
) -> Check:
    if isinstance(found, str):
        return {"code": code, "status": "not-checked", "reason": found, "facts": {}}
    check: Check = {
        "code": code,
        "status": "problem" if found.is_problem else "none",
        "reason": None,
        "facts": {key: value for key, value in found.facts.items() if key != "code"},
    }
    if found.is_problem:
        check["bearing"] = bearing(evidence, found)
    return check


def run_checks(evidence: Evidence) -> list[Check]:
    found = evidence.model.rows.run(together(_apply(rule, evidence) for rule in _RULES.values()))
    settled = {
        code: _in_most_copies(evidence, code, one) for code, one in zip(_RULES, found, strict=True)
    }
    return [_stored(evidence, code, one) for code, one in settled.items() if one]
