"""The main model's comparisons in another model, and whether its verdicts hold there."""

from dataclasses import replace

from logitreport.design.predictors import PredictorValue
from logitreport.estimators.model import Model
from logitreport.questions.agenda import Agenda, settle_agenda
from logitreport.questions.extremes import spectrum
from logitreport.questions.findings import findings_alone
from logitreport.questions.odds_ratios import Pair, find_pairs
from logitreport.questions.variables import Choice
from logitreport.results.findings import Finding
from logitreport.results.other_models import Agreement
from logitreport.results.values import Value


def _like(own: Choice, main: Choice) -> Choice | None:
    """With the main model's values, or None if its rows or its terms cannot have them."""
    kinds = [(bool(one.predictor.levels), one.predictor.expression) for one in (own, main)]
    if kinds[0] != kinds[1] or "offset" in (own.kind, main.kind):
        return None
    if not own.predictor.levels:
        low, high = own.domain.ends
        # A line has one ratio for any such difference. A curve's is unknown beyond its rows.
        is_within = all(low <= value <= high for value in main.values)
        is_known = own.kind != "curve" or own.domain.ends == main.domain.ends or is_within
        return replace(own, values=main.values, at=main.at) if is_known else None
    values, at = ([v for v in some if v in own.domain.cells] for some in (main.values, main.at))
    if len(values) < 2 or values[0] != main.values[0]:
        return None
    return replace(own, values=values, at=at or own.at)


def agenda_like(main: Agenda, model: Model, focus: list[str]) -> Agenda:
    """Its focus is on those of these variables that it can compare as the main model does."""
    own = settle_agenda(model.sample)
    shared = (name for name in own.choices if name in main.choices)
    alike = {name: one for name in shared if (one := _like(own.choices[name], main.choices[name]))}
    return replace(own, choices=own.choices | alike, asked=[one for one in focus if one in alike])


def pairs_in_focus(agenda: Agenda) -> list[Pair]:
    return [pair for pair in find_pairs(agenda) if pair.choice.name in agenda.focus]


def _value(choice: Choice, shown: Value) -> PredictorValue:
    return shown if choice.predictor.levels else choice.domain.parse(str(shown), ())


def _points_the_same_way(model: Model, agenda: Agenda, main: Finding) -> bool | None:
    """Between the two values at which the main model's chance is lowest and highest."""
    choice, outcomes = agenda.choices[main["variable"]], model.estimates.outcomes
    ratio, outcome = main["odds_ratio"], outcomes.target or main["outcome"]
    if not (main["low"] and main["high"] and ratio and ratio["estimate"]):
        return None
    values = [_value(choice, end["value"]) for end in (main["low"], main["high"])]
    far_end = outcomes.levels[-1 if outcome == outcomes.levels[0] else 0]
    odds = [outcome, ratio["against"] or far_end]
    is_absent = choice.predictor.levels and not set(values) <= choice.domain.cells.keys()
    if is_absent or not set(odds) <= set(outcomes.levels):
        return None
    k, against = map(outcomes.levels.index, odds)
    ends = model.rows.run(spectrum(model, agenda, choice, values, None))
    own = model.rows.run(ends.odds_ratio(k, against, 0, 1))["estimate"]
    return (own > 1) == (ratio["estimate"] > 1) if own else None


def _agreement(model: Model, agenda: Agenda, own: Finding, main: Finding) -> Agreement:
    p_value, is_clear = main["adjusted_p_value"], own["verdict"] == "clear"
    if p_value is None or own["verdict"] == "unknown":
        return "unknown"
    was_clear = p_value < 1 - model.estimates.confidence
    if was_clear != (main["verdict"] == "clear"):
        return "unknown"  # a check has withdrawn the verdict, and variants are not checked
    if not was_clear:
        return "appears" if is_clear else "same"
    is_alike = _points_the_same_way(model, agenda, main)
    if is_alike is None:
        return "unknown"
    if is_clear:
        return "same" if is_alike else "reversed"
    return "weaker" if is_alike else "gone"


def agreements(model: Model, agenda: Agenda, main: list[Finding]) -> dict[str, Agreement]:
    """Its verdicts are reached just as the main model's are."""
    of_chances, found = findings_alone(model, agenda, pairs_in_focus(agenda))
    by_name = {finding["variable"]: finding for finding in main}
    return {
        own["variable"]: _agreement(of_chances, agenda, own, by_name[own["variable"]])
        for own in found
    }


def survives(each: list[dict[str, Agreement]]) -> bool | None:
    judged = [one for found in each for one in found.values() if one != "unknown"]
    return all(one == "same" for one in judged) if judged else None
