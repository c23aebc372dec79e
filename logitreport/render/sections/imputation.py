"""What was filled in, what that assumes, and the complete rows' result beside the pooled one."""

from logitreport.render import numbers
from logitreport.render.blocks import Part, ReportTable, TableRow, paragraph
from logitreport.render.wording import Wording
from logitreport.results import Comparison, OddsRatio
from logitreport.results.fit import Imputation

_MOST_NAMED = 10


def _slots(words: Wording, found: Imputation) -> dict[str, object]:
    filled = sorted(found["filled"].items(), key=lambda one: -(one[1] or 0))
    items = [
        words.say(
            "imputation.item",
            name=words.column(name),
            count=count and numbers.count(count),
            share=count and numbers.percent(count / words.results["n"]),
        )
        for name, count in filled
    ]
    complete = found["complete_n"]
    return {
        "times": numbers.count(found["times"]),
        "is_own": found["column"] is None,
        "items": items and words.some(items, _MOST_NAMED),
        "names": items and words.some([words.column(name) for name, _ in filled], 4),
        "using": found["using"] and words.some(list(map(words.column, found["using"]))),
        "complete": complete and numbers.count(complete),
        "incomplete": complete and numbers.count(words.results["n"] - complete),
    }


def _say(key: str, words: Wording) -> str:
    found = words.results["imputation"]
    if found is None:
        return ""
    if found["column"] is None and not found["filled"]:
        return words.say("imputation.nothing") if key == "methods" else ""
    return words.say(f"imputation.{key}", **_slots(words, found))


def in_the_scope(words: Wording) -> str:
    return _say("scope", words)


def in_the_methods(words: Wording) -> str:
    return _say("methods", words)


def _beside(words: Wording, found: Imputation) -> list[tuple[OddsRatio, Comparison]]:
    in_focus = {finding["variable"] for finding in words.results["findings"]}
    pairs = zip(words.results["odds_ratios"], found["odds_ratios"], strict=False)
    return [(pooled, alone) for pooled, alone in pairs if pooled["variable"] in in_focus]


def _differs(pooled: Comparison, alone: Comparison) -> bool:
    low, high = pooled["ci_low"], pooled["ci_high"]
    return bool(alone["estimate"] and low and high and not low <= alone["estimate"] <= high)


def imputation(words: Wording) -> list[Part]:
    found, opening = words.results["imputation"], _say("filled", words)
    if found is None or not opening:
        return []
    text, pairs = [opening, _say("assumes", words)], _beside(words, found)
    if not pairs:
        return [Part("", text)]
    moved = dict.fromkeys(pooled["variable"] for pooled, alone in pairs if _differs(pooled, alone))
    slots = _slots(words, found)
    text.append(words.say("imputation.beside", moved=moved and words.names(moved), **slots))
    rows = [
        TableRow(
            paragraph(
                words.contrast_label(pooled),
                pooled["outcome"]
                and words.say("imputation.odds", odds_of=words.odds_of(pooled["outcome"])),
            ),
            [words.ratio_cell(pooled), words.ratio_cell(alone)],
        )
        for pooled, alone in pairs
    ]
    head = [
        words.say(f"imputation.head.{key}", **slots) for key in ("comparison", "pooled", "alone")
    ]
    return [
        Part(
            "",
            text,
            tables=[
                ReportTable("complete-rows", words.say("imputation.caption"), head, rows, main=1)
            ],
        )
    ]
