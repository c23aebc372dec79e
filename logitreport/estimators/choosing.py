"""Which estimator a sample gets."""

from logitreport.design.sample import Sample
from logitreport.estimators import likelihood, matched, mixed
from logitreport.estimators.model import Estimator, Model

_BY_GROUPING: dict[str, Estimator] = {"matched": matched.fit, "random": mixed.fit}


def fit_model(sample: Sample) -> Model:
    grouping = sample.plan.formula.grouping
    return (_BY_GROUPING[grouping.kind] if grouping else likelihood.fit)(sample)
