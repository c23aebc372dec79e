"""Tables of chances: what was counted, beside what the model gives like for like."""

from collections.abc import Sequence

from logitreport.render import cells, numbers
from logitreport.render.blocks import ReportTable, TableRow, paragraph
from logitreport.render.gaps import rounded_gap
from logitreport.render.sections.counts import events_cell, level_label
from logitreport.render.wording import Wording
from logitreport.results import Chance, Difference, Probability
from logitreport.results.findings import Finding
from logitreport.results.values import Interval, Value

_MOST_PLACES = 2


def by_value(words: Wording, name: str) -> dict[Value, list[Probability]]:
    """The variable's chances that are known: the target's, or each outcome's."""
    grouped: dict[Value, list[Probability]] = {}
    for chance in words.results["probabilities"]:
        if chance["variable"] == name and chance["estimate"] is not None:
            grouped.setdefault(chance["value"], []).append(chance)
    return grouped


def outcome_heads(words: Wording, chances: Sequence[Chance]) -> list[str]:
    if words.family == "binary":
        return [words.say("table.chances.column", is_adjusted=False)]
    return [words.outcome_head(chance["outcome"]) for chance in chances]


def _compared(words: Wording, finding: Finding) -> tuple[dict[Value, Interval], list[Difference]]:
    """Each value's chance, and the gaps. A number is shown across its range, as on page one."""
    name, low, high = finding["variable"], finding["low"], finding["high"]
    gaps = [one for one in words.results["differences"] if one["variable"] == name]
    gaps = [gap for gap in gaps if gap["estimate"] is not None]
    base = words.variables[name]["counts"] and words.variables[name]["values"][0]
    chances: dict[Value, Interval] = {
        point["value"]: Interval(
            estimate=point["chance"], ci_low=point["ci_low"], ci_high=point["ci_high"]
        )
        for point in sorted(finding["points"], key=lambda point: point["value"] != base)
    }
    if words.variables[name]["summary"] and low and high and (wide := finding["difference"]):
        across: Difference = {
            **wide,
            "variable": name,
            "outcome": finding["outcome"],
            "from": low["value"],
            "to": high["value"],
            "given": {},
            "chance_from": low["chance"],
            "chance_to": high["chance"],
            "std_error": None,
        }
        gaps = [across, *(gap for gap in gaps if gap["given"])]
    return chances, gaps


def _gap(words: Wording, gap: Difference, places: int) -> str:
    """One rounded chance less the other, so that the reader's subtraction comes out."""
    first, second = (
        numbers.rounded((chance or 0) * words.out_of, places)
        for chance in (gap["chance_from"], gap["chance_to"])
    )
    size = (second - first) / words.out_of
    shown = Interval(estimate=size, ci_low=gap["ci_low"], ci_high=gap["ci_high"])
    return cells.with_limits(words, shown, lambda end: numbers.fixed(end * words.out_of, places))


def _binary_rows(
    words: Wording, name: str, chances: dict[Value, Interval], gaps: list[Difference], places: int
) -> list[TableRow]:
    overall = {gap["to"]: gap for gap in gaps if not gap["given"]}
    bases, rows = (
        {gap["from"] for gap in overall.values()},
        [TableRow(words.name(name), kind="group")],
    )
    for value, chance in chances.items():
        gap = words.say("table.chances.base") if value in bases else numbers.ABSENT
        shown = [
            events_cell(words, name, value, None),
            cells.chance(words, chance, places),
            _gap(words, overall[value], places) if value in overall else gap,
        ]
        rows.append(TableRow(level_label(words, name, value), shown, "level"))
    for within in (gap for gap in gaps if gap["given"]):
        label = words.say(
            "change.pair",
            second=level_label(words, name, within["to"]),
            first=level_label(words, name, within["from"]),
            given=words.settings(within["given"]),
        )
        ends = (within["chance_to"], within["chance_from"])
        pair = [cells.out_of(words, end or 0, places) for end in ends]
        shown = ["", words.say("cell.against", pair=pair), _gap(words, within, places)]
        rows.append(TableRow(label, shown, "level"))
    return rows


def _binary(words: Wording, names: Sequence[str]) -> tuple[list[str], list[TableRow]]:
    findings = {finding["variable"]: finding for finding in words.results["findings"]}
    compared = {name: _compared(words, findings[name]) for name in names}
    needs = [
        rounded_gap(gap["chance_from"] or 0, gap["chance_to"] or 0, gap, words.out_of).places
        for _, gaps in compared.values()
        for gap in gaps
    ]
    places = min(max([int(words.is_journal), *needs]), _MOST_PLACES)
    rows = [row for name in names for row in _binary_rows(words, name, *compared[name], places)]
    heads = [
        words.say("table.chances.column", is_adjusted=len(words.predictors) > 1),
        words.say("table.chances.gap"),
    ]
    if any(row.cells and row.cells[0] for row in rows):
        return [words.say("table.chances.observed"), *heads], rows
    return heads, [TableRow(row.label, row.cells[1:], row.kind) for row in rows]


def _by_outcome(words: Wording, names: Sequence[str]) -> tuple[list[str], list[TableRow]]:
    grouped = {name: by_value(words, name) for name in names}
    every = [chances for values in grouped.values() for chances in values.values()]
    places = cells.chance_places(words, [one for own in every for one in own])
    rows = []
    for name, values in grouped.items():
        rows.append(TableRow(words.name(name), kind="group"))
        for value, chances in values.items():
            shown = [cells.chance(words, chance, places) for chance in chances]
            rows.append(TableRow(level_label(words, name, value), shown, "level"))
    return outcome_heads(words, every[0]), rows


def chances_table(words: Wording, in_focus: Sequence[str]) -> ReportTable | None:
    names = [name for name in in_focus if by_value(words, name)]
    if not names:
        return None
    is_binary = words.family == "binary"
    heads, rows = (_binary if is_binary else _by_outcome)(words, names)
    return ReportTable(
        "chances",
        words.say("table.chances.caption"),
        [words.say("column.variable"), *heads],
        rows,
        paragraph(
            not is_binary and words.say("table.chances.note"),
            words.about["sampling_weights"]
            and len(heads) == 3
            and is_binary
            and words.say("table.weighted"),
            any(words.variables[name]["interacts_with"] for name in names)
            and words.say("table.chances.interaction", has_groups=is_binary),
        ),
        main=len(heads) - 1 if is_binary else 0,
    )
