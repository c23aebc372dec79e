"""Whether the first variable in focus has the same odds ratios in each level of a category."""

from dataclasses import replace
from functools import partial

import numpy as np

from logitreport.design.evaluate import is_missing
from logitreport.design.formula import parse_expression
from logitreport.design.plan import Plan
from logitreport.design.refitting import crossed
from logitreport.design.syntax import Node, column
from logitreport.estimators.estimates import outcomes_of
from logitreport.estimators.model import JointTest, Model
from logitreport.questions.agenda import Agenda
from logitreport.questions.variables import Choice
from logitreport.results.other_models import SubgroupCount
from logitreport.sums.passes import Passes
from logitreport.table import Frame

_MOST_LEVELS = 30


def exposure(agenda: Agenda) -> Choice:
    if not agenda.compared:
        raise agenda.sample.plan.spec.error(("subgroups",), "the formula has nothing to compare.")
    return agenda.choices[agenda.focus[0]] if agenda.focus else agenda.compared[0]


def _some_values(name: str, frame: Frame) -> list[float]:
    cells = frame.cells[name]
    return list(np.unique(cells[~is_missing(cells)])[: _MOST_LEVELS + 1].tolist())


def _levels_in(agenda: Agenda, name: str) -> int:
    """It may stop counting once they are too many."""
    if name in agenda.choices:
        return len(agenda.choices[name].domain.cells)
    return len(set(agenda.sample.selected.total(partial(_some_values, name))))


def _factor(agenda: Agenda, name: str) -> Node | str:
    """The category as the formula has it or would have it, or else what is wrong with it."""
    plan, source = agenda.sample.plan, agenda.sample.table.columns[name]
    held = [factor for factor in plan.formula.factors if name in factor.columns]
    if name in exposure(agenda).predictor.columns:
        return "is the variable that is compared. Put that one first in `focus`, or remove this."
    if name in plan.formula.right_columns and name not in plan.formula.columns:
        return (
            "groups the rows in the formula, so it cannot have a term of its own. To see whether "
            "the odds ratio differs between those groups, make it a plain category there."
        )
    if _levels_in(agenda, name) > _MOST_LEVELS:
        return f"has more than the limit of {_MOST_LEVELS} levels. Name a column with fewer."
    if not held:
        text = column(name).text
        return column(name) if source.levels else parse_expression(f"factor({text})", [name])
    if len(held) == 1 and name in agenda.choices and agenda.choices[name].domain.cells:
        return held[0]
    return (
        "enters the formula as a number, and subgroups need levels. "
        "Name a column that holds its bands."
    )


def subgroup_plan(agenda: Agenda, name: str) -> Plan:
    plan, factor, own = agenda.sample.plan, _factor(agenda, name), exposure(agenda).predictor
    if isinstance(factor, str):
        raise plan.spec.error(("subgroups",), f"{name} {factor}")
    terms = [
        term
        for term in plan.formula.terms
        if term and all(set(one.columns) <= set(own.columns) for one in term)
    ]
    if not terms:
        problem = f"{own.name} needs a term of its own in the formula. Add one."
        raise plan.spec.error(("subgroups",), problem)
    return crossed(plan, terms, factor)


def in_every_level(agenda: Agenda, name: str) -> Agenda:
    choice = agenda.choices[name]
    every = replace(choice, at=list(choice.domain.cells))
    return replace(agenda, choices=agenda.choices | {name: every})


def interaction_test(model: Model, focus: str, name: str) -> Passes[JointTest]:
    predictors = model.sample.predictors
    shared = sorted(set(predictors[focus].terms) & set(predictors[name].terms))
    return model.test_terms(shared)


def subgroup_counts(agenda: Agenda, focus: str, name: str) -> list[SubgroupCount]:
    outcomes, tables = outcomes_of(agenda.sample), agenda.sample.cells.tables
    return [
        {
            "values": agenda.shown(cell.setting),
            "n": round(cell.counts.sum()),
            "events": outcomes.events_in(cell.counts),
        }
        for names in ((name,), (focus, name), (name, focus))
        for cell in tables.get(names, ())
    ]
