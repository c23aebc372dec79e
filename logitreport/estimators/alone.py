"""The same rows and method with fewer predictors, as for an unadjusted odds ratio."""

from dataclasses import replace
from functools import partial

import numpy as np

from logitreport.core.basis import find_basis, transformed
from logitreport.core.blocks import Block, Matrix, beside, dense
from logitreport.core.fit import FAILURES
from logitreport.core.layout import Layout
from logitreport.design.predictors import cells_for
from logitreport.estimators.model import Model
from logitreport.estimators.refits import MANY_ROWS, side_model
from logitreport.estimators.rows import Rows
from logitreport.sums.memory import held
from logitreport.sums.passes import Passes, T, total_of, viewing, without_passes
from logitreport.sums.tally import Extent

_SLICES = 1_024
# The most by which the log odds may change across a slice.
_THIN = 0.02
_WIDEST_DENSE = 40


def _cells(column: int, rows: Rows) -> np.ndarray:
    is_dense = isinstance(rows.design, np.ndarray)
    return rows.design[:, column] if is_dense else dense(rows.design[:, [column]])[:, 0]


def _moments(column: int, low: float, width: float, outcomes: int, rows: Rows) -> np.ndarray:
    within = (_cells(column, rows) - low) / width
    place = within.astype(np.intp)
    within -= place
    place *= outcomes
    place += rows.y
    first = rows.count * within
    each = (rows.count, first, first * within)
    return np.array([np.bincount(place, one, (_SLICES + 1) * outcomes) for one in each])


def _condensed(column: int, outcomes: int) -> Passes[tuple[Block, float] | None]:
    """One number as a table with the same likelihood, and the steepest slope that it will serve.

    The number is cut into thin slices. Those of a slice who share an outcome become two points,
    with their mean and variance, so the error is of the third order in a slice's width.
    """
    ends = yield lambda rows: Extent.of(_cells(column, rows))
    if not (width := float(ends.high - ends.low) / _SLICES):
        return None
    sums = yield from total_of(partial(_moments, column, float(ends.low), width, outcomes))
    filled = np.flatnonzero(sums[0])
    (place, y), (count, first, second) = np.divmod(filled, outcomes), sums[:, filled]
    mean = first / count
    sd = np.sqrt(np.maximum(second / count - mean**2, 0))
    x = ends.low + width * (place + mean + [[-1], [1]] * sd).ravel()
    block = Block.counted(np.array([np.ones(len(x)), x]).T, np.tile(y, 2), np.tile(count / 2, 2))
    return block, _THIN / width


def _with_intercept(x: Matrix) -> Matrix:
    return beside(np.ones((x.shape[0], 1)), dense(x) if x.shape[1] < _WIDEST_DENSE else x)


def _own_columns(columns: list[int], rows: Rows) -> Block:
    return replace(rows, x=_with_intercept(rows.design[:, columns]))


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
    if is_one_number and (table := (yield from _condensed(columns[0], len(model.shares)))):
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

    problem = model.row_fit.problem.beside(model.estimates.family, basis)
    slopes = np.zeros(layout.size)
    slopes[layout.slots[:, 1:]] = model.estimates.coefficients[full.design.slots[:, columns]]
    # Own slopes could cross the cuts, and aliased or separated ones mean little without the rest.
    is_safe = full.aliases is None and not (layout.shared and own > 1) and not is_firth
    start = problem.centred(basis.to_theta @ slopes) if is_safe else problem.null
    climb = problem.firth if is_firth else problem.maximum_likelihood
    try:
        fit = yield from on_working(climb(start))
        side = yield from on_working(side_model(model, model.estimates.outcomes, fit))
    except FAILURES:
        return None
    return replace(side, summit=side.summit and side.summit.through(on_working), row_fit=None)
