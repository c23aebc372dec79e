"""The slots for checks that find fault with the rows, and not with the model's form."""

from collections.abc import Sequence

from logitreport.render import numbers
from logitreport.render.blocks import paragraph
from logitreport.render.numbers import listing
from logitreport.render.wording import Wording
from logitreport.results import checks as records
from logitreport.results.values import Value

Slots = dict[str, object]
MOST_EXAMPLES = 3


def separation(words: Wording, facts: records.Separation) -> Slots:
    examples = []
    for cell in facts["cells"][:MOST_EXAMPLES]:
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


def few_events(words: Wording, facts: records.FewEvents) -> Slots:
    each = facts["per_coefficient"]
    return {
        "events": numbers.count(facts["events"]),
        "outcome": None if words.family == "ordinal" else words.outcome(facts["outcome"]),
        "coefficients": numbers.count(facts["coefficients"]),
        # Cut off, not rounded: 4.96 must not read as the limit of 5.
        "each": numbers.plain(int(10 * each) / 10 if each < 10 else int(each)),
        "limit": numbers.plain(facts["limit"]),
    }


def sparse_cells(words: Wording, facts: records.SparseCells) -> Slots:
    examples = [
        words.say(
            "check.sparse-cells.cell",
            count=numbers.count(cell["count"]),
            total=numbers.count(cell["total"]),
            group=words.among(cell["values"]),
            outcome=cell["outcome"] and words.outcome_head(cell["outcome"]),
        )
        for cell in facts["cells"][:MOST_EXAMPLES]
    ]
    names = dict.fromkeys(name for cell in facts["cells"] for name in cell["values"])
    return {
        "examples": paragraph(*examples),
        "example": paragraph(*examples[:1]),
        "more": facts["number"] - len(examples),
        "limit": facts["limit"],
        "is_ordinal": words.family == "ordinal",
        "names": words.names(names, 4),
    }


def influence(words: Wording, facts: records.Influence) -> Slots:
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


def dropped_rows(words: Wording, facts: records.DroppedRows) -> Slots:
    uneven = facts.get("uneven", [])
    examples = [
        words.say(
            "check.dropped-rows.uneven",
            most=numbers.percent(one["most"]["share"]),
            least=one["least"]["share"] and numbers.percent(one["least"]["share"]),
            first=words.among({one["variable"]: one["most"]["value"]}),
            second=words.place(one["variable"], one["least"]["value"], one["most"]["value"], True),
        )
        for one in sorted(uneven, key=lambda one: one["least"]["share"] - one["most"]["share"])
    ]
    return {
        "example": paragraph(*examples[:1]),
        "examples": paragraph(*examples[:MOST_EXAMPLES]),
        "is_compared": facts["outcome"] is not None,
        "can_impute": not words.results.get("imputation")
        and any(name in words.variables for name in words.results["data"]["missing"]),
        "share": facts["share"] and numbers.percent(facts["share"]),
        "outcome": facts["lopsided"] and words.outcome(facts["outcome"] or ""),
        "among_dropped": numbers.percent(facts["share_dropped"]),
        "among_used": numbers.percent(facts["share_used"]),
    }


def few_clusters(words: Wording, facts: records.FewClusters) -> Slots:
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
        "examples": paragraph(*examples[:MOST_EXAMPLES]),
    }


def outside_data(words: Wording, facts: records.OutsideData) -> Slots:
    examples = [
        words.say(
            "check.outside-data.value",
            setting=words.setting(one["variable"], one["value"]),
            given=words.places(one["given"] or {}),
            low=words.value(one["variable"], one["minimum"]),
            high=words.value(one["variable"], one["maximum"]),
        )
        for one in facts["values"][:MOST_EXAMPLES]
    ]
    names = dict.fromkeys(one["variable"] for one in facts["values"])
    return {"examples": paragraph(*examples), "names": words.names(names, 4)}


def far_value(words: Wording, facts: records.FarValue) -> Slots:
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
        for one in facts["variables"][:MOST_EXAMPLES]
    ]
    return {
        "examples": paragraph(*examples),
        "names": words.names(dict.fromkeys(one["variable"] for one in facts["variables"])),
        "number": len(facts["variables"]),
    }


def repeated_rows(words: Wording, facts: records.RepeatedRows) -> Slots:
    return {
        "column": facts["column"],
        "groups": numbers.count(facts["groups"]),
        "rows": numbers.count(facts["rows"]),
        "is_whole": facts["is_whole"],
        "p": numbers.p_statement(facts["p_value"]),
    }


def matched_sets(words: Wording, facts: records.MatchedSets) -> Slots:
    return {
        "name": words.name(facts["variable"]),
        "groups": numbers.count(facts["groups"]),
        "size": numbers.count(round(facts["size"])),
        "term": facts["term"],
    }
