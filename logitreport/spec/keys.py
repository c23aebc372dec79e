"""The top-level keys, in the order of docs/keys.md, with a gap between one job and the next."""

import warnings
from typing import Annotated, Literal, get_args

from pydantic import Field

from logitreport.results.about import SectionName, Style
from logitreport.spec.fields import Section, Several, Share, Typed, choice, key
from logitreport.spec.inner_keys import (
    DataKey,
    Errors,
    Impute,
    Intervals,
    InverseSpec,
    Method,
    RequireSpec,
    ValidateSpec,
    VariableSpec,
    VariantSpec,
)

Family = Literal["binary", "nominal", "ordinal"]
Study = Literal["observational", "experiment", "case-control"]
Paper = Literal["A4", "Letter"]

# The name is also that of a method which pydantic has given up.
warnings.filterwarnings("ignore", 'Field name "validate" in "Keys"')


class Keys(Section):
    data: DataKey | None = key(
        "The path of the data, relative to the spec, or the keys that say how to read them."
    )
    formula: Typed = key("The model in R's notation: `outcome ~ dose + sex`.", ...)
    family: Annotated[Family, choice(Family, binomial="binary", multinomial="nominal")] = key(
        "`binary` (or `binomial`), `nominal` (or `multinomial`) or `ordinal`.", ...
    )
    target: Typed | None = key(
        "Binary: the event; needed unless the response is 0/1, true/false or yes/no. "
        "Ordinal: the end of the scale, first or last, that odds ratios above 1 point toward."
    )
    title: Typed | None = key("The question that the report answers.")

    subject: Typed | None = key("What the rows are, in the plural: `rabbits`.")
    event: Typed | None = key("Words for the target: `being cured`.")
    variables: dict[Typed, VariableSpec] = key("For each column, how to read and word it.", {})
    focus: Several[Typed] = key(
        "The variables that the question is about; the rest are adjustments. Default: all.", []
    )
    study: Annotated[Study, choice(Study)] = key(
        "`observational` (the default), `experiment` (allows causal words) or `case-control` "
        "(gives no probabilities).",
        "observational",
    )

    levels: Several[Typed] | None = key(
        "The response's levels in order. Needed for an ordinal response in words."
    )
    reference: Typed | None = key("Nominal: the base outcome. Default: the last level.")
    nonparallel: Several[Typed] = key("Ordinal: terms with a slope of their own at each cut.", [])

    filter: Typed | None = key('Which rows to use: `age >= 18 & site != "pilot"`.')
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

    style: Annotated[Style, choice(Style)] = key(
        "`plain` (the default), or `journal`: an abstract, Table 1 and two decimals, for a paper.",
        "plain",
    )
    models: dict[Typed, VariantSpec] = key(
        "Named variants of the model, each with the keys that differ, to set side by side.", {}
    )
    subgroups: Several[Typed] = key(
        "Categories within which to give the odds ratios of the first variable in focus.", []
    )
    word_template: Typed | None = key(
        "A `.docx` or `.dotx` whose styles, margins, header and footer the Word report takes."
    )

    validate: ValidateSpec | None = key(  # type: ignore[assignment]
        "Rows on which to test the model's chances: `{filter: …}`, `{data: FILE}` or "
        "`{share: 0.3}`. The model learns nothing from them."
    )
    thresholds: Several[Share] = key(
        "Chances at or above which you would act; the first is on page one. They are scored on "
        "the rows of `validate`, or else by cross-validation.",
        [],
    )
    profiles: dict[Typed, dict[Typed, Typed]] = key(
        "Named sets of predictor values, whose probabilities the report gives.", {}
    )
    inverse: InverseSpec | None = key("Find the value at which each probability is reached.")

    by: Typed | None = key("A column: one report for each of its values, and an index.")
    params: dict[Typed, Typed] = key(
        "Names with default values, used as `${name}` and set with `--param`.", {}
    )
    each: dict[Typed, Several[Typed]] = key(
        "Parameters, each with a list of values: one report for each combination, and an index.", {}
    )
    require: RequireSpec = Field(
        default_factory=RequireSpec, description="Conditions without which the build exits with 4."
    )
    compare_with: Typed | None = key(
        "`previous`, or the path of earlier results. The report then says what changed."
    )
    history: Annotated[int, Field(ge=2, le=1000)] | None = key(
        "How many builds' rates and odds ratios to keep and chart. It implies "
        "`compare_with: previous`, unless that key says otherwise."
    )
    min_cell: Annotated[int, Field(ge=2)] | None = key(
        "Hide every count from 1 to one less than this, and whatever would give one away."
    )

    notes: Typed | None = key("The analyst's notes, in Markdown.")
    recommendation: Typed | None = key("The analyst's advice: on page one, and marked as theirs.")
    sections: Several[Annotated[SectionName, choice(SectionName)]] | None = key(
        f"What follows page one, in order, from `{'`, `'.join(get_args(SectionName))}`. "
        "Default: those that the question needs."
    )
    template: Typed | None = key("A folder whose files replace the templates of the same name.")
    author: Typed | None = key("The name under the title.")
    date: Typed | None = key("The date under the title. Default: `SOURCE_DATE_EPOCH`, or none.")
    logo: Typed | None = key("The path of an image for the first page.")
    accent: Typed | None = key(
        'The colour of the rules under headings and beside the answer, in quotes: `"#1f5f8b"`.'
    )
    paper: Annotated[Paper, choice(Paper)] = key("`A4` (the default) or `Letter`.", "A4")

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
