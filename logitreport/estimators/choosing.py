"""Which estimator a sample gets."""

from logitreport.design.sample import Sample
from logitreport.estimators import likelihood
from logitreport.estimators.model import Estimator, Model


def fit_model(sample: Sample) -> Model:
    if grouping := sample.plan.formula.grouping:
        raise sample.plan.spec.error(("formula",), f"`{grouping.text}` is not supported.")
    estimator: Estimator = likelihood.fit
    return estimator(sample)
