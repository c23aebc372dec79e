"""How the model did on rows that it had not seen, and what acting on it would do."""

from collections.abc import Sequence
from functools import partial

from logitreport.render import cells, charts, numbers
from logitreport.render.blocks import Figure, Part, ReportTable, TableRow, paragraph
from logitreport.render.charts.decision import decision_chart
from logitreport.render.figures import calibration_figure, figure
from logitreport.render.page_one import predicting
from logitreport.render.page_one.predicting import say
from logitreport.render.wording import Wording
from logitreport.results.validation import EventScore, Threshold, Validation
from logitreport.results.values import Interval

_MOST_CHARTS = 6
_TINY = 1e-6
_MEASURES = ("auc", "intercept", "slope", "expected", "observed", "brier", "guessing")


def _percent(words: Wording, share: float, score: EventScore) -> str:
    if 0 < min(share, 1 - share) < _TINY:
        return say(words, "all_but", is_none=share < 0.5)
    places = len(str(predicting.out_of(score) // 100)) - 1
    is_plain = numbers.rounded(100 * share, places) in (0, 100)
    return numbers.percent(share) if is_plain else numbers.percent_at(share, places)


def _with_limits(words: Wording, one: Interval) -> str:
    return cells.with_limits(words, one, partial(numbers.fixed, places=2))


def _measures(words: Wording, score: EventScore) -> dict[str, str]:
    places = 3 if score["brier_guessing"] >= 0.05 else 5
    shown = (
        _with_limits(words, score["auc"]),
        _with_limits(words, score["calibration_intercept_interval"]),
        _with_limits(words, score["calibration_slope_interval"]),
        _percent(words, score["expected"], score),
        _percent(words, score["observed"], score),
        numbers.fixed(score["brier"], places),
        numbers.fixed(score["brier_guessing"], places),
    )
    return dict(zip(_MEASURES, shown, strict=True))


def _measures_table(words: Wording, scores: Sequence[EventScore]) -> ReportTable:
    rows = []
    for score in scores:
        rows += [TableRow(say(words, "measures.group", score), kind="group")] * (len(scores) > 1)
        rows += [
            TableRow(say(words, f"measures.{key}"), [shown, say(words, f"ideal.{key}")])
            for key, shown in _measures(words, score).items()
        ]
    head = [say(words, f"measures.head.{key}") for key in ("measure", "found", "ideal")]
    caption, note = say(words, "measures.caption"), say(words, "measures.note")
    return ReportTable("validation-measures", caption, head, rows, note, main=1)


def _calibration(words: Wording, score: EventScore) -> Figure:
    groups, write = score["gains"][::-1], partial(_percent, words, score=score)
    caption = say(words, "calibration.caption", score, has_bars=groups[0]["ci_low"] is not None)
    return calibration_figure(words, score["outcome"], groups, caption, write)


def _gains_chart(words: Wording, found: Validation) -> Figure:
    tenths = found["gains"]
    chart = charts.roc_chart(
        [0, *(one["share_so_far"] for one in tenths)],
        [0, *(one["events_so_far"] or 0 for one in tenths)],
        *(say(words, f"gains.chart.{key}") for key in ("x", "y", "diagonal", "line")),
    )
    middle = tenths[(len(tenths) - 1) // 2]
    share, caught = map(numbers.percent, (middle["share_so_far"], middle["events_so_far"]))
    alt = say(words, "top", share=share, caught=caught)
    return figure(chart, alt, say(words, "gains.chart.caption"))


def _gains_table(words: Wording, found: Validation) -> ReportTable:
    rows = [
        TableRow(
            say(words, "gains.tenth", tenth=one["tenth"], is_first=not at),
            [
                numbers.count(one["n"]),
                numbers.count(one["events"]),
                _percent(words, one["predicted"], found),
                _percent(words, one["observed"], found),
                numbers.percent(one["share_so_far"]),
                numbers.percent(one["events_so_far"]),
            ],
        )
        for at, one in enumerate(found["gains"])
    ]
    keys = ("tenth", "n", "events", "predicted", "observed", "so_far", "caught")
    head = [say(words, f"gains.head.{key}") for key in keys]
    note = say(words, "gains.note", has_ties=len(rows) < 10)
    return ReportTable("gains", say(words, "gains.caption"), head, rows, note, main=4)


def _threshold_row(words: Wording, one: Threshold) -> TableRow:
    counts, (caught, alarms, missed, cleared) = predicting.out_of_hundred(words, one), one["shares"]
    total = predicting.out_of(words.results["validation"])
    shares = (
        part / (part + rest) if part + rest else None
        for part, rest in ((caught, missed), (cleared, alarms))
    )
    return TableRow(
        numbers.level(one["threshold"]),
        [
            *(counts[key] for key in ("caught", "alarms", "missed", "cleared")),
            *map(numbers.percent, shares),
            numbers.fixed(total * one["net_benefit"], 1),
        ],
    )


def _thresholds_table(words: Wording, thresholds: Sequence[Threshold]) -> ReportTable:
    rising = sorted(thresholds, key=lambda one: one["threshold"])
    keys = ("threshold", "caught", "alarms", "missed", "cleared", "sensitivity", "specificity")
    head = [say(words, f"thresholds.head.{key}") for key in (*keys, "benefit")]
    caption, note = say(words, "thresholds.caption"), say(words, "thresholds.note")
    rows = [_threshold_row(words, one) for one in rising]
    return ReportTable("thresholds", caption, head, rows, note, main=1)


def _decision_curve(words: Wording, found: Validation, marked: Sequence[Threshold]) -> Figure:
    curve = found["decision_curve"]
    titles = [say(words, f"decision.{key}") for key in ("x", "y", "model", "everyone", "nobody")]
    ahead = [
        numbers.level(one["threshold"])
        for one in curve
        if one["net_benefit"] > max(one["net_benefit_of_all"], 0) + 1e-12
    ]
    return figure(
        decision_chart(curve, marked, predicting.out_of(found), titles),
        say(words, "decision.alt", ahead=ahead, count=len(curve)),
        say(words, "decision.caption", has_marks=bool(marked)),
    )


def _acting(words: Wording, found: Validation) -> Part:
    thresholds = words.results.get("thresholds", [])
    told = [
        paragraph(
            say(words, "acting.head", threshold=numbers.level(one["threshold"])),
            predicting.acting(words, one),
        )
        for one in thresholds[1:3]
    ]
    return Part(
        say(words, "decision.heading"),
        [say(words, "decision.opening"), *told],
        [_decision_curve(words, found, thresholds)] if found["decision_curve"] else [],
        [_thresholds_table(words, thresholds)] if thresholds else [],
    )


def validation(words: Wording) -> list[Part]:
    if (found := words.results.get("validation")) is None:
        return []
    scores = [found, *found["others"]]
    charted = [one for one in scores[:_MOST_CHARTS] if one["gains"]]
    drawn = [_calibration(words, one) for one in charted]
    has_gains = len(found["gains"]) > 1 and found["events"] > 0
    drawn += [_gains_chart(words, found)] if has_gains else []
    opening = paragraph(
        predicting.tested_on(words, 20),
        words.results["random_effects"] and say(words, "groups"),
    )
    parts = [
        Part("", [opening], tables=[_measures_table(words, scores)]),
        Part("", [], drawn, [_gains_table(words, found)] if has_gains else []),
    ]
    is_actionable = found["decision_curve"] or words.results.get("thresholds")
    return [*parts, _acting(words, found)] if is_actionable else parts


def in_the_methods(words: Wording) -> str:
    if (found := words.results.get("validation")) is None:
        return ""
    return say(
        words,
        "methods",
        source=found["source"],
        share=found["share"] and numbers.level(found["share"]),
        folds=found["folds"],
        by_clusters=found["by_clusters"],
        within_folds=found["within_folds"],
        clusters=found["clusters"],
        is_imputed=words.results["imputation"] is not None,
        has_benefit=bool(found["decision_curve"] or words.results.get("thresholds")),
    )


def in_the_abstract(words: Wording) -> str:
    found = words.results.get("validation")
    return say(words, "abstract", **_measures(words, found)) if found else ""
