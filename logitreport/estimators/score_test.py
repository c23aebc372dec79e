"""The score test, whose variance is taken where the tested slopes are 0.

Wald's takes it at the fit, where a group with a few heavy weights seems surer than it is.
"""

from functools import partial

import numpy as np

from logitreport.core.blocks import beside
from logitreport.core.distributions import f_tail, pooled_wald
from logitreport.core.layout import Layout
from logitreport.core.objectives import LogLikelihood
from logitreport.core.variance import Scorer, Scores, one_step
from logitreport.estimators.model import AddedColumns, Model
from logitreport.sums.parts import Part
from logitreport.sums.passes import Passes


def wider_scorer(
    likelihood: LogLikelihood, theta: np.ndarray, layout: Layout, added: AddedColumns | None = None
) -> Scorer:
    """Of a model with more coefficients, at the fit without them."""

    def scores(second: bool, rows: Part) -> Scores:
        x = beside(rows.x, *added(rows.cases)) if added else rows.x
        return Scores(layout, x, likelihood.derivatives(theta, second, rows))

    return scores


def _step(model: Model, gradients: np.ndarray) -> Passes[tuple[np.ndarray, np.ndarray] | None]:
    """How far the functions move in one step from where they are 0, and the covariance of that."""
    if (fit := model.row_fit) is None:
        return None
    held = gradients @ model.basis.to_coefficients
    smaller = yield from fit.summit.without(held)
    if not smaller.converged:
        return None
    scorer = partial(fit.likelihood.scores, smaller.theta)
    try:
        step = yield from one_step(scorer, fit.variance)
    except np.linalg.LinAlgError:
        return None
    return held @ step.theta, held @ step.covariance @ held.T


def score_p_value(model: Model, gradients: np.ndarray) -> Passes[float]:
    """Of these functions of the coefficients all being 0. NaN if there is no such fit."""
    if model.copies:
        steps = [copy.rows.run(_step(copy, gradients)) for copy in model.copies]
    else:
        steps = [(yield from _step(model, gradients))]
    if not all(steps):
        return np.nan
    statistic, df = pooled_wald(*zip(*filter(None, steps), strict=True))
    if model.errors == "model":
        # Each column that was fitted costs an individual, as in Mantel and Haenszel's variance.
        # One more makes up for the coarseness of tiny tables.
        layout = model.basis.working
        fitted = (layout.size - len(gradients)) / layout.equations
        statistic *= 1 - (fitted + 1) / model.sample.n
    return f_tail(statistic, len(gradients), df)
