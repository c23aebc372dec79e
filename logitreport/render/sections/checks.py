"""How far to trust it: each check, and the cautions that come of them."""

from typing import assert_never, get_args

from logitreport.render import numbers
from logitreport.render.blocks import Part, paragraph
from logitreport.render.contrasts import log_ratio
from logitreport.render.environment import listing
from logitreport.render.sections import ratio_tables
from logitreport.render.wording import Wording
from logitreport.results import Comparison, Results
from logitreport.results import checks as records
from logitreport.results.checks import Check, facts_of

Slots = dict[str, object]
_MOST_EXAMPLES = 3
CODES = get_args(records.WarningCode)
_CANNOT_APPLY = get_args(records.Inapplicable)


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
    }


def _influence(words: Wording, facts: records.Influence) -> Slots:
    has_several_files = len({row["source"] for row in facts["rows"]}) > 1
    places = [
        words.say("check.influence.place", **row, names_source=has_several_files)
        for row in facts["rows"]
    ]
    return {"count": facts["number"], "places": listing(places), "listed": len(places)}


def _lack_of_fit(words: Wording, facts: records.LackOfFit) -> Slots:
    return {"groups": numbers.count(facts["groups"]), "p": numbers.p_statement(facts["p_value"])}


def _overdispersion(words: Wording, facts: records.Overdispersion) -> Slots:
    return {
        "dispersion": numbers.ratio(facts["dispersion"]),
        "p": numbers.p_statement(facts["p_value"]),
    }


def _dropped_rows(words: Wording, facts: records.DroppedRows) -> Slots:
    return {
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
    groups = [*facts["lone"], *(one["values"] for one in facts["thin"])]
    examples = [
        words.say("check.few-clusters.group", group=words.settings(group), clusters=clusters)
        for group, clusters in zip(
            groups,
            [1] * len(facts["lone"]) + [one["clusters"] for one in facts["thin"]],
            strict=True,
        )
    ]
    return counts | {
        "column": words.about["cluster"],
        "are_few": facts["clusters"] < facts["limit"],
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
    return {
        "names": words.names(facts["variables"]),
        "p": numbers.p_statement(facts["p_value"]),
        "is_slight": facts["p_value"] < 0.05,
        "example": _unequal_cuts(words, facts["variables"]),
    }


def _crossing_curves(words: Wording, facts: records.CrossingCurves) -> Slots:
    return {"count": numbers.count(facts["count"])}


def _slots(words: Wording, facts: records.Facts) -> Slots:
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
    assert_never(facts)


def _having(results: Results, status: str) -> list[Check]:
    found = (check for check in results["checks"] if check["status"] == status)
    return sorted(found, key=lambda check: CODES.index(check["code"]))


def problems(results: Results) -> list[Check]:
    return _having(results, "problem")


def _say(words: Wording, check: Check, key: str) -> str:
    slots = _slots(words, facts_of(check))
    return words.say(f"check.{check['code']}.{key}", **slots)


def short_title(words: Wording, check: Check) -> str:
    return words.say(f"check.{check['code']}.flag")


def cautions(words: Wording) -> list[str]:
    return [_say(words, check, "caution") for check in problems(words.results)]


def _part(words: Wording, check: Check) -> Part:
    code, status = check["code"], check["status"]
    tables = []
    if status == "problem":
        text = [_say(words, check, "problem"), _say(words, check, "next")]
    elif status == "none":
        text = [_say(words, check, "none")]
    else:
        text = [words.say(f"unchecked.{check['reason']}")]
    if code == "proportional-odds" and status != "not-checked":
        tables = ratio_tables.ordinal_checks(words)
    return Part(words.say(f"check.{code}.title"), text, tables=tables, status=status)


def _beside_the_point(words: Wording, found: list[Check]) -> Part:
    """The checks that cannot apply share one paragraph."""
    items = [
        words.say(
            "checks.inapplicable.item",
            flag=short_title(words, check),
            reason=words.say(f"inapplicable.{check['reason']}"),
        )
        for check in found
    ]
    text = words.say(
        "checks.inapplicable.text",
        items=listing(items, words.say("name.or")),
        is_independent=any(check["reason"] == "no-clusters" for check in found),
    )
    return Part(words.say("checks.inapplicable.title"), [text], status="not-checked")


def checks(words: Wording) -> tuple[str, list[Part]]:
    """The opening paragraph, then each check: problems first."""
    found = [_having(words.results, status) for status in ("problem", "none", "not-checked")]
    opening = words.say("checks.opening", problems=len(found[0]), run=len(found[0]) + len(found[1]))
    each = [check for group in found for check in group]
    parts = [_part(words, check) for check in each if check["reason"] not in _CANNOT_APPLY]
    rest = [check for check in each if check["reason"] in _CANNOT_APPLY]
    return opening, [*parts, _beside_the_point(words, rest)] if rest else parts
