"""Cox's (1958) regression of what happened on the log odds that were forecast."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from logitreport.core.distributions import critical_value
from logitreport.core.families import Multinomial
from logitreport.core.layout import Layout
from logitreport.core.newton import maximise
from logitreport.core.objectives import LogLikelihood
from logitreport.core.variance import Clustered, ModelBased, Robust, Variance
from logitreport.estimators.inference import interval_of
from logitreport.results.values import Interval
from logitreport.sums.passes import Passes


@dataclass(frozen=True)
class Precision:
    """What the intervals allow for."""

    confidence: float
    n: float
    clusters: int | None  # None if there is only one, within which the rows are the units
    is_weighted: bool

    @property
    def is_plain(self) -> bool:
        return not (self.clusters or self.is_weighted)

    @property
    def df(self) -> float:
        return self.clusters - 1 if self.clusters else np.inf

    @property
    def critical(self) -> float:
        return float(critical_value(self.confidence, self.df))

    @property
    def variance(self) -> Variance:
        if self.clusters:
            return Clustered(self.clusters)
        return Robust(self.n) if self.is_weighted else ModelBased()


def last_coefficient(columns: int, precision: Precision) -> Passes[Interval]:
    """Of a binary fit to blocks with so many columns."""
    likelihood = LogLikelihood(Multinomial(2, 0), Layout(1, columns, 0))
    top = yield from maximise(likelihood, np.zeros(columns), 1e-12)
    if not top.converged:
        return interval_of()
    scores = partial(likelihood.scores, top.theta)
    covariance = (yield from precision.variance.uncertainty(scores, top.inverse)).covariance
    value, margin = top.theta[-1], precision.critical * np.sqrt(max(covariance[-1, -1], 0))
    return interval_of(value, value - margin, value + margin)
