"""Which Variance a sample gets."""

import numpy as np

from logitreport.core.few_clusters import BiasReduced
from logitreport.core.variance import Clustered, Linearised, ModelBased, Robust, Variance
from logitreport.design.sample import Sample
from logitreport.design.survey import SurveyDesign
from logitreport.errors import DataError
from logitreport.results.grouping import Designs, Errors


def _for_survey(sample: Sample, design: SurveyDesign) -> tuple[Variance, Errors, Designs]:
    roles, units, strata = sample.plan.roles, sample.census.clusters or round(sample.n), 1
    if "strata" in roles:
        size = len(design.units)
        counts = sample.cases.total(
            lambda cases: np.bincount(np.asarray(cases.stratum), minlength=size)
        )
        strata = int(np.count_nonzero(counts))
    if units <= strata:
        raise DataError(
            f"The rows used lie in {units:,} sampling units in {strata:,} strata, so no stratum "
            "has two to compare. Check that `cluster` names the units within the strata, or "
            "widen the `filter`."
        )
    is_complex = "strata" in roles or "population_size" in roles
    df = units - strata if is_complex or "cluster" in roles else np.inf
    variance = Linearised(
        design.units, design.sampled, design.cluster_keys, design.cluster_strata, units, df
    )
    if df == np.inf:
        return variance, "robust", {}
    lone = int(np.count_nonzero((design.units == 1) & (design.sampled < 1)))
    facts: Designs = {
        "survey": {
            "strata": strata,
            "units": units,
            "df": units - strata,
            "design_units": round(design.units.sum()),
            "lone_strata": lone,
            "strata_column": roles.get("strata"),
            "population_column": roles.get("population_size"),
        }
    }
    return variance, "survey" if is_complex else "cluster", facts


def variance_for(sample: Sample) -> tuple[Variance, Errors, Designs]:
    """With its name, and what the results say of it."""
    spec, keys = sample.plan.spec, sample.cluster_keys
    if sample.survey:
        return _for_survey(sample, sample.survey)
    if keys is None:
        is_robust = spec.errors == "robust"
        return (Robust(sample.n), "robust", {}) if is_robust else (ModelBased(), "model", {})
    if spec.errors == "robust":
        return Clustered(len(keys)), "cluster", {}
    return BiasReduced(len(keys)), "cluster" if spec.cluster else "batches", {"bias_reduced": True}
