"""Who is in the data: rows read, used and left out, and a table of them by outcome."""

from logitreport.render import cells, numbers
from logitreport.render.blocks import Part, ReportTable, TableRow, paragraph
from logitreport.render.outline import chosen
from logitreport.render.sections.counts import level_label
from logitreport.render.sections.reading_notes import reading_notes
from logitreport.render.sections.table_one import table_one
from logitreport.render.topics import grouping, hidden
from logitreport.render.wording import Wording
from logitreport.results import LevelCount, Summary, Variable
from logitreport.results.values import Number


def _design(words: Wording) -> str:
    results, about, survey = words.results, words.about, words.results["survey"]
    weighted = about["sampling_weights"] and words.say(
        "data.weighted", column=about["sampling_weights"]
    )
    if survey:
        lone = survey["lone_strata"] and words.say("data.lone_strata", **survey)
        return paragraph(words.say("data.survey", **survey), lone, weighted)
    if about["cluster"] and (count := results["data"]["clusters"]):
        return words.say("data.clusters", count=count, column=words.column(about["cluster"]))
    return paragraph(results["errors"] == "batches" and words.say("data.batches"), weighted)


def _rows(words: Wording) -> str:
    results, facts = words.results, words.results["data"]
    if account := hidden.in_the_data(words):
        return paragraph(account, _design(words), grouping.in_the_data(words))
    gaps = sorted((gap for gap in facts["missing"].items() if gap[1]), key=lambda gap: -gap[1])
    columns = [
        words.say("data.gaps", name=words.name(name), count=count, is_alone=len(gaps) == 1)
        for name, count in gaps
    ]
    return paragraph(
        words.say("data.read", read=facts["rows_read"], used=facts["rows_used"]),
        facts["rows_filtered"]
        and words.say("data.filtered", count=facts["rows_filtered"], limits=words.limits()),
        facts.get("rows_held_out")
        and words.say("validation.held_out", count=facts["rows_held_out"]),
        facts["rows_empty"] and words.say("data.empty", count=facts["rows_empty"]),
        results["rows_dropped"]
        and words.say(
            "data.missing",
            count=results["rows_dropped"],
            columns=words.some(columns, 10),
            overlap=sum(facts["missing"].values()) > results["rows_dropped"],
        ),
        results["n"] != facts["rows_used"] and words.say("data.counted"),
        _design(words),
        grouping.in_the_data(words),
    )


def _left_out(words: Wording) -> str | None:
    response, dropped = words.response, words.results["data"]["dropped_by_outcome"]
    total, counts = sum(dropped), [count or 0 for count in response["counts"]]
    if not total:
        return None
    gaps = [abs(a / total - b / sum(counts)) for a, b in zip(dropped, counts, strict=True)]
    is_binary = words.family == "binary"
    at = response["levels"].index(response["target"] or "") if is_binary else gaps.index(max(gaps))
    return words.say(
        "data.left_out",
        outcome=words.chance_of(response["levels"][at]),
        dropped=[numbers.count(dropped[at]), numbers.count(total)],
        dropped_share=numbers.percent(dropped[at] / total),
        used=numbers.count(counts[at]),
        used_share=numbers.percent(counts[at] / sum(counts)),
        is_weighted=bool(words.about["sampling_weights"]),
        is_problem=any(one["code"] == "dropped-rows" for one in words.results["warnings"]),
    )


def _unused(words: Wording) -> str | None:
    unused = [words.outcome(level) for level in words.results["data"]["unused_outcomes"]]
    for name, variable in words.variables.items():
        unused += [words.setting(name, level) for level in variable["unused_levels"]]
    return words.say("data.unused", levels=words.some(unused, 10)) if unused else None


def _counted(
    words: Wording, level: LevelCount, levels: list[LevelCount], order: list[int]
) -> list[str]:
    counts = [count or 0 for count in level["counts"]]
    totals = [sum(one["counts"][at] or 0 for one in levels) or 1 for at in range(len(counts))]
    if "hidden" in words.results:
        totals = [count or 1 for count in words.response["counts"]]
    # A share of a row is a chance, which a case-control study cannot show.
    of_column = [count / total for count, total in zip(counts, totals, strict=True)]
    own = level["shares"] if words.has_chances else of_column
    shown = [
        numbers.ABSENT
        if level["counts"][at] is None
        else words.say("data.table.count", count=counts[at], share=cells.percent(words, own[at]))
        for at in order
    ]
    return [numbers.count(None if None in level["counts"] else sum(counts)), *shown]


def _measured(words: Wording, variable: Variable, summary: Summary, order: list[int]) -> TableRow:
    scale = summary["sd"] or 0

    def show(value: Number) -> str:
        if value is not None and variable["is_date"]:
            return numbers.date(value)
        return numbers.measure(value, scale)

    def spread(mean: Number, sd: Number) -> str:
        if mean is None:
            return numbers.ABSENT
        return words.say("data.table.spread", mean=show(mean), sd=numbers.measure(sd, scale))

    def end(value: float) -> str:
        is_typed = value == int(value) or len(numbers.plain(value)) <= len(show(value)) + 1
        return numbers.plain(value) if is_typed and not variable["is_date"] else show(value)

    means = [spread(summary["means"][at], summary["sds"][at]) for at in order]
    low, high = summary["minimum"], summary["maximum"]
    ends = low is not None and high is not None and words.span(end(low), end(high))
    name = words.titled(variable["name"])
    label = words.say("data.table.mean", name=name, range=ends, in_days=variable["is_date"])
    return TableRow(label, [spread(summary["mean"], summary["sd"]), *means])


def _counted_in_results(words: Wording) -> set[str]:
    """Of several categories in focus, the counts are printed once, beside their estimates."""
    findings = words.results["findings"]
    if len(findings) < 2 or words.family != "binary" or "results" not in chosen(words.results):
        return set()
    plain = (one for one in findings if one["odds_ratio"] and one["varies"] is None)
    return {one["variable"] for one in plain if words.variables[one["variable"]]["counts"]}


def _table(words: Wording) -> ReportTable:
    response = words.response
    order = list(range(len(response["levels"])))
    if words.family == "binary" and response["levels"][0] != response["target"]:
        order.reverse()
    everyone = LevelCount(value="", counts=response["counts"], shares=response["shares"])
    shown = [numbers.count(words.results["n"]), *_counted(words, everyone, [everyone], order)[1:]]
    rows = [TableRow(words.say("data.table.everyone"), shown, "total")]
    elsewhere = _counted_in_results(words)
    for name, variable in words.variables.items():
        if variable["summary"] and not variable["counts"]:
            rows.append(_measured(words, variable, variable["summary"], order))
        elif name not in elsewhere:
            rows.append(TableRow(words.titled(name), kind="group"))
            for level in variable["counts"]:
                label = level_label(words, name, level["value"])
                rows.append(
                    TableRow(label, _counted(words, level, variable["counts"], order), "level")
                )
    heads = (words.outcome_head(response["levels"][at]) for at in order)
    outcomes = [words.say("figure.heading", text=head) for head in heads]
    return ReportTable(
        "who",
        words.say("data.table.caption"),
        [words.say("column.variable"), words.say("column.all"), *outcomes],
        rows,
        words.say(
            "data.table.note",
            has_chances=words.has_chances,
            is_brief=bool(elsewhere),
            has_gaps=bool(words.results["imputation"]),
            is_weighted=bool(words.about["sampling_weights"]),
            has_numbers=any(variable["summary"] for variable in words.variables.values()),
        ),
    )


def data(words: Wording) -> Part:
    text = [_rows(words), _left_out(words), _unused(words), paragraph(*reading_notes(words))]
    first = words.results.get("table_one") if words.is_journal else None
    table = table_one(words, first) if first and first["traits"] else _table(words)
    return Part(words.say("heading.data"), [one for one in text if one], tables=[table])
