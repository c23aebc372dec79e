"""Each check's facts, as the slots of its sentences. Those about the rows are in `row_slots`."""

from collections.abc import Callable

from logitreport.render import numbers
from logitreport.render.blocks import paragraph
from logitreport.render.sections import row_slots
from logitreport.render.sections.counts import averaged_over
from logitreport.render.sections.row_slots import MOST_EXAMPLES, Slots
from logitreport.render.wording import Wording
from logitreport.results import Comparison
from logitreport.results import checks as records


def _aliased(words: Wording, facts: records.Aliased) -> Slots:
    return {
        "names": words.names(facts["variables"]),
        "terms": words.some(list(dict.fromkeys(facts["terms"]))),
    }


def _collinearity(words: Wording, facts: records.Collinearity) -> Slots:
    return {
        "names": words.names(one["variable"] for one in facts["variables"]),
        "largest": numbers.digits(facts["largest"]),
        "limit": numbers.plain(facts["limit"]),
    }


def _nonlinearity(words: Wording, facts: records.Nonlinearity) -> Slots:
    bent = facts["variables"]
    return {
        "names": words.names(one["variable"] for one in bent),
        "terms": words.some([one["suggestion"] for one in bent], 4),
        "checked": words.names(facts["checked"]),
        "slight": words.names(one["variable"] for one in facts.get("slight", ())),
    }


def _lack_of_fit(words: Wording, facts: records.LackOfFit) -> Slots:
    return {"groups": numbers.count(facts["groups"]), "p": numbers.p_statement(facts["p_value"])}


def _overdispersion(words: Wording, facts: records.Overdispersion) -> Slots:
    return {
        "is_allowed_for": words.results["errors"] == "batches"
        or any(one["dispersion"] for one in words.results["random_effects"]),
        "dispersion": numbers.ratio(facts["dispersion"]),
        "p": numbers.p_statement(facts["p_value"]),
    }


def _size(ratio: Comparison) -> float:
    return ratio["estimate"] or 1


def _unequal_cuts(words: Wording, variables: list[str]) -> str:
    """The comparison whose odds ratio differs most between two cuts."""
    test = words.results["proportional_odds"]
    by_label: dict[str, list[Comparison]] = {}
    for ratio in test["cut_odds_ratios"] if test else []:
        if ratio["estimate"] and (ratio["variable"] in variables or not variables):
            by_label.setdefault(words.contrast_label(ratio), []).append(ratio)
    ends = {label: sorted(ratios, key=_size) for label, ratios in by_label.items()}
    if not ends:
        return ""
    label = max(ends, key=lambda one: _size(ends[one][-1]) / _size(ends[one][0]))
    cuts = [
        words.say(
            "check.proportional-odds.cut", odds_of=words.odds_of(one["outcome"]), **words.ratio(one)
        )
        for one in (ends[label][-1], ends[label][0])
    ]
    return words.say("check.proportional-odds.example", comparison=label, cuts=cuts)


def _proportional_odds(words: Wording, facts: records.UnequalOdds) -> Slots:
    test = words.results["proportional_odds"]
    return {
        "names": words.names(facts["variables"]),
        "p": numbers.p_statement(facts["p_value"]),
        "test": words.say(f"check.proportional-odds.{test['test'] if test else 'brant'}"),
        "is_allowed_for": words.results["chances_from"] != "model",
        "is_nominal": words.results["chances_from"] == "nominal",
        "example": _unequal_cuts(words, facts["variables"]),
    }


def _crossing_curves(words: Wording, facts: records.CrossingCurves) -> Slots:
    return {"count": numbers.count(facts["count"])}


def _confined(words: Wording, one: records.Confined) -> str:
    name = words.name(one["variable"])
    if one["tied_to"]:
        return words.say("check.no-overlap.tied", name=name, others=words.names(one["tied_to"]))
    return words.say("check.no-overlap.among", name=name, groups=averaged_over(words, one["among"]))


def _no_overlap(words: Wording, facts: records.NoOverlap) -> Slots:
    found = sorted(
        facts["variables"], key=lambda one: not words.variables[one["variable"]]["focus"]
    )
    return {
        "examples": paragraph(*(_confined(words, one) for one in found[:MOST_EXAMPLES])),
        "more": words.names(one["variable"] for one in found[MOST_EXAMPLES:]),
    }


def _shared_link(words: Wording, facts: records.SharedLink) -> Slots:
    examples = (
        words.say("check.shared-link.set", names=words.names(one["variables"]))
        for one in facts["sets"][:MOST_EXAMPLES]
    )
    return {"examples": paragraph(*examples)}


def _no_intercept(words: Wording, facts: records.NoIntercept) -> Slots:
    return {"p": numbers.p_statement(facts["p_value"])}


_BY_CODE: dict[records.WarningCode, Callable[..., Slots]] = {
    "aliased": _aliased,
    "collinearity": _collinearity,
    "crossing-curves": _crossing_curves,
    "dropped-rows": row_slots.dropped_rows,
    "far-value": row_slots.far_value,
    "few-clusters": row_slots.few_clusters,
    "few-events": row_slots.few_events,
    "influence": row_slots.influence,
    "lack-of-fit": _lack_of_fit,
    "matched-sets": row_slots.matched_sets,
    "no-intercept": _no_intercept,
    "no-overlap": _no_overlap,
    "nonlinearity": _nonlinearity,
    "outside-data": row_slots.outside_data,
    "overdispersion": _overdispersion,
    "proportional-odds": _proportional_odds,
    "repeated-rows": row_slots.repeated_rows,
    "separation": row_slots.separation,
    "shared-link": _shared_link,
    "sparse-cells": row_slots.sparse_cells,
}


def slots(words: Wording, facts: records.Facts) -> Slots:
    return _BY_CODE[facts["code"]](words, facts)
