"""Tables of odds ratios."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from logitreport.render import cells, numbers
from logitreport.render.blocks import ReportTable, TableRow, paragraph
from logitreport.render.outline import is_crowded
from logitreport.render.sections.counts import (
    counted,
    events_cell,
    is_against_its_count,
    level_label,
)
from logitreport.render.wording import Wording
from logitreport.results import Comparison, Difference, OddsRatio
from logitreport.results.checks import overturned_by
from logitreport.results.values import Ratio

_MOST_UNDER_HEADS = 16  # of more ratios, each variable's name shares the line of its base


class _RatioColumn(NamedTuple):
    head: str
    cells: list[str]
    at_base: str = ""


def ratio_of_chances(words: Wording, ratio: OddsRatio) -> Difference | None:
    """For the same comparison, and the ratio's own outcome or else the target."""
    outcome = ratio["outcome"] if words.family == "nominal" else words.response["target"]
    for one in words.risk_ratios.get((ratio["variable"], ratio["from"], ratio["to"]), ()):
        if (one["outcome"], one["given"]) == (outcome, ratio["given"]):
            return one if one["estimate"] is not None else None
    return None


def _label(words: Wording, ratio: OddsRatio, is_level: bool, with_values: bool) -> str:
    name = ratio["variable"]
    label = level_label(words, name, ratio["to"]) if is_level else words.change(ratio)
    # An odds ratio holds for any such step, but a ratio of chances only for one.
    if with_values and words.change_form(name) != "pair":
        first, second = words.value(name, ratio["from"]), words.value(name, ratio["to"])
        label = words.say("table.as_from", label=label, first=first, second=second)
    if words.cuts and ratio["outcome"]:
        return words.say("table.at_cut", label=label, odds_of=words.odds_of(ratio["outcome"]))
    return label


def _odds_columns(words: Wording, ratios: Sequence[OddsRatio]) -> dict[str, _RatioColumn]:
    alone = [ratio["unadjusted"] for ratio in ratios]
    places, base = cells.ratio_places(words, [*ratios, *alone]), words.say("table.reference")

    def shown(ratio: OddsRatio, entry: Ratio | None) -> str:
        if entry and is_against_its_count(words, {**ratio, "estimate": entry["estimate"]}):
            return words.say("table.no_events", interval=words.ratio(entry)["interval"])
        return cells.ratio(words, entry, places)

    columns = {}
    if any(alone):
        own = [shown(ratio, ratio["unadjusted"]) for ratio in ratios]
        columns["alone"] = _RatioColumn(words.say("column.unadjusted_ratio"), own, base)
    head = words.say("column.adjusted_ratio" if len(words.predictors) > 1 else "column.ratio")
    columns["main"] = _RatioColumn(head, [shown(ratio, ratio) for ratio in ratios], base)
    p_values = [
        cells.p_value(None if is_against_its_count(words, one) else one["p_value"])
        for one in ratios
    ]
    return columns | {"p": _RatioColumn(words.say("column.p_value"), p_values)}


def _rows(
    words: Wording,
    ratios: Sequence[OddsRatio],
    columns: dict[str, _RatioColumn],
    outcome: str | None,
) -> list[TableRow]:
    """Each starts with the count of its level, or with nothing."""
    rows, has_room = [], "times" not in columns
    for name, places in groupby(range(len(ratios)), key=lambda at: ratios[at]["variable"]):
        own, lines = list(places), []
        first = ratios[own[0]]
        has_levels = bool(counted(words, name, first["from"])) and not first["given"]
        if has_levels:
            count = events_cell(words, name, first["from"], outcome, has_room)
            base = [count, *(column.at_base for column in columns.values())]
            lines.append(TableRow(level_label(words, name, first["from"]), base, "level"))
        for at in own:
            count = events_cell(words, name, ratios[at]["to"], outcome, has_room)
            label = _label(words, ratios[at], has_levels, with_values=not has_room)
            shown = [
                count if has_levels else "",
                *(column.cells[at] for column in columns.values()),
            ]
            lines.append(TableRow(label, shown, "level"))
        if len(lines) == 2 and has_levels and not words.variables[name]["focus"]:
            pair = [line.label for line in lines[::-1]]
            lines = [TableRow(words.say("cell.against", pair=pair), lines[1].cells)]
        if len(lines) > 1 and len(ratios) <= _MOST_UNDER_HEADS:
            rows += [TableRow(words.name(name), kind="group"), *lines]
        else:
            label = words.say("table.named", name=words.name(name), label=lines[0].label)
            rows += [TableRow(label, lines[0].cells), *lines[1:]]
    return rows


def _note(words: Wording, ratios: Sequence[OddsRatio], is_focus: bool, has_counts: bool) -> str:
    results, alone = words.results, [ratio["unadjusted"] for ratio in ratios]
    others = len(results["findings"]) == 1 and words.names(
        (one for one in words.predictors if one != ratios[0]["variable"]), 30
    )
    tied = [one["variable"] for one in results["findings"] if one["tested_with"]]
    lost = sorted(overturned_by(results["checks"]))
    within = [words.grouping(one) for one in results["random_effects"]]
    return paragraph(
        len(words.predictors) > 1
        and is_focus
        and words.say("table.adjusted_note", beside=any(alone), others=others),
        results["matching"] and words.say("table.matched"),
        within and words.say("table.within", groups=words.some(within)),
        has_counts and words.about["sampling_weights"] and words.say("table.weighted"),
        results["chances_from"] != "model" and words.say("table.not_proportional"),
        is_focus and tied and words.say("table.tied", names=words.names(tied)),
        is_focus and lost and words.say("table.overturned", names=words.names(lost)),
        any(alone) and not all(alone) and words.say("table.no_unadjusted"),
        any(is_against_its_count(words, ratio) for ratio in ratios)
        and words.say("table.no_events_note"),
        is_focus and words.say("table.p_note", has_several=len(ratios) > 1),
    )


def _table(
    words: Wording, table_id: str, ratios: Sequence[OddsRatio], is_focus: bool
) -> ReportTable:
    outcome = ratios[0]["outcome"] if words.family == "nominal" else None
    level = words.outcome_head(outcome or words.response["target"] or "")
    columns, is_in_full = _odds_columns(words, ratios), is_focus and not is_crowded(words.results)
    if is_in_full and any(times := [ratio_of_chances(words, ratio) for ratio in ratios]):
        head = words.say("table.times", outcome=words.family != "binary" and level)
        columns["times"] = _RatioColumn(head, cells.ratios(words, times), columns["main"].at_base)
    rows, heads = _rows(words, ratios, columns, outcome), [one.head for one in columns.values()]
    # Other tables have the counts too, unless they are cut short.
    wants_counts = is_focus and (words.is_journal or "times" not in columns)
    if has_counts := wants_counts and any(row.cells and row.cells[0] for row in rows):
        heads.insert(
            0,
            words.say(
                "table.events",
                outcome=level,
                has_shares=words.has_chances and "times" not in columns,
                family=words.family,
            ),
        )
    else:
        rows = [TableRow(row.label, row.cells[1:], row.kind) for row in rows]
    return ReportTable(
        table_id,
        words.say("table.ratios", odds_of=words.odds_of(outcome), is_focus=is_focus),
        [words.say("column.comparison"), *heads],
        rows,
        _note(words, ratios, is_focus, has_counts),
        main=heads.index(columns["main"].head) + 1,
    )


def odds_ratio_tables(words: Wording, is_focus: bool) -> list[ReportTable]:
    """Of the variables in focus, or of the others. A nominal model has one for each outcome."""
    stem = "odds-ratios" if is_focus else "adjustments"
    by_outcome: dict[str | None, list[OddsRatio]] = {}
    for ratio in words.results["odds_ratios"]:
        if words.variables[ratio["variable"]]["focus"] == is_focus:
            outcome = ratio["outcome"] if words.family == "nominal" else None
            by_outcome.setdefault(outcome, []).append(ratio)
    tables = [
        _table(words, f"{stem}-{at}" if len(by_outcome) > 1 else stem, ratios, is_focus)
        for at, ratios in enumerate(by_outcome.values(), 1)
    ]
    return [replace(table, note="") for table in tables[:-1]] + tables[-1:]


def _across(
    words: Wording, table_id: str, ratios: Sequence[Comparison], base: str | None
) -> ReportTable:
    """A column for each cut, or for each outcome against `base`."""
    outcomes = list(dict.fromkeys(ratio["outcome"] or "" for ratio in ratios))
    rows: dict[str, dict[str, str]] = {}
    for ratio, cell in zip(ratios, cells.ratios(words, ratios), strict=True):
        row = rows.setdefault(words.contrast_label(ratio), dict.fromkeys(outcomes, numbers.ABSENT))
        row[ratio["outcome"] or ""] = cell
    heads = [words.rather(one, base) if base else words.odds_of(one) for one in outcomes]
    return ReportTable(
        table_id,
        words.say(f"table.{table_id}.caption"),
        [words.say("column.comparison"), *heads],
        [TableRow(label, list(row.values())) for label, row in rows.items()],
        words.say(f"table.{table_id}.note"),
    )


def ordinal_checks(words: Wording) -> list[ReportTable]:
    test = words.results["proportional_odds"]
    if test is None:
        return []
    tables = []
    if test["cut_odds_ratios"]:
        tables.append(_across(words, "cuts", test["cut_odds_ratios"], None))
    if nominal := test["nominal_odds_ratios"]:
        tables.append(_across(words, "nominal", nominal, test["nominal_reference"]))
    return tables
