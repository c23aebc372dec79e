"""Which estimator a sample gets."""

from logitreport.design.sample import Sample
from logitreport.estimators import likelihood, matched, mixed, pooled
from logitreport.estimators.model import Estimator, Model

_BY_GROUPING: dict[str, Estimator] = {"matched": matched.fit, "random": mixed.fit}


def fit_model(sample: Sample) -> Model:
    grouping = sample.plan.formula.grouping
    estimator = _BY_GROUPING[grouping.kind] if grouping else likelihood.fit
    return pooled.fit(estimator, sample) if sample.imputed else estimator(sample)
