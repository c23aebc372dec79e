"""Score tests of columns that the model lacks, under the model's own kind of errors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from logitreport.checks.context import LEVEL
from logitreport.core.blocks import Block, beside
from logitreport.core.distributions import chi_square_tail, f_tail, wald
from logitreport.core.few_clusters import BiasReduced
from logitreport.core.layout import Layout
from logitreport.core.objectives import LogLikelihood
from logitreport.core.variance import Clustered, Scores
from logitreport.design.cases import Cases
from logitreport.estimators import batches
from logitreport.estimators.model import Model
from logitreport.estimators.rows import Rows
from logitreport.results.checks import Obstacle
from logitreport.sums.passes import Passes, total_of

_MOST_COEFFICIENTS = 2_000
_FEWEST_FOR_SCATTER = 3  # degrees of freedom
_MOST_FOR_WALD = 8

AddedColumns = Callable[[Cases], Sequence[np.ndarray]]


class Gain(NamedTuple):
    statistic: float  # as if the rows were independent
    df: int  # 0 if the model already holds these columns
    p_value: float


@dataclass(frozen=True)
class _Widened:
    """The sums for the model with added columns, at the fit without them."""

    likelihood: LogLikelihood
    theta: np.ndarray
    wider: Layout
    columns: AddedColumns

    def scores(self, second: bool, rows: Block) -> Scores:
        assert isinstance(rows, Rows)
        x = beside(rows.x, *self.columns(rows.cases))
        return Scores(self.wider, x, self.likelihood.derivatives(self.theta, second, rows))

    def __call__(self, rows: Rows) -> tuple[np.ndarray, np.ndarray]:
        _, x, found = self.scores(True, rows)
        score = self.wider.score(x, found.score, rows.weight)
        return score, self.wider.information(x, found.information, rows.weight)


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


def _stacked(columns: AddedColumns, cases: Cases) -> np.ndarray:
    return np.hstack(columns(cases))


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
    if model.row_fit:
        fit, variance = model.row_fit.fit, model.row_fit.variance
        widened, inverse = _Widened(fit.likelihood, fit.theta, wider, columns), fit.summit.inverse
        score, information = yield from total_of(widened)
        if model.errors != "model" and not scatter_of(model):
            units = variance.units
            variance = Clustered(units) if isinstance(variance, BiasReduced) else variance
            meat = (yield from variance.uncertainty(widened.scores, np.eye(wider.size))).covariance
    elif model.widened:
        score, information = model.widened(wider, partial(_stacked, columns))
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
        found.append(Gain(float(own @ own), len(net), p_value))
    return found
