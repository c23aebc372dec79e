"""The score test, whose variance is taken where the tested slopes are 0.

Wald's takes it at the fit, where a group with a few heavy weights seems surer than it is.
"""

from functools import partial

import numpy as np

from logitreport.core.distributions import chi_square_tail, wald
from logitreport.core.inverse import invert
from logitreport.estimators.model import Model
from logitreport.sums.passes import Passes


def score_p_value(model: Model, gradients: np.ndarray) -> Passes[float]:
    """Of these functions of the coefficients all being 0. NaN if there is no such fit."""
    assert model.row_fit is not None
    fit, variance = model.row_fit.fit, model.row_fit.variance
    held = gradients @ model.basis.to_coefficients
    smaller = yield from fit.summit.without(held)
    if not smaller.converged:
        return np.nan
    point = yield from fit.likelihood(smaller.theta, True)
    try:
        bread = invert(point.information)[0]
    except np.linalg.LinAlgError:
        return np.nan
    scorer = partial(fit.likelihood.scores, smaller.theta)
    covariance = (yield from variance.uncertainty(scorer, bread)).covariance
    statistic = wald(held @ bread @ point.score, held @ covariance @ held.T)
    if model.errors == "model":
        # Each column that was fitted costs an individual, as in Mantel and Haenszel's variance.
        # One more makes up for the coarseness of tiny tables.
        fitted = (len(fit.theta) - len(held)) / fit.basis.working.equations
        statistic *= 1 - (fitted + 1) / model.sample.n
    return chi_square_tail(statistic, len(held))
