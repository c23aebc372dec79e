"""Tables of odds ratios."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from logitreport.render import cells, numbers
from logitreport.render.blocks import ReportTable, TableRow, paragraph
from logitreport.render.outline import is_crowded
from logitreport.render.sections.counts import counted, events_cell, is_against_its_count
from logitreport.render.wording import Wording
from logitreport.results import Comparison, OddsRatio


class _RatioColumn(NamedTuple):
    head: str
    cells: list[str]
    at_base: str


def _label(words: Wording, ratio: OddsRatio, is_level: bool) -> str:
    label = words.value(ratio["variable"], ratio["to"]) if is_level else words.change(ratio)
    if words.cuts and ratio["outcome"]:
        return words.say("table.at_cut", label=label, odds_of=words.odds_of(ratio["outcome"]))
    return label


def _columns(words: Wording, ratios: Sequence[OddsRatio]) -> list[_RatioColumn]:
    """The model's own odds ratio and its p-value come last."""
    alone = [ratio["unadjusted"] for ratio in ratios]
    places, base = cells.ratio_places(words, [*ratios, *alone]), words.say("table.reference")
    own = [cells.ratio(words, ratio, places) for ratio in ratios]
    for at, ratio in enumerate(ratios):
        if is_against_its_count(words, ratio):
            own[at] = words.say("table.no_events", interval=words.ratio(ratio)["interval"])
    key = "column.adjusted_ratio" if len(words.predictors) > 1 else "column.ratio"
    columns = [
        _RatioColumn(words.say(key), own, base),
        _RatioColumn(
            words.say("column.p_value"), [cells.p_value(r["p_value"]) for r in ratios], ""
        ),
    ]
    if any(alone):
        unadjusted = [cells.ratio(words, ratio, places) for ratio in alone]
        columns.insert(0, _RatioColumn(words.say("column.unadjusted_ratio"), unadjusted, base))
    return columns


def _rows(
    words: Wording, ratios: Sequence[OddsRatio], columns: list[_RatioColumn], outcome: str | None
) -> list[TableRow]:
    """Each starts with the count of its level, or with nothing."""
    rows = []
    for name, places in groupby(range(len(ratios)), key=lambda at: ratios[at]["variable"]):
        own = list(places)
        first = ratios[own[0]]
        has_levels = bool(counted(words, name, first["from"])) and not first["given"]
        lines = []
        if has_levels:
            base = [events_cell(words, name, first["from"], outcome), *(c.at_base for c in columns)]
            lines.append(TableRow(words.value(name, first["from"]), base, "level"))
        for at in own:
            count = events_cell(words, name, ratios[at]["to"], outcome) if has_levels else ""
            shown = [count, *(column.cells[at] for column in columns)]
            lines.append(TableRow(_label(words, ratios[at], has_levels), shown, "level"))
        if len(lines) > 1 and not is_crowded(words.results):
            rows += [TableRow(words.name(name), kind="group"), *lines]
        else:
            label = words.say("table.named", name=words.name(name), label=lines[0].label)
            rows += [TableRow(label, lines[0].cells), *lines[1:]]
    return rows


def _table(
    words: Wording, table_id: str, ratios: Sequence[OddsRatio], is_focus: bool
) -> ReportTable:
    outcome = ratios[0]["outcome"] if words.family == "nominal" else None
    columns = _columns(words, ratios)
    rows, head = _rows(words, ratios, columns, outcome), [column.head for column in columns]
    if any(row.cells and row.cells[0] for row in rows):
        level = outcome or words.response["target"] or ""
        head.insert(0, words.say("table.events", outcome=words.outcome_head(level)))
    else:
        rows = [TableRow(row.label, row.cells[1:], row.kind) for row in rows]
    beside = any(ratio["unadjusted"] for ratio in ratios)
    return ReportTable(
        table_id,
        words.say("table.ratios", odds_of=words.odds_of(outcome), is_focus=is_focus),
        [words.say("column.comparison"), *head],
        rows,
        paragraph(
            len(words.predictors) > 1 and words.say("table.adjusted_note", beside=beside),
            beside
            and not all(ratio["unadjusted"] for ratio in ratios)
            and words.say("table.no_unadjusted"),
            is_focus and not words.is_journal and words.say("table.p_note"),
        ),
        main=len(head) - 1,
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
