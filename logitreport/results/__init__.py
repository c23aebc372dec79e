"""The shape of results.json: numbers and names, never sentences or rows of data.

A number that does not exist, or that `min_cell` hides, is None.
Counts are of individuals, so they follow `frequency`.
Shares, means and chances also follow `sampling_weights`. Lists "by outcome" follow
`Response.levels`.
"""

from collections.abc import Sequence
from typing import Final, Literal, NotRequired

from typing_extensions import TypedDict

from logitreport.results.about import About
from logitreport.results.calculator import Calculator
from logitreport.results.changes import Changes, Run
from logitreport.results.checks import Check, Facts
from logitreport.results.doses import DoseResponse, Potency
from logitreport.results.doses import InversePrediction as InversePrediction
from logitreport.results.findings import Finding
from logitreport.results.fit import (
    Coefficient,
    FitStatistics,
    Imputation,
    ProportionalOdds,
    TermTest,
)
from logitreport.results.grouping import Designs, Errors
from logitreport.results.hidden import Hidden, HiddenFacts
from logitreport.results.model import FamilyName, SavedModel
from logitreport.results.other_models import ModelComparison, Subgroups, Trend, Variant
from logitreport.results.reading import ReadingNote
from logitreport.results.table_one import TableOne
from logitreport.results.validation import CalibrationGroup, Threshold, Validation
from logitreport.results.values import Band, Contrasted, Count, Interval, Number, Ratio, Value
from logitreport.results.values import Comparison as Comparison

FORMAT_VERSION: Final = 2

VariableKind = Literal["category", "condition", "indicator", "linear", "log", "curve", "offset"]


class Cut(TypedDict):
    """One way to split an ordinal response in two. Its odds are `toward` rather than `away`."""

    name: str  # "Low|Medium"
    toward: list[str]
    away: list[str]


class Response(TypedDict):
    name: str | None  # None under cbind, where the levels are the two count columns
    label: str | None
    levels: list[str]
    labels: dict[str, str]
    counts: Sequence[Count | None]
    shares: Sequence[Number]
    share_intervals: NotRequired[list[Interval] | None]  # only with clusters or weights
    target: str | None  # binary and ordinal
    reference: str | None  # binary and nominal: the "rather than" level
    cuts: list[Cut]  # ordinal


class LevelCount(TypedDict):
    value: Value
    counts: Sequence[Count | None]  # by outcome
    shares: Sequence[Number]


class CellCount(TypedDict):
    """One combination of the categories in an interaction."""

    values: dict[str, Value]
    counts: list[Count]
    shares: list[float]


class Impossible(TypedDict):
    """Among those who have `given`, nobody has the `lacking` levels, or a number outside `ends`."""

    variable: str
    given: dict[str, Value]
    lacking: list[Value]
    ends: list[Value] | None


class Summary(TypedDict):
    """A number among the rows used. Dates are in days since 1970-01-01."""

    minimum: Number
    quartiles: list[float]
    maximum: Number
    mean: float
    sd: Number
    means: list[Number]  # by outcome
    sds: list[Number]


class Variable(TypedDict):
    """A predictor as the reader meets it.

    category   levels against a base; `cut` gives levels such as "(20,30]"
    condition  a comparison such as `I(C > 0)`, in `expression`; levels "FALSE" and "TRUE"
    indicator  a 0/1 number, compared from 0 to 1
    linear     one ratio for every difference of `step`
    log        one ratio for every multiplication by `step`
    curve      any other transform: the ratio holds for its two values only
    offset     used only in `offset()`: it has a typical value, but no odds ratio
    """

    name: str
    kind: VariableKind
    label: str | None
    unit: str | None
    labels: dict[str, str]
    groups: dict[str, str]  # keyed by level; an indicator's are "0" and "1"
    expression: str | None
    is_date: bool
    step: Number
    values: list[Value]  # those compared: the base (or "from") first
    typical: Value  # the base level, or a round value near the median
    interacts_with: list[str]
    focus: bool
    p_value: Number  # of leaving out every term that holds it
    counts: list[LevelCount]  # category, condition and indicator, in level order
    summary: Summary | None  # linear, log and curve
    unused_levels: list[str]  # declared, but without rows


class OddsRatio(Comparison):
    unadjusted: Ratio | None  # None if there is nothing to adjust for, or no finite answer


class RatioOfRatios(Comparison):
    """The odds ratio at `given`, divided by that at `against`."""

    against: dict[str, Value]


class Chance(Interval):
    outcome: str
    std_error: Number


class Probability(Chance):
    """The mean prediction over the rows that could have the value, with the variable set to it."""

    variable: str
    value: Value


class Difference(Contrasted, Chance):
    """The chance at `to` less that at `from`; in `risk_ratios`, divided by it."""

    given: dict[str, Value]  # {} overall; for an interaction, also over each group's own rows
    chance_from: Number
    chance_to: Number


class Odds(TypedDict):
    outcome: str | None  # as in Coefficient
    log_odds: Number
    odds: Number


class Profile(TypedDict):
    name: str | None
    values: dict[str, Value]  # every variable; those not given are typical
    chances: list[Chance]  # binary: the target; otherwise every level
    odds: list[Odds]  # one for each equation


class Baseline(Profile):
    """The intercept's own group if the data hold it; otherwise a typical profile."""

    is_intercept: bool
    outside: list[str]  # numbers whose value in the intercept's group lies outside the data


class CurveLine(Band):
    given: dict[str, Value]
    outcome: str  # binary: the target; otherwise one line for each level


class Curve(TypedDict):
    """For each number in focus, up to the 24 with the clearest ratios. Dates are in days."""

    variable: str
    scale: Literal["chance", "odds-ratio"]  # case-control: the ratio against `values[0]`
    log_axis: bool
    lines: list[CurveLine]  # chances are means over the rows, as in Probability
    bin_x: list[float]  # the values themselves if they are few, else the middles of bins
    bin_counts: list[list[Count]]  # for each bin, by outcome
    bin_shares: list[list[float]]


class Discrimination(TypedDict):
    outcome: str  # the target, a nominal level against the rest, or a cut
    auc: Interval  # no limits with clusters or sampling weights
    auc_cross_validated: Number
    false_alarms: list[float]  # the ROC curve
    events_caught: list[float]
    calibration: list[CalibrationGroup]  # [] for case-control


class Prediction(TypedDict):
    outcomes: list[Discrimination]
    brier: Number  # nominal and ordinal: the mean over `outcomes`
    brier_guessing: Number  # always predicting the overall shares
    brier_cross_validated: Number
    folds: int | None  # None if cross-validation could not be done


class BinnedAuc(TypedDict):
    code: Literal["binned-auc"]
    bound: float


class SampledCurves(TypedDict):
    code: Literal["sampled-curves"]
    rows: int
    bound: float


class DataFacts(TypedDict):
    source: str
    rows_read: int | None
    rows_filtered: int | None  # left out by `filter`, or in another `by` group
    rows_held_out: NotRequired[int]  # by `validate`
    rows_empty: int | None  # with a count or weight of 0
    rows_used: int
    missing: dict[str, int]  # column -> rows in which it is missing; a row may count twice
    dropped_by_outcome: list[Count]  # dropped individuals whose outcome is known
    unused_outcomes: list[str]  # declared in `levels`, but without rows
    clusters: int | None
    reading: list[ReadingNote]
    approximations: list[BinnedAuc | SampledCurves]  # figures that are approximate at this size


class Results(Designs):
    format_version: Literal[2]
    family: FamilyName
    method: Literal["ml", "firth"]
    intervals: Literal["wald", "profile"]
    errors: Errors
    chances_from: Literal["model", "nominal", "cuts"]  # "cuts": ordinal, with a slope at each cut
    confidence: float
    n: Count
    individuals_dropped: Count | None
    rows_dropped: int | None
    log_likelihood: Number
    response: Response
    variables: list[Variable]
    cells: list[CellCount]
    impossible: list[Impossible]
    table_one: NotRequired[TableOne | None]  # only under `style: journal`
    findings: list[Finding]  # by rank
    coefficients: list[Coefficient]
    odds_ratios: list[OddsRatio]
    ratios_of_ratios: list[RatioOfRatios]
    probabilities: list[Probability]
    differences: list[Difference]
    risk_ratios: list[Difference]  # `std_error` is of the logarithm
    baseline: Baseline | None  # None for case-control
    profiles: list[Profile]
    term_tests: list[TermTest]
    fit: FitStatistics
    proportional_odds: ProportionalOdds | None
    inverse_predictions: list[InversePrediction]
    potency: NotRequired[list[Potency]]
    dose_response: NotRequired[DoseResponse | None]
    models: NotRequired[list[Variant]]
    model_comparison: NotRequired[ModelComparison]
    subgroups: NotRequired[list[Subgroups]]
    trends: NotRequired[list[Trend]]
    other_variables: NotRequired[list[Variable]]  # those of `models` and `subgroups` alone
    imputation: Imputation | None
    curves: list[Curve]
    prediction: Prediction | None  # None without predictors
    validation: NotRequired[Validation]  # under `validate` or `thresholds`
    thresholds: NotRequired[list[Threshold]]  # in the spec's order
    checks: list[Check]
    warnings: Sequence[Facts | HiddenFacts]  # of each check that found a problem
    changes: Changes | None  # since the results named by `compare_with`
    history: NotRequired[list[Run]]  # oldest first, with this run
    hidden: NotRequired[Hidden]  # only under `min_cell`
    data: DataFacts
    about: About
    model: SavedModel
    calculator: Calculator | None  # None for case-control, or where it would be too large
