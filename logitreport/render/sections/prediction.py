"""How well the model predicts, beside guessing."""

from logitreport.render import charts, numbers
from logitreport.render.blocks import Figure, Part, ReportTable, TableRow, paragraph
from logitreport.render.figures import calibration_figure, figure
from logitreport.render.outline import is_crowded
from logitreport.render.topics import grouping
from logitreport.render.wording import Wording
from logitreport.results import Discrimination, Prediction
from logitreport.results.values import Number

_MOST_CHARTS = 6


def _pairs(words: Wording, area: Number) -> str:
    return words.chance(area, out_of=100) if area is not None else ""


def _ranking(words: Wording, one: Discrimination) -> str:
    area = one["auc"]
    limits = [_pairs(words, area["ci_low"]), _pairs(words, area["ci_high"])]
    return words.say(
        "prediction.ranking",
        pairs=_pairs(words, area["estimate"]),
        interval=all(limits) and limits[0] != limits[1] and words.span(*limits),
    )


def _rankings(words: Wording, outcomes: list[Discrimination]) -> str:
    areas = sorted(one["auc"]["estimate"] or 0 for one in outcomes)
    return words.say(
        "prediction.rankings",
        is_ordinal=words.family == "ordinal",
        low=_pairs(words, areas[0]),
        high=_pairs(words, areas[-1]),
    )


def _held_out(words: Wording, prediction: Prediction) -> str:
    areas = sorted(filter(None, (one["auc_cross_validated"] for one in prediction["outcomes"])))
    if not prediction["folds"] or not areas:
        return words.say("prediction.apparent")
    return words.say(
        "prediction.held_out",
        folds=prediction["folds"],
        low=_pairs(words, areas[0]),
        high=_pairs(words, areas[-1]),
        by_cluster=bool(words.about["cluster"]),
    )


def _brier(words: Wording, prediction: Prediction) -> str | None:
    score, guess = prediction["brier"], prediction["brier_guessing"]
    held_out = prediction["brier_cross_validated"]
    if score is None or guess is None or not words.has_chances:
        return None
    return words.say(
        "prediction.brier",
        score=numbers.digits(score, 3),
        guess=numbers.digits(guess, 3),
        held_out=held_out is not None and numbers.digits(held_out, 3),
        is_no_better=held_out is not None and held_out >= guess,
    )


def _roc(words: Wording, one: Discrimination) -> Figure:
    area = numbers.fixed(one["auc"]["estimate"], 2)
    titles = [words.say(f"figure.roc.{key}", area=area) for key in ("x", "y", "diagonal", "area")]
    return figure(
        charts.roc_chart(one["false_alarms"], one["events_caught"], *titles),
        words.say("figure.roc.alt", outcome=words.chance_of(one["outcome"]), area=area),
        words.say("figure.roc.caption"),
    )


def _calibration(words: Wording, one: Discrimination) -> Figure:
    caption = words.say("figure.calibration.caption", outcome=words.chance_of(one["outcome"]))
    return calibration_figure(words, one["outcome"], one["calibration"], caption)


def _table(words: Wording, outcomes: list[Discrimination]) -> ReportTable:
    rows = []
    for one in outcomes:
        area = one["auc"]
        cell = numbers.fixed(area["estimate"], 2)
        if area["ci_low"] is not None and area["ci_high"] is not None:
            limits = words.span(numbers.fixed(area["ci_low"], 2), numbers.fixed(area["ci_high"], 2))
            cell = words.cell(cell, limits)
        held_out = numbers.fixed(one["auc_cross_validated"], 2)
        rows.append(TableRow(words.chance_of(one["outcome"]), [cell, held_out]))
    head = [words.say(f"prediction.table.{key}") for key in ("outcome", "apparent", "held_out")]
    return ReportTable("ranking", words.say("prediction.table.caption"), head, rows)


def prediction(words: Wording) -> Part | None:
    facts = words.results["prediction"]
    outcomes = [one for one in facts["outcomes"] if one["auc"]["estimate"]] if facts else []
    if facts is None or not outcomes:
        return None
    is_binary = words.family == "binary"
    ranking = _ranking(words, outcomes[0]) if is_binary else _rankings(words, outcomes)
    text = [
        paragraph(ranking, _held_out(words, facts), grouping.in_the_prediction(words)),
        _brier(words, facts),
    ]
    if words.about.get("sections") is None and not is_crowded(words.results):
        # Unasked, a small model gets only the gist.
        return Part(words.say("heading.prediction"), [text[0] or ""])
    drawn = [_roc(words, outcomes[0])] if is_binary else []
    drawn += [_calibration(words, one) for one in outcomes[:_MOST_CHARTS] if one["calibration"]]
    tables = [] if is_binary else [_table(words, outcomes)]
    return Part(words.say("heading.prediction"), [one for one in text if one], drawn, tables)
