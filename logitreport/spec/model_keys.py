"""The keys that say which model to fit, and what to ask of it."""

import warnings
from typing import Annotated, Literal

from pydantic import (
    Field,
)

from logitreport.spec.fields import Section, Several, Share, Typed, choice, key
from logitreport.spec.source_keys import VariableSpec
from logitreport.spec.validation_keys import DataKey, ValidateSpec
from logitreport.spec.variant_keys import Errors, Impute, Intervals, Method, VariantSpec

Family = Literal["binary", "nominal", "ordinal"]
Study = Literal["observational", "experiment", "case-control"]


class InverseSpec(Section):
    variable: Typed = key("The number to solve for, such as a dose.", ...)
    probabilities: Several[Share] = key("The probabilities to reach. Default: 0.5.", [0.5])
    by: Typed | None = key(
        "A category: the answer for each of its levels, and under a logarithm their ratio. "
        "Default: the model's only category, if it has one."
    )


# The name is also that of a method which pydantic has given up.
warnings.filterwarnings("ignore", 'Field name "validate" in "ModelKeys"')


class ModelKeys(Section):
    data: DataKey | None = key(
        "The path of the data, relative to the spec, or the keys that say how to read them."
    )
    formula: Typed = key("The model in R's notation: `outcome ~ dose + sex`.", ...)
    family: Annotated[Family, choice(Family, binomial="binary", multinomial="nominal")] = key(
        "`binary` (or `binomial`), `nominal` (or `multinomial`) or `ordinal`.", ...
    )
    target: Typed | None = key(
        "Binary: the event; needed unless the response is 0/1 or true/false. "
        "Ordinal: the end of the scale, first or last, that odds ratios above 1 point toward."
    )
    levels: Several[Typed] | None = key(
        "The response's levels in order. Needed for an ordinal response in words."
    )
    reference: Typed | None = key("Nominal: the base outcome. Default: the last level.")
    frequency: Typed | None = key("A column that counts identical rows.")
    sampling_weights: Typed | None = key("A column of survey weights.")
    strata: Typed | None = key("A survey's column of strata.")
    cluster: Several[Typed] | None = key(
        "A column that groups related rows; in a survey, the primary sampling unit. For "
        "identifiers that restart, a list: `[centre, id]`."
    )
    population_size: Typed | None = key(
        "A survey's column with the number of units in each stratum's population."
    )
    impute: Impute | None = key(
        "Fill in missing predictors so many times, such as 20, and pool the results."
    )
    imputations: Typed | None = key(
        "A column that numbers imputed copies made elsewhere. Copy 0, if any, is the original."
    )
    errors: Annotated[Errors, choice(Errors)] = key(
        "`auto` (the default) allows for clusters, surveys and batches that vary more than by "
        "chance. `model` and `robust` give the textbook figures.",
        "auto",
    )
    intervals: Annotated[Intervals, choice(Intervals)] | None = key(
        "`wald` or `profile`. Default: profile for Firth fits and up to 5,000 individuals and "
        "40 coefficients; otherwise, and always with robust or clustered errors, Wald."
    )
    confidence: Share = key("The level of every interval. Default: 0.95.", 0.95)
    method: Annotated[Method, choice(Method)] = key(
        "`ml` (maximum likelihood), `firth`, or `auto` (the default): Firth's method only if "
        "the data are separated.",
        "auto",
    )
    nonparallel: Several[Typed] = key("Ordinal: terms with a slope of their own at each cut.", [])
    inverse: InverseSpec | None = key("Find the value at which each probability is reached.")
    validate: ValidateSpec | None = key(  # type: ignore[assignment]
        "Rows on which to test the model's chances: `{filter: …}`, `{data: FILE}` or "
        "`{share: 0.3}`. The model learns nothing from them."
    )
    thresholds: Several[Share] = key(
        "Chances at or above which you would act; the first is on page one. They are scored on "
        "the rows of `validate`, or else by cross-validation.",
        [],
    )
    study: Annotated[Study, choice(Study)] = key(
        "`observational` (the default), `experiment` (allows causal words) or `case-control` "
        "(gives no probabilities).",
        "observational",
    )
    focus: Several[Typed] = key(
        "The variables that the question is about; the rest are adjustments. Default: all.", []
    )
    models: dict[Typed, VariantSpec] = key(
        "Named variants of the model, each with the keys that differ, to set side by side.", {}
    )
    subgroups: Several[Typed] = key(
        "Categories within which to give the odds ratios of the first variable in focus.", []
    )
    profiles: dict[Typed, dict[Typed, Typed]] = key(
        "Named sets of predictor values, whose probabilities the report gives.", {}
    )
    min_cell: Annotated[int, Field(ge=2)] | None = key(
        "Hide every count from 1 to one less than this, and whatever would give one away."
    )
    filter: Typed | None = key('Which rows to use: `age >= 18 & site != "pilot"`.')
    variables: dict[Typed, VariableSpec] = key("For each column, how to read and word it.", {})
