"""The main model and its variants side by side, and whether the answer survives them."""

from collections.abc import Sequence
from itertools import compress
from math import inf, log
from typing import NamedTuple

from logitreport.render import cells, figures, numbers
from logitreport.render.blocks import Figure, Part, ReportTable, TableRow, paragraph
from logitreport.render.numbers import listing
from logitreport.render.sections.other_models import (
    captioned_forest,
    comparison_label,
    how_it_was_fitted,
    key_of_comparison,
    main_events,
    tally,
    with_other_variables,
)
from logitreport.render.wording import Wording
from logitreport.results import Comparison, Variable
from logitreport.results.other_models import Variant

_MOST_ACROSS = 3  # comparisons; with more, the models run across instead
_MOST_DEPARTURES = 3
_DEPARTURES = ("reversed", "gone", "weaker", "appears")


class _Shown(NamedTuple):
    name: str
    n: float | None
    events: float | None
    ratios: dict[object, Comparison]


def _in_order(words: Wording) -> list[_Shown]:
    """From crude to fully adjusted, and then the rest."""
    results, variants = words.results, words.results.get("models", [])

    def shown(one: Variant) -> _Shown:
        ratios = {key_of_comparison(ratio): ratio for ratio in one["odds_ratios"]}
        return _Shown(one["name"], one["n"], one["events"], dict(ratios))

    own = (one for one in results["odds_ratios"] if words.variables[one["variable"]]["focus"])
    main = _Shown(
        words.say("models.main"),
        results["n"],
        main_events(words),
        {key_of_comparison(ratio): ratio for ratio in own},
    )
    fitted = [one for one in variants if not one["unfitted"]]
    before, after = ([shown(o) for o in fitted if o["is_nested"] == side] for side in (True, False))
    return [*before, main, *after]


def _comparisons(words: Wording, shown: Sequence[_Shown]) -> dict[object, Comparison]:
    found = {key: ratio for model in shown for key, ratio in model.ratios.items()}
    order = [finding["variable"] for finding in words.results["findings"]]
    return dict(sorted(found.items(), key=lambda one: order.index(one[1]["variable"])))


def _quoted(words: Wording, variants: Sequence[Variant]) -> str:
    return words.some([words.say("name.quoted", name=one["name"]) for one in variants], 4)


def _range(words: Wording) -> str:
    """Of the odds ratio that is furthest from 1 in the main model, if one variable is in focus."""
    shown, results = _in_order(words), words.results
    own = [one for one in results["odds_ratios"] if words.variables[one["variable"]]["focus"]]
    if len(results["findings"]) != 1 or not own:
        return ""
    widest = max(own, key=lambda one: abs(log(one["estimate"] or 1)))
    each = (model.ratios.get(key_of_comparison(widest)) for model in shown)
    ratios = [one for one in each if one and one["estimate"]]
    if len(ratios) < 2:
        return ""
    ends = (pick(one["estimate"] or 0 for one in ratios) for pick in (min, max))
    low, high = (numbers.ratio_at(end, cells.ratio_places(words, ratios)) for end in ends)
    return words.say(
        "models.range",
        low=low,
        high=high,
        name=words.name(widest["variable"]),
        change=words.change(widest),
        odds_of=widest["outcome"] and words.odds_of(widest["outcome"]),
    )


def _is_alike(words: Wording, variant: Variant) -> bool:
    """On other rows, whether each ratio that is judged otherwise lies in the main interval."""
    main = {key_of_comparison(one): one for one in words.results["odds_ratios"]}
    pairs = [
        (one["estimate"], main.get(key_of_comparison(one)))
        for one in variant["odds_ratios"]
        if variant["agreement"].get(one["variable"]) in _DEPARTURES
    ]
    return bool(pairs and not variant["shares_rows"]) and all(
        ratio and own and (own["ci_low"] or 0) <= ratio <= (own["ci_high"] or inf)
        for ratio, own in pairs
    )


def _how_it_differs(words: Wording, judged: Sequence[Variant]) -> str:
    """A verdict can change with the amount of data alone, and a crude model is meant to differ."""
    departing = [one for one in judged if set(one["agreement"].values()) & set(_DEPARTURES)]
    kinds = {how for one in departing for how in one["agreement"].values()} & set(_DEPARTURES)
    if all(one["is_nested"] for one in departing):
        rest = [one for one in judged if one not in departing]
        return words.say("models.needs_adjustment", same=rest and _quoted(words, rest))
    if kinds <= {"weaker", "appears"} and all(_is_alike(words, one) for one in departing):
        return words.say("models.alike")
    return words.say("models.differs", is_narrow=kinds == {"weaker"})


def survival(words: Wording) -> str:
    """The sentences that page one repeats."""
    results, variants = words.results, words.results.get("models")
    if not variants:
        return ""
    judged = [one for one in variants if set(one["agreement"].values()) - {"unknown"}]
    departures = [
        words.say(f"models.departs.{how}", name=words.name(name), models=_quoted(words, some))
        for name in (finding["variable"] for finding in results["findings"])
        for how in _DEPARTURES
        if (some := [one for one in variants if one["agreement"].get(name) == how])
    ]
    survives = results["model_comparison"]["survives"]
    unfitted = [one for one in variants if one["unfitted"]]
    unjudged = [one for one in variants if one not in judged and one not in unfitted]
    verdicts = [
        [one["agreement"].get(finding["variable"], "unknown") != "unknown" for one in judged]
        for finding in results["findings"]
    ]
    compared = list(compress(results["findings"], map(any, verdicts)))
    return paragraph(
        survives is False and _how_it_differs(words, judged),
        survives
        and words.say(
            "models.survives",
            count=len(judged),
            only=_quoted(words, judged),
            is_all=len(judged) == len(variants),
            has_link=any(one["verdict"] == "clear" for one in compared),
            is_several=len(compared) > 1,
            among=len(compared) < len(results["findings"])
            and words.names(one["variable"] for one in compared),
        ),
        survives and not all(map(all, verdicts)) and words.say("models.partly"),
        *departures[:_MOST_DEPARTURES],
        departures[_MOST_DEPARTURES:] and words.say("models.more"),
        _range(words),
        unfitted and words.say("models.unfitted", models=_quoted(words, unfitted)),
        unjudged and words.say("models.unjudged", models=_quoted(words, unjudged)),
    )


def _holds(words: Wording, predictors: Sequence[str]) -> str:
    focus = [name for name in predictors if words.variables[name]["focus"]]
    is_alone = len(focus) == 1
    others = [name for name in predictors if not (is_alone and name in focus)]
    return words.say("models.holds", names=words.names(others, 12), is_alone=is_alone)


def _described(words: Wording, variant: Variant) -> str:
    about, parts = words.about, []
    if variant["formula"] != about["formula"]:
        is_told = variant["is_plain"] and set(variant["predictors"]) != set(words.predictors)
        parts.append(
            _holds(words, variant["predictors"])
            if is_told
            else words.say("models.formula", formula=variant["formula"])
        )
    if variant["has_own_outcome"]:
        parts.append(words.say("models.own_outcome"))
    if variant["within"] and not (words.results["random_effects"] or words.results["matching"]):
        parts.append(words.say("models.within", names=words.names(variant["within"])))
    if variant["filter"] != about["filter"]:
        own = variant["filter"] and words.condition(variant["filter"])
        parts.append(words.say("models.rows", condition=own, replaces=about["filter"]))
    parts += [
        words.say(f"models.key.{key}", value=value)
        for key, value in variant["differs"].items()
        if key not in ("errors", "method", "intervals")
    ]
    parts += how_it_was_fitted(words, variant)
    return words.say("models.described", name=variant["name"], parts=parts)


def _between(words: Wording, variable: Variable) -> str:
    """A step is the same everywhere on a line, but another formula may have a curve."""
    if not (variable["focus"] and variable["kind"] in ("linear", "log")):
        return ""
    first, second = (words.value(variable["name"], value) for value in variable["values"])
    return words.say(
        "models.between", name=words.name(variable["name"]), first=first, second=second
    )


def _note(words: Wording, variants: Sequence[Variant]) -> str:
    main = words.say(
        "models.described", name=words.say("models.main"), parts=[_holds(words, words.predictors)]
    )
    fitted = [one for one in variants if not one["unfitted"]]
    may_bend = not all(one["is_plain"] for one in fitted)
    return paragraph(
        *(_described(words, one) for one in fitted if one["is_nested"]),
        main,
        *(_described(words, one) for one in fitted if not one["is_nested"]),
        *(_between(words, one) for one in words.variables.values() if may_bend),
    )


def _table(words: Wording, shown: Sequence[_Shown], found: dict[object, Comparison]) -> ReportTable:
    places = cells.ratio_places(words, [one for model in shown for one in model.ratios.values()])
    lines = {words.say("models.n"): [numbers.count(model.n or 0) for model in shown]}
    if words.family == "binary":
        lines[words.say("models.events")] = [numbers.count(model.events or 0) for model in shown]
    counts = len(lines)
    for key, comparison in found.items():
        own = [cells.ratio(words, model.ratios.get(key), places) for model in shown]
        lines[comparison_label(words, comparison)] = own
    names = [model.name for model in shown]
    if len(found) <= _MOST_ACROSS:
        head = [words.say("models.model"), *lines]
        rows = [
            TableRow(*one) for one in zip(names, zip(*lines.values(), strict=True), strict=True)
        ]
        main = counts + 1 if found else 0
    else:
        head, rows = [words.say("models.comparison"), *names], [TableRow(*o) for o in lines.items()]
        main = 1
    is_one = len({one["outcome"] for one in found.values()}) == 1
    odds_of = is_one and words.odds_of(next(iter(found.values()))["outcome"])
    has_gaps = any(key not in model.ratios for model in shown for key in found)
    note = paragraph(_note(words, words.results["models"]), has_gaps and words.say("models.absent"))
    caption = words.say("models.caption", odds_of=odds_of)
    return ReportTable("model-ratios", caption, head, rows, note, main=main)


def _figures(
    words: Wording, shown: Sequence[_Shown], found: dict[object, Comparison]
) -> list[Figure]:
    rows = [
        figures.forest_row(
            words,
            model.ratios[key],
            words.say("models.row", name=model.name, tally=tally(words, model.events, model.n)),
            words.contrast_label(comparison),
            words.odds_of(comparison["outcome"]),
        )
        for key, comparison in found.items()
        for model in shown
        if key in model.ratios
    ]
    return captioned_forest(
        words, rows, words.say("models.figure", has_events=words.family == "binary")
    )


def _lost(words: Wording) -> str:
    comparison = words.results.get("model_comparison")
    lost = comparison and comparison["individuals_lost"]
    return words.say("models.lost", lost=numbers.count(lost)) if lost else ""


def models(words: Wording) -> list[Part]:
    if not (variants := words.results.get("models")):
        return []
    words = with_other_variables(words)
    shown = _in_order(words)
    found = _comparisons(words, shown)
    reasons = (
        words.say("models.reason", name=one["name"], reason=words.say(f"unfitted.{reason}"))
        for one in variants
        if (reason := one["unfitted"])
    )
    text = [survival(words), paragraph(_lost(words), *reasons)]
    return [
        Part("", list(filter(None, text)), tables=[_table(words, shown, found)]),
        Part("", [], _figures(words, shown, found)),
    ]


def in_the_methods(words: Wording) -> str:
    if not (variants := words.results.get("models")):
        return ""
    imputed = words.results["imputation"]
    return words.say(
        "models.methods",
        names=listing([words.say("name.quoted", name=one["name"]) for one in variants]),
        count=len(variants),
        shares_rows=not imputed and any(one["shares_rows"] for one in variants),
        shares_copies=imputed and any(one["is_nested"] for one in variants),
        lost=_lost(words),
    )
