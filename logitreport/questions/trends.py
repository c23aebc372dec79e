"""The odds ratio for one level up, with a category's levels scored 1, 2, 3, …"""

import re
from typing import NamedTuple

import numpy as np

from logitreport.design.plan import Plan
from logitreport.design.refitting import scored
from logitreport.design.syntax import Node
from logitreport.estimators.model import Model
from logitreport.questions.agenda import Agenda
from logitreport.results.other_models import Trend, Unfitted
from logitreport.results.values import Ratio

_STARTS_WITH_A_NUMBER = re.compile(r"[-+<>≤≥=(\[ ]*\.?\d")


class Scoring(NamedTuple):
    variable: str
    levels: list[str]
    plan: Plan
    score: Node


def _scoring(agenda: Agenda, name: str) -> Scoring | str:
    """Or else why it has no trend."""
    plan, choice = agenda.sample.plan, agenda.choices.get(name)
    if choice is None or choice.kind == "offset":
        return "is not a predictor. Add it to the formula, or remove this."
    if choice.kind != "category":
        return "is no category. Make it one with `levels`, or remove this."
    terms = choice.predictor.coded_terms(agenda.sample.encoder)
    if choice.predictor.partners or len(terms) > 1:
        return "is in more than one term, so it has no one trend. Remove this."
    (factor,) = terms[0].factors
    if any(node.is_call("relevel") for node in factor.walk()):
        return "loses its order in relevel(). Choose its base with `reference`."
    levels, source = list(map(str, choice.domain.cells)), choice.domain.column
    is_ordered = agenda.sample.encoder.evaluator.on_no_rows(factor).ordered
    if not (is_ordered or factor.is_call("cut") or all(map(_STARTS_WITH_A_NUMBER.match, levels))):
        return "has words for levels, which have no order. List them in order under `levels`."
    if source and plan.options(name).levels and set(levels) <= set(source.declared):
        levels = list(source.declared)  # one that these rows lack is still a step
    return Scoring(name, levels, *scored(plan, factor, levels))


def scorings(agenda: Agenda) -> list[Scoring]:
    plan, found = agenda.sample.plan, []
    for name in (name for name in plan.typed_names if plan.options(name).trend):
        one = _scoring(agenda, name)
        if isinstance(one, str):
            raise plan.spec.error(plan.key(name, "trend"), f"{name} {one}")
        found.append(one)
    return found


def trends(model: Model | Unfitted, scoring: Scoring) -> list[Trend]:
    def entry(outcome: str | None, unfitted: Unfitted | None, ratio: Ratio) -> Trend:
        name, levels = scoring.variable, scoring.levels
        return Trend(variable=name, outcome=outcome, levels=levels, unfitted=unfitted, **ratio)

    if isinstance(model, str):
        return [entry(None, model, Ratio(estimate=None, ci_low=None, ci_high=None, p_value=None))]
    estimates, layout = model.estimates, model.estimates.layout
    (place,) = next(t.columns for t in estimates.encoder.terms if t.factors == (scoring.score,))
    outcomes = [None] if place >= layout.own else estimates.outcomes.equations
    gradients = np.eye(layout.size)[layout.slots[: len(outcomes), place]]
    found = model.rows.run(model.infer(estimates.linear(gradients, 0.0, [[]] * len(outcomes))))
    return [entry(outcome, None, found.ratio(at)) for at, outcome in enumerate(outcomes)]
