"""Tables of odds ratios."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from logitreport.render import numbers
from logitreport.render.blocks import ReportTable, TableRow, paragraph
from logitreport.render.effects import level_counts
from logitreport.render.wording import Wording, key_of
from logitreport.results import Comparison, OddsRatio
from logitreport.results.values import Value


def _events(words: Wording, variable: str, value: Value, outcome: str | None) -> str:
    counts = level_counts(words, variable, key_of(value))
    if not counts:
        return ""
    if words.family == "ordinal":
        return numbers.count(sum(counts))
    at = words.response["levels"].index(outcome or words.response["target"] or "")
    return words.say("table.of", part=numbers.count(counts[at]), whole=numbers.count(sum(counts)))


def _variable_rows(
    words: Wording, name: str, ratios: list[OddsRatio], beside: bool
) -> list[TableRow]:
    rows = [TableRow(words.name(name), kind="group")]
    first = ratios[0]
    has_levels = bool(words.variables[name]["counts"]) and not first["given"]
    if has_levels:
        base = [words.say("table.reference")] * (1 + beside)
        events = _events(words, name, first["from"], first["outcome"])
        rows.append(TableRow(words.value(name, first["from"]), [events, *base, ""], "level"))
    for ratio in ratios:
        label = words.value(name, ratio["to"]) if has_levels else words.change(ratio)
        if words.cuts and ratio["outcome"]:
            label = words.say("table.at_cut", label=label, odds_of=words.odds_of(ratio["outcome"]))
        cells = [_events(words, name, ratio["to"], ratio["outcome"]) if has_levels else ""]
        if beside:
            unadjusted = ratio["unadjusted"]
            cells.append(words.ratio_cell(unadjusted) if unadjusted else numbers.ABSENT)
        cells += [words.ratio_cell(ratio), numbers.p_value(ratio["p_value"])]
        rows.append(TableRow(label, cells, "level"))
    label = words.say("table.named", name=rows[0].label, label=rows[1].label)
    return [TableRow(label, rows[1].cells)] if len(rows) == 2 else rows


def _table(
    words: Wording, table_id: str, ratios: Sequence[OddsRatio], is_focus: bool
) -> ReportTable:
    outcome = ratios[0]["outcome"] if words.family == "nominal" else None
    beside = any(ratio["unadjusted"] for ratio in ratios)
    rows = [
        row
        for name, own in groupby(ratios, key=lambda ratio: ratio["variable"])
        for row in _variable_rows(words, name, list(own), beside)
    ]
    is_adjusted = len(words.predictors) > 1
    keys = ["unadjusted_ratio"] * beside + ["adjusted_ratio" if is_adjusted else "ratio", "p_value"]
    head = [words.say(f"column.{key}") for key in keys]
    if any(row.cells and row.cells[0] for row in rows):
        counted = outcome or words.response["target"] or ""
        key = "table.count" if words.family == "ordinal" else "table.events"
        head.insert(0, words.say(key, outcome=words.outcome_head(counted)))
    else:
        rows = [TableRow(row.label, row.cells[1:], row.kind) for row in rows]
    return ReportTable(
        table_id,
        words.say("table.ratios", odds_of=words.odds_of(outcome), is_focus=is_focus),
        [words.say("column.comparison"), *head],
        rows,
        paragraph(
            is_adjusted and words.say("table.adjusted_note", beside=beside),
            beside
            and not all(ratio["unadjusted"] for ratio in ratios)
            and words.say("table.no_unadjusted"),
            words.say("table.p_note"),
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
    cells: dict[str, dict[str, str]] = {}
    for ratio in ratios:
        row = cells.setdefault(words.contrast_label(ratio), dict.fromkeys(outcomes, numbers.ABSENT))
        row[ratio["outcome"] or ""] = words.ratio_cell(ratio)
    heads = [words.rather(one, base) if base else words.odds_of(one) for one in outcomes]
    return ReportTable(
        table_id,
        words.say(f"table.{table_id}.caption"),
        [words.say("column.comparison"), *heads],
        [TableRow(label, list(row.values())) for label, row in cells.items()],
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
