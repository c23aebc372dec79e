"""Each predictor's odds ratios from a model of its own, on the same rows and by the same method."""

from dataclasses import replace

from logitreport.estimators.model import Model, Refit
from logitreport.questions.odds_ratios import Asked, Pair, by_equation, log_odds_ratios
from logitreport.results.values import Ratio
from logitreport.sums.passes import Passes, together


def _linked(model: Model) -> list[set[str]]:
    """The predictors, in sets joined by interactions."""
    sets: list[set[str]] = []
    for name, predictor in model.sample.predictors.items():
        own = {name, *predictor.partners}
        joined = own.union(*(one for one in sets if one & own))
        sets = [one for one in sets if not one & own] + ([joined] if predictor.terms else [])
    return sets


def _for_set(
    model: Model, refit: Refit, names: set[str], asked: dict[int, Asked]
) -> Passes[dict[int, Ratio]]:
    encoder, predictors = model.sample.encoder, model.sample.predictors
    columns = sorted({c for name in names for c in predictors[name].design_columns(encoder)})
    alone = yield from refit(columns, names)
    if alone is None:
        return {}
    places = {column: place for place, column in enumerate(columns, start=1)}
    own = [
        (replace(p, difference={places[c]: by for c, by in p.difference.items() if c in places}), j)
        for p, j in asked.values()
    ]
    found = yield from alone.infer(log_odds_ratios(alone.estimates, own))
    ratios = {place: found.ratio(at) for at, place in enumerate(asked)}
    return {place: ratio for place, ratio in ratios.items() if ratio["estimate"]}


def unadjusted(model: Model, pairs: list[Pair]) -> Passes[dict[int, Ratio]]:
    """By the adjusted ratio's place. Predictors that interact stay together."""
    asked, sets = by_equation(model.estimates, pairs), _linked(model)
    if len(sets) < 2 or model.alone is None:
        return {}
    calculations = []
    for names in sets:
        own = {place: one for place, one in enumerate(asked) if one[0].choice.name in names}
        calculations.append(_for_set(model, model.alone, names, own))
    found = yield from together(calculations)
    return {place: ratio for ratios in found for place, ratio in ratios.items()}
