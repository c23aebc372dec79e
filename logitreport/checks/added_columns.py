"""Score tests of columns that the model lacks, under the model's own kind of errors."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from logitreport.checks.context import LEVEL
from logitreport.core.distributions import chi_square_tail, f_tail, wald
from logitreport.core.few_clusters import BiasReduced
from logitreport.core.layout import Layout
from logitreport.core.variance import Clustered, score_and_information
from logitreport.estimators import batches
from logitreport.estimators.model import AddedColumns, Model
from logitreport.estimators.score_test import wider_scorer
from logitreport.results.checks import Gain, Obstacle
from logitreport.sums.passes import Passes

_MOST_COEFFICIENTS = 2_000
_FEWEST_FOR_SCATTER = 3  # degrees of freedom
_MOST_FOR_WALD = 8


def scatter_of(model: Model) -> batches.Dispersion | None:
    """If rows of counts vary more than chance allows."""
    found = model.dispersion
    return found if found and found.p_value < batches.LEVEL else None


def beyond_scatter(model: Model, statistic: float, df: int) -> float:
    """The p-value of one part of the rows' scatter, judged by the rest, if enough is left."""
    found = scatter_of(model)
    if found is None or found.df - df < _FEWEST_FOR_SCATTER:
        return chi_square_tail(statistic, df)
    rest = (found.dispersion * found.df - statistic) / (found.df - df)
    return f_tail(statistic / max(rest, 1), df, found.df - df)


def _by_sandwich(score: np.ndarray, meat: np.ndarray, units: float) -> float:
    # Wald's statistic cannot exceed the number of clusters.
    if chi_square_tail(units - 1, len(score)) > LEVEL:
        return np.nan
    if len(score) <= _MOST_FOR_WALD:
        return chi_square_tail(wald(score, meat), len(score))
    df = np.trace(meat) ** 2 / (meat**2).sum()  # Rao and Scott (1984)
    return chi_square_tail(df * score @ score / np.trace(meat), df)


def gains(
    model: Model, columns: AddedColumns, widths: Sequence[int]
) -> Passes[list[Gain] | Obstacle]:
    """Of each set of `columns`, which are so wide.

    The model's own score is taken out, so the test also holds at Firth's estimate (Neyman 1959).
    """
    layout, meat, units = model.basis.working, None, np.inf
    width = layout.own + layout.shared
    wider = Layout(layout.equations, width + sum(widths))
    if model.estimates.outcomes.family == "ordinal":
        wider = Layout(layout.equations, layout.own, layout.shared + sum(widths))
    if wider.size > _MOST_COEFFICIENTS:
        return "too-large"
    old, found = wider.coefficients_of(range(width)), []
    if fit := model.row_fit:
        variance, inverse = fit.variance, fit.summit.inverse
        scorer = wider_scorer(fit.likelihood, fit.theta, wider, columns)
        score, information = yield partial(score_and_information, scorer)
        if model.errors != "model" and not scatter_of(model):
            units = variance.units
            variance = Clustered(units) if isinstance(variance, BiasReduced) else variance
            meat = (yield from variance.uncertainty(scorer, np.eye(wider.size))).covariance
    elif model.widened:
        score, information = model.widened(wider, columns)
        inverse = np.linalg.inv(information[np.ix_(old, old)])
    else:
        return "not-offered"
    for start, size in zip(np.cumsum([width, *widths]), widths, strict=False):
        new = wider.coefficients_of(range(start, start + size))
        # Take out of the new columns what the model's own explain, and any that is then empty.
        both = np.concatenate([old, new])
        net = np.hstack([-information[np.ix_(new, old)] @ inverse, np.eye(len(new))])
        net /= np.sqrt(np.maximum(np.diag(information)[new], 1e-300))[:, None]
        sizes, axes = np.linalg.eigh(net @ information[np.ix_(both, both)] @ net.T)
        net = (axes[:, sizes > 1e-8] / np.sqrt(sizes[sizes > 1e-8])).T @ net
        own = net @ score[both]
        if meat is None or not len(net):
            p_value = beyond_scatter(model, own @ own, len(net)) if len(net) else 1.0
        else:
            p_value = _by_sandwich(own, net @ meat[np.ix_(both, both)] @ net.T, units)
        if np.isnan(p_value):
            return "too-few-clusters"
        found.append(Gain(statistic=float(own @ own), df=len(net), p_value=p_value))
    return found
