"""A paper's first table: the predictors in each group of the exposure."""

from logitreport.render import cells, numbers
from logitreport.render.blocks import ReportTable, TableRow, paragraph
from logitreport.render.sections.counts import level_label, yes_or_no
from logitreport.render.wording import Wording
from logitreport.results.table_one import Measure, TableOne, Trait
from logitreport.results.values import Value


def _is_median(words: Wording, trait: Trait) -> bool:
    return trait["is_skewed"] or words.variables[trait["variable"]]["is_date"]


def _measure(words: Wording, trait: Trait, measure: Measure) -> str:
    spread = 10 * (trait["measures"][0]["sd"] or 0)  # so that the SD shows two digits
    if not measure["quartiles"]:
        return numbers.ABSENT
    if words.variables[trait["variable"]]["is_date"]:
        low, middle, high = map(numbers.date, measure["quartiles"])
    elif trait["is_skewed"]:
        low, middle, high = (numbers.measure(one, spread) for one in measure["quartiles"])
    else:
        spread = min(spread, 99) if spread < 1000 else spread  # papers give a mean age a decimal
        mean, sd = (numbers.measure(one, spread) for one in (measure["mean"], measure["sd"]))
        return words.say("data.table.spread", mean=mean, sd=sd)
    return words.say("table_one.median", median=middle, low=low, high=high)


def _rows(words: Wording, trait: Trait, columns: int, has_gaps: bool) -> list[TableRow]:
    name = trait["variable"]
    beside = [numbers.fixed(trait["standardised_difference"], 2)]
    beside += [numbers.count(trait["rows_missing"] + trait["gaps"])] * has_gaps
    if trait["measures"]:
        is_median = _is_median(words, trait)
        label = words.say("table_one.number", name=words.titled(name), is_median=is_median)
        return [TableRow(label, [*(_measure(words, trait, m) for m in trait["measures"]), *beside])]
    title, rows = words.say("table_one.category", name=words.titled(name)), []
    base = words.variables[name]["values"][0]
    for level in sorted(trait["levels"], key=lambda level: level["value"] != base):
        shown = [
            words.say("data.table.count", count=count, share=cells.percent(words, share, 1))
            for count, share in zip(level["counts"], level["shares"], strict=True)
        ]
        if yes_or_no(words, name, level["value"]):
            return [TableRow(title, shown + beside)]
        label = level_label(words, name, level["value"])
        rows.append(TableRow(label, shown + [""] * len(beside), "level"))
    return [TableRow(title, [""] * columns + beside), *rows]


def _head(words: Wording, by: str, value: Value) -> str:
    """The caption names the variable, so among several levels a word can stand alone."""
    level = words.value(by, value)
    is_alone = len(words.variables[by]["counts"]) > 2 and level[:1].isalpha()
    return level if is_alone else words.group(by, value)


def table_one(words: Wording, table: TableOne) -> ReportTable:
    by, traits = table["by"], table["traits"]
    groups = [
        _head(words, by, value) if by else words.outcome_head(str(value))
        for value in table["groups"]
    ]
    head = [
        words.say("table_one.head", name=name, count=count)
        for name, count in zip([words.say("column.all"), *groups], table["counts"], strict=True)
    ]
    has_gaps = any(trait["rows_missing"] or trait["gaps"] for trait in traits)
    measured = [trait for trait in traits if trait["measures"]]
    keys = ["difference"] + ["missing"] * has_gaps
    return ReportTable(
        "table-1",
        words.say("table_one.caption", by=words.name(by) if by else words.outcome_name),
        [words.say("table_one.trait"), *head, *(words.say(f"table_one.{key}") for key in keys)],
        [row for trait in traits for row in _rows(words, trait, len(head), has_gaps)],
        paragraph(
            words.say(
                "table_one.note",
                has_levels=any(trait["levels"] for trait in traits),
                has_medians=any(_is_median(words, trait) for trait in measured),
                has_means=not all(_is_median(words, trait) for trait in measured),
                has_several=len(groups) > 2,
                has_gaps=any(trait["gaps"] for trait in traits),
                has_dropped=any(trait["rows_missing"] for trait in traits),
                ungrouped=table["counts"][0] - sum(table["counts"][1:]),
            ),
            words.about["sampling_weights"] and words.say("table_one.weighted"),
        ),
    )
