"""Each predictor's odds ratios from a model of its own, on the same rows and by the same method."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from logitreport.core.basis import find_basis, to_working
from logitreport.core.blocks import Block, Matrix, beside, dense
from logitreport.core.fit import NotConverged, Separated
from logitreport.core.layout import Layout
from logitreport.estimators.likelihood import Model
from logitreport.questions.agenda import Questions
from logitreport.questions.odds_ratios import Pair, Question, by_equation, estimate
from logitreport.sums.memory import MemoryEngine
from logitreport.sums.parts import Held, Parts
from logitreport.sums.passes import Passes, together, viewing

_WIDEST_DENSE = 40


def _linked(model: Model) -> list[set[str]]:
    """The predictors, in sets joined by interactions."""
    sets: list[set[str]] = []
    for name, predictor in model.predictors.items():
        own = {name, *predictor.partners}
        joined = own.union(*(one for one in sets if one & own))
        sets = [one for one in sets if not one & own] + ([joined] if predictor.terms else [])
    return sets


def _with_intercept(x: Matrix) -> Matrix:
    return beside(np.ones((x.shape[0], 1)), dense(x) if x.shape[1] < _WIDEST_DENSE else x)


def _own_columns(columns: list[int], rows: Any) -> Block:
    x = _with_intercept(rows.design[:, columns])
    return Block(x, rows.y, rows.count, rows.weight, rows.offset, rows.cluster)


def _transformed(transform: Matrix | None, block: Block) -> Block:
    return block if transform is None else replace(block, x=to_working(transform, block.x))


def _fit_alone(model: Model, columns: list[int], asked: list[Question]) -> Passes[list[Any]]:
    full = model.fit.basis
    own = 1 + sum(column < full.design.own for column in columns)
    layout = Layout(full.design.equations, own, 1 + len(columns) - own)
    basis = yield from find_basis(layout)
    problem = model.side_problem(model.family, basis)
    slopes = np.zeros(layout.size)
    slopes[layout.slots[:, 1:]] = model.forecast.estimates[full.design.slots[:, columns]]
    # Own slopes could cross the cuts, and aliased or separated ones mean little without the rest.
    is_safe = full.aliases is None and not (layout.shared and own > 1) and not model.fit.is_firth
    start = problem.centred(basis.to_theta @ slopes) if is_safe else problem.null
    padded = [(replace(p, difference=np.append(0, p.difference[columns])), j) for p, j in asked]

    def refit() -> Passes[list[Any]]:
        method = problem.firth if model.fit.is_firth else problem.maximum_likelihood
        try:
            fit = yield from (yield from method(start)).with_errors(model.sandwich)
        except (Separated, NotConverged, np.linalg.LinAlgError):
            return [None] * len(asked)
        return (yield from estimate(model, fit, padded, model.intervals == "profile"))

    return (yield from viewing(partial(_transformed, basis.transform), refit()))


def _counted_block(model: Model, questions: Questions, names: set[str], columns: list[int]) -> Any:
    """If a table of counts holds all that the model needs, that table as one block."""
    table = next((one for one in questions.cells if set(one) == names), None)
    if table is None or not model.rows_are_independent or model.sample.encoder.offsets:
        return None
    cells = questions.cells[table]
    settings = [questions.typical | dict(zip(table, values, strict=True)) for values in cells]
    x = model.sample.encoder.encode(questions.cells_for(settings), len(settings))[:, columns]
    counts = np.array(list(cells.values()))
    group, y = np.nonzero(counts)
    return Block(_with_intercept(x[group]), y, counts[group, y], counts[group, y], None, None)


def _for_set(
    model: Model, questions: Questions, names: set[str], asked: list[Question]
) -> Passes[Any]:
    encoder = model.sample.encoder
    columns = sorted({c for name in names for c in model.predictors[name].design_columns(encoder)})
    fitting = _fit_alone(model, columns, asked)
    if block := _counted_block(model, questions, names, columns):
        return Parts(MemoryEngine(), [Held([block])]).run(fitting)
    return (yield from viewing(partial(_own_columns, columns), fitting))


def unadjusted(model: Model, questions: Questions, pairs: list[Pair]) -> Passes[list[Any]]:
    """One for each adjusted ratio. Predictors that interact stay together."""
    asked = list(by_equation(model, pairs, model.fit.basis.design))
    found: list[Any] = [None] * len(asked)
    sets = _linked(model)
    if len(sets) < 2 or model.fit.basis.constant is None:
        return found
    places = [[i for i, (p, _) in enumerate(asked) if p.choice.domain.name in one] for one in sets]
    each = zip(sets, places, strict=True)
    ratios = yield from together(
        _for_set(model, questions, s, [asked[i] for i in at]) for s, at in each
    )
    for at, own in zip(places, ratios, strict=True):
        for place, one in zip(at, own, strict=True):
            found[place] = one if one and np.isfinite(one["estimate"] or np.nan) else None
    return found
