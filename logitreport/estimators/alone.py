"""The same rows and method with fewer predictors, as for an unadjusted odds ratio."""

from dataclasses import replace
from functools import partial

import numpy as np

from logitreport.core.basis import find_basis, transformed
from logitreport.core.blocks import Block, Matrix, beside, dense
from logitreport.core.fit import FAILURES
from logitreport.core.layout import Layout
from logitreport.core.newton import Point
from logitreport.design.predictors import cells_for
from logitreport.estimators.condensed import condensed
from logitreport.estimators.model import Model
from logitreport.estimators.refits import MANY_ROWS, side_model, side_problem
from logitreport.estimators.rows import Rows
from logitreport.sums.memory import held
from logitreport.sums.passes import Passes, T, viewing, without_passes

_WIDEST_DENSE = 40


def _with_intercept(x: Matrix) -> Matrix:
    return beside(np.ones((x.shape[0], 1)), dense(x) if x.shape[1] < _WIDEST_DENSE else x)


def _own_columns(columns: list[int], rows: Rows) -> Block:
    x = _with_intercept(rows.design[:, columns])
    return Block(
        x, rows.y, rows.count, rows.weight, rows.offset, rows.cluster, stratum=rows.stratum
    )


def _counted_block(model: Model, names: set[str], columns: list[int]) -> Block | None:
    """If a table of counts holds all that the model needs, that table as one block."""
    sample, encoder = model.sample, model.sample.encoder
    table = next((own for key, own in sample.cells.tables.items() if set(key) == names), None)
    if table is None:
        return None
    places = sorted({place for name in names for place in sample.predictors[name].terms})
    cells = cells_for(sample.predictors, [cell.setting for cell in table])
    x = encoder.encode(cells, len(table), [encoder.terms[place] for place in places])
    counts = np.array([cell.counts for cell in table])
    group, y = np.nonzero(counts)
    return Block.counted(_with_intercept(x[group]), y, counts[group, y])


def alone(model: Model, columns: list[int], names: set[str]) -> Passes[Model | None]:
    sample = model.sample
    if not model.rows_are_independent or sample.survey or sample.encoder.offsets:
        return (yield from _alone(model, columns, None))
    block = _counted_block(model, names, columns)
    is_one_number = block is None and len(columns) == 1 and model.distinct_rows > MANY_ROWS
    if is_one_number and (table := (yield from condensed(columns[0], len(model.shares)))):
        side = yield from _alone(model, columns, table[0])
        if side:
            slopes = side.estimates.coefficients[side.estimates.layout.slots[:, 1]]
            if np.ptp([0, *slopes]) < table[1]:
                return side
    return (yield from _alone(model, columns, block))


def _alone(model: Model, columns: list[int], block: Block | None) -> Passes[Model | None]:
    """On the block, if one can stand for the rows."""
    assert model.row_fit is not None
    full, is_firth = model.basis, model.method == "firth"

    def on_design(calculation: Passes[T]) -> Passes[T]:
        if block is None:
            return viewing(partial(_own_columns, columns), calculation)
        return without_passes(held([block]).run)(calculation)

    own = 1 + sum(column < full.design.own for column in columns)
    layout = Layout(full.design.equations, own, 1 + len(columns) - own)
    basis = yield from on_design(find_basis(layout))

    def on_working(calculation: Passes[T]) -> Passes[T]:
        return on_design(viewing(partial(transformed, basis.transform), calculation))

    problem = side_problem(model.row_fit, model.estimates.family, basis)
    slopes = np.zeros(layout.size)
    slopes[layout.slots[:, 1:]] = model.estimates.coefficients[full.design.slots[:, columns]]
    # Own slopes could cross the cuts, and aliased or separated ones mean little without the rest.
    is_safe = full.aliases is None and not (layout.shared and own > 1) and not is_firth
    start = problem.centred(basis.to_theta @ slopes) if is_safe else problem.null
    climb = problem.firth if is_firth else problem.maximum_likelihood
    try:
        fit = yield from on_working(climb(start))
        side = yield from on_working(side_model(model, model.estimates.outcomes, problem, fit))
    except FAILURES:
        return None

    def objective(theta: np.ndarray, second: bool) -> Passes[Point]:
        return on_working(fit.summit.objective(theta, second))

    summit = side.summit and replace(side.summit, objective=objective)
    return replace(side, summit=summit, row_fit=None)
