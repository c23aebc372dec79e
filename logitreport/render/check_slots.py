"""Each check's facts, as the slots of its sentences."""

from collections.abc import Sequence
from typing import assert_never

from logitreport.render import numbers
from logitreport.render.blocks import paragraph
from logitreport.render.contrasts import log_ratio
from logitreport.render.numbers import listing
from logitreport.render.wording import Wording
from logitreport.results import Comparison
from logitreport.results import checks as records
from logitreport.results.values import Value

Slots = dict[str, object]
_MOST_EXAMPLES = 3


def _separation(words: Wording, facts: records.Separation) -> Slots:
    examples = []
    for cell in facts["cells"][:_MOST_EXAMPLES]:
        counts = dict(zip(words.response["levels"], cell["counts"], strict=True))
        seen = [level for level, count in counts.items() if count]
        absent = [level for level, count in counts.items() if not count]
        examples.append(
            words.say(
                "check.separation.all" if len(seen) == 1 else "check.separation.lacks",
                count=numbers.count(sum(cell["counts"])),
                group=words.settings(cell["values"]),
                outcome=words.outcome(seen[0] if len(seen) == 1 else absent[0]),
            )
        )
    return {"names": words.names(facts["variables"]), "examples": paragraph(*examples)}


def _aliased(words: Wording, facts: records.Aliased) -> Slots:
    return {
        "names": words.names(facts["variables"]),
        "terms": words.some(list(dict.fromkeys(facts["terms"]))),
    }


def _few_events(words: Wording, facts: records.FewEvents) -> Slots:
    each = facts["per_coefficient"]
    return {
        "events": numbers.count(facts["events"]),
        "outcome": None if words.family == "ordinal" else words.outcome(facts["outcome"]),
        "coefficients": numbers.count(facts["coefficients"]),
        # Cut off, not rounded: 4.96 must not read as the limit of 5.
        "each": numbers.plain(int(10 * each) / 10 if each < 10 else int(each)),
        "limit": numbers.plain(facts["limit"]),
    }


def _sparse_cells(words: Wording, facts: records.SparseCells) -> Slots:
    examples = [
        words.say(
            "check.sparse-cells.cell",
            count=numbers.count(cell["count"]),
            total=numbers.count(cell["total"]),
            group=words.settings(cell["values"]),
            outcome=cell["outcome"] and words.outcome(cell["outcome"]),
        )
        for cell in facts["cells"][:_MOST_EXAMPLES]
    ]
    names = dict.fromkeys(name for cell in facts["cells"] for name in cell["values"])
    return {
        "examples": paragraph(*examples),
        "more": facts["number"] - len(examples),
        "limit": facts["limit"],
        "is_ordinal": words.family == "ordinal",
        "names": words.names(names, 4),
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


def _influence(words: Wording, facts: records.Influence) -> Slots:
    has_several_files = len({row["source"] for row in facts["rows"]}) > 1
    places = [
        words.say("check.influence.place", **row, names_source=has_several_files)
        for row in facts["rows"]
    ]
    return {
        "count": facts["number"],
        "places": listing(places),
        "listed": len(places),
        "is_of_rows": facts.get("by_batch")
        or words.results["n"] == words.results["data"]["rows_used"],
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


def _dropped_rows(words: Wording, facts: records.DroppedRows) -> Slots:
    uneven = facts.get("uneven", [])
    examples = [
        words.say(
            "check.dropped-rows.uneven",
            most=numbers.percent(one["most"]["share"]),
            least=one["least"]["share"] and numbers.percent(one["least"]["share"]),
            first=words.among({one["variable"]: one["most"]["value"]}),
            second=words.other_place(
                one["variable"], one["least"]["value"], one["most"]["value"], True
            ),
        )
        for one in sorted(uneven, key=lambda one: one["least"]["share"] - one["most"]["share"])
    ]
    return {
        "example": paragraph(*examples[:1]),
        "examples": paragraph(*examples[:_MOST_EXAMPLES]),
        "is_compared": facts["outcome"] is not None,
        "can_impute": not words.results.get("imputation")
        and any(name in words.variables for name in words.results["data"]["missing"]),
        "share": facts["share"] and numbers.percent(facts["share"]),
        "outcome": facts["lopsided"] and words.outcome(facts["outcome"] or ""),
        "among_dropped": numbers.percent(facts["share_dropped"]),
        "among_used": numbers.percent(facts["share_used"]),
    }


def _few_clusters(words: Wording, facts: records.FewClusters) -> Slots:
    counts: Slots = {
        "clusters": numbers.count(facts["clusters"]),
        "limit": numbers.count(facts["limit"]),
    }
    are_rows = words.results["errors"] == "batches"
    groups = [*facts["lone"], *(one["values"] for one in facts["thin"])]
    examples = [
        words.say(
            "check.few-clusters.group",
            group=words.settings(group),
            clusters=clusters,
            are_rows=are_rows,
        )
        for group, clusters in zip(
            groups,
            [1] * len(facts["lone"]) + [one["clusters"] for one in facts["thin"]],
            strict=True,
        )
    ]
    return counts | {
        "column": words.about["cluster"],
        "are_rows": are_rows,
        "is_adjusted": words.results.get("bias_reduced"),
        "are_few": facts["clusters"] < facts["limit"] and not are_rows,
        "has_lone": bool(facts["lone"]),
        "names": words.names(dict.fromkeys(name for group in groups for name in group), 4),
        "examples": paragraph(*examples[:_MOST_EXAMPLES]),
    }


def _outside_data(words: Wording, facts: records.OutsideData) -> Slots:
    examples = [
        words.say(
            "check.outside-data.value",
            setting=words.setting(one["variable"], one["value"]),
            given=words.places(one["given"] or {}),
            low=words.value(one["variable"], one["minimum"]),
            high=words.value(one["variable"], one["maximum"]),
        )
        for one in facts["values"][:_MOST_EXAMPLES]
    ]
    names = dict.fromkeys(one["variable"] for one in facts["values"])
    return {"examples": paragraph(*examples), "names": words.names(names, 4)}


def _unequal_cuts(words: Wording, variables: list[str]) -> str:
    """The comparison whose odds ratio differs most between two cuts."""
    test = words.results["proportional_odds"]
    by_label: dict[str, list[Comparison]] = {}
    for ratio in test["cut_odds_ratios"] if test else []:
        if ratio["estimate"] and (ratio["variable"] in variables or not variables):
            by_label.setdefault(words.contrast_label(ratio), []).append(ratio)
    ends = {label: sorted(ratios, key=log_ratio) for label, ratios in by_label.items()}
    if not ends:
        return ""
    label = max(ends, key=lambda one: log_ratio(ends[one][-1]) - log_ratio(ends[one][0]))
    cuts = [
        words.say("odds.other_item", odds_of=words.odds_of(one["outcome"]), **words.ratio(one))
        for one in (ends[label][-1], ends[label][0])
    ]
    return words.say("check.proportional-odds.example", comparison=label, cuts=cuts)


def _proportional_odds(words: Wording, facts: records.UnequalOdds) -> Slots:
    test = words.results["proportional_odds"]
    return {
        "names": words.names(facts["variables"]),
        "p": numbers.p_statement(facts["p_value"]),
        "test": words.say(f"check.proportional-odds.{test['test'] if test else 'brant'}"),
        "is_allowed_for": words.results["chances_from"] == "nominal",
        "example": _unequal_cuts(words, facts["variables"]),
    }


def _crossing_curves(words: Wording, facts: records.CrossingCurves) -> Slots:
    return {"count": numbers.count(facts["count"])}


def _confined(words: Wording, one: records.Confined) -> str:
    name, last = words.name(one["variable"]), words.say("name.or")
    if one["tied_to"]:
        return words.say("check.no-overlap.tied", name=name, others=words.names(one["tied_to"]))
    groups = [
        words.some([words.setting(other, value) for value in values], 4, last)
        for other, values in one["among"].items()
    ]
    return words.say("check.no-overlap.among", name=name, groups=words.some(groups, 4))


def _no_overlap(words: Wording, facts: records.NoOverlap) -> Slots:
    found = sorted(
        facts["variables"], key=lambda one: not words.variables[one["variable"]]["focus"]
    )
    return {
        "examples": paragraph(*(_confined(words, one) for one in found[:_MOST_EXAMPLES])),
        "more": words.names(one["variable"] for one in found[_MOST_EXAMPLES:]),
    }


def _shared_link(words: Wording, facts: records.SharedLink) -> Slots:
    examples = (
        words.say("check.shared-link.set", names=words.names(one["variables"]))
        for one in facts["sets"][:_MOST_EXAMPLES]
    )
    return {"examples": paragraph(*examples)}


def _far_value(words: Wording, facts: records.FarValue) -> Slots:
    def written(name: str, values: Sequence[Value]) -> list[str]:
        return [words.value(name, value) for value in values]

    examples = [
        words.say(
            "check.far-value.value",
            name=words.name(one["variable"]),
            values=listing(written(one["variable"], one["values"]), words.say("name.or")),
            count=numbers.count(one["count"]),
            ends=written(one["variable"], [one["minimum"], one["maximum"]]),
        )
        for one in facts["variables"][:_MOST_EXAMPLES]
    ]
    return {
        "examples": paragraph(*examples),
        "names": words.names(dict.fromkeys(one["variable"] for one in facts["variables"])),
        "number": len(facts["variables"]),
    }


def _repeated_rows(words: Wording, facts: records.RepeatedRows) -> Slots:
    return {
        "column": facts["column"],
        "groups": numbers.count(facts["groups"]),
        "rows": numbers.count(facts["rows"]),
        "is_whole": facts["is_whole"],
        "p": numbers.p_statement(facts["p_value"]),
    }


def _matched_sets(words: Wording, facts: records.MatchedSets) -> Slots:
    return {
        "name": words.name(facts["variable"]),
        "groups": numbers.count(facts["groups"]),
        "size": numbers.count(round(facts["size"])),
        "term": facts["term"],
    }


def is_slight(facts: records.Facts) -> bool:
    """Whether a check that found no problem saw something all the same, which must be said."""
    match facts["code"]:
        case "nonlinearity":
            return bool(facts.get("slight"))
        case "collinearity":
            return (facts["largest"] or 0) > facts["limit"]
        case (
            "lack-of-fit"
            | "no-intercept"
            | "overdispersion"
            | "proportional-odds"
            | "repeated-rows"
        ):
            return facts["p_value"] < 0.05
    return False


def slots(words: Wording, facts: records.Facts) -> Slots:
    match facts["code"]:
        case "separation":
            return _separation(words, facts)
        case "aliased":
            return _aliased(words, facts)
        case "proportional-odds":
            return _proportional_odds(words, facts)
        case "crossing-curves":
            return _crossing_curves(words, facts)
        case "overdispersion":
            return _overdispersion(words, facts)
        case "few-clusters":
            return _few_clusters(words, facts)
        case "dropped-rows":
            return _dropped_rows(words, facts)
        case "nonlinearity":
            return _nonlinearity(words, facts)
        case "lack-of-fit":
            return _lack_of_fit(words, facts)
        case "few-events":
            return _few_events(words, facts)
        case "collinearity":
            return _collinearity(words, facts)
        case "outside-data":
            return _outside_data(words, facts)
        case "influence":
            return _influence(words, facts)
        case "sparse-cells":
            return _sparse_cells(words, facts)
        case "no-overlap":
            return _no_overlap(words, facts)
        case "no-intercept":
            return {"p": numbers.p_statement(facts["p_value"])}
        case "shared-link":
            return _shared_link(words, facts)
        case "far-value":
            return _far_value(words, facts)
        case "repeated-rows":
            return _repeated_rows(words, facts)
        case "matched-sets":
            return _matched_sets(words, facts)
    assert_never(facts)
