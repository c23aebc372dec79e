"""The record of each check. docs/results.md explains the facts, and docs/checks.md the rules."""

from typing import Literal, NotRequired, cast

from typing_extensions import TypedDict

from logitreport.results.findings import Gist
from logitreport.results.values import Count, Number, Value

Group = dict[str, Value]  # a value for each of some variables


class GroupCounts(TypedDict):
    values: Group
    counts: list[Count]  # by outcome


class Separation(TypedDict):
    code: Literal["separation"]
    variables: list[str]
    cells: list[GroupCounts]


class Aliased(TypedDict):
    code: Literal["aliased"]
    variables: list[str]
    terms: list[str]


class UnequalOdds(TypedDict):
    code: Literal["proportional-odds"]
    p_value: float
    variables: list[str]
    largest_ratio: Number


class CrossingCurves(TypedDict):
    code: Literal["crossing-curves"]
    count: Count


class Overdispersion(TypedDict):
    code: Literal["overdispersion"]
    rows: int
    df: int
    dispersion: float
    p_value: float


class ThinGroup(TypedDict):
    values: Group
    clusters: int


class FewClusters(TypedDict):
    code: Literal["few-clusters"]
    clusters: int
    limit: int
    lone: list[Group]
    thin: list[ThinGroup]


class Loss(TypedDict):
    value: Value
    share: float


class UnevenLoss(TypedDict):
    variable: str
    most: Loss
    least: Loss


class DroppedRows(TypedDict):
    code: Literal["dropped-rows"]
    share: float
    many: bool
    lopsided: bool
    outcome: str | None
    share_dropped: Number
    share_used: Number
    uneven: NotRequired[list[UnevenLoss]]


class Bend(TypedDict):
    variable: str
    p_value: float
    size: float
    suggestion: str


class Nonlinearity(TypedDict):
    code: Literal["nonlinearity"]
    variables: list[Bend]
    checked: list[str]
    slight: NotRequired[list[Bend]]


class Gain(TypedDict):
    statistic: float  # as if the rows were independent
    df: int  # 0 if the model already holds these columns
    p_value: float


class LackOfFit(Gain):
    code: Literal["lack-of-fit"]
    groups: int
    size: float


class FewEvents(TypedDict):
    code: Literal["few-events"]
    outcome: str
    events: Count
    coefficients: int
    per_coefficient: float
    limit: int


class Inflated(TypedDict):
    variable: str
    inflation: Number


class Collinearity(TypedDict):
    code: Literal["collinearity"]
    variables: list[Inflated]
    largest: Number
    limit: int


class Unreached(TypedDict):
    variable: str
    value: Value
    minimum: Value
    maximum: Value
    given: Group


class OutsideData(TypedDict):
    code: Literal["outside-data"]
    values: list[Unreached]


class SwayingRow(TypedDict):
    source: str
    line_word: str
    line: int
    distance: Number


class Influence(TypedDict):
    code: Literal["influence"]
    rows: list[SwayingRow]
    number: int
    limit: float
    by_batch: NotRequired[bool]


class SparseCell(TypedDict):
    values: Group
    outcome: str | None
    count: Count
    total: Count


class SparseCells(TypedDict):
    code: Literal["sparse-cells"]
    cells: list[SparseCell]
    number: int
    limit: int


class Confined(TypedDict):
    variable: str
    among: dict[str, list[Value]]
    tied_to: list[str]


class NoOverlap(TypedDict):
    code: Literal["no-overlap"]
    variables: list[Confined]


class NoIntercept(TypedDict):
    code: Literal["no-intercept"]
    p_value: float
    size: float


class LinkedSet(TypedDict):
    variables: list[str]
    p_value: float


class SharedLink(TypedDict):
    code: Literal["shared-link"]
    sets: list[LinkedSet]


class Stray(TypedDict):
    variable: str
    values: list[Value]
    count: Count
    minimum: Value  # of the other values
    maximum: Value


class FarValue(TypedDict):
    code: Literal["far-value"]
    variables: list[Stray]


class RepeatedRows(TypedDict):
    code: Literal["repeated-rows"]
    column: str
    groups: int
    rows: int
    is_whole: bool
    inflation: float
    p_value: float


class MatchedSets(TypedDict):
    code: Literal["matched-sets"]
    variable: str
    groups: int
    size: float
    term: str | None


Facts = (
    Separation | Aliased | UnequalOdds | CrossingCurves | Overdispersion | FewClusters
    | DroppedRows | Nonlinearity | LackOfFit | FewEvents | Collinearity | OutsideData | Influence
    | SparseCells | NoOverlap | NoIntercept | SharedLink | FarValue | RepeatedRows | MatchedSets
)  # fmt: skip

# The gravest first, which is the order of the cautions.
WarningCode = Literal[
    "far-value", "matched-sets", "no-intercept", "repeated-rows", "separation", "aliased",
    "shared-link", "proportional-odds", "crossing-curves", "overdispersion", "few-clusters",
    "dropped-rows", "influence", "nonlinearity", "lack-of-fit", "few-events", "collinearity",
    "no-overlap", "outside-data", "sparse-cells",
]  # fmt: skip

# The fault cannot arise, so nothing has been left unchecked.
Inapplicable = Literal[
    "no-categories", "no-clusters", "no-common-slopes", "no-numbers", "no-predictors",
    "no-straight-lines", "no-trials", "one-predictor", "saturated", "two-levels", "allowed-for",
]  # fmt: skip
Obstacle = Literal[
    "not-offered", "small-groups", "too-few-clusters", "too-large", "dependent-rows",
    "aliased", "cut-separated", "firth",  # these three only in format 1
]  # fmt: skip


class Refitted(Gist):
    """Of a finding, with the problem put right."""

    odds_ratio: Number
    widening: Number  # of the interval, where only the errors changed


class Bearing(TypedDict):
    """What a problem does to the answer."""

    verdict: Literal["apart", "allowed-for", "holds", "touches", "overturns"]
    variables: list[str]  # whose findings it touches
    overturned: list[str]  # those of them whose verdict it makes `unknown`
    refitted: list[Refitted]  # each of `variables`, if a refit was made


class Check(TypedDict):
    code: WarningCode
    status: Literal["problem", "none", "not-checked"]
    reason: Inapplicable | Obstacle | None
    facts: dict[str, object]  # its record less the code; read them with `facts_of`
    bearing: NotRequired[Bearing]  # of a problem


def facts_of(check: Check) -> Facts:
    """Of a check that was made. Loading refuses a file in which this is not a whole record."""
    return cast(Facts, {"code": check["code"], **check["facts"]})


def overturned_by(checks: list[Check]) -> set[str]:
    return {name for one in checks if "bearing" in one for name in one["bearing"]["overturned"]}


def warnings_of(checks: list[Check]) -> list[Facts]:
    return [facts_of(check) for check in checks if check["status"] == "problem"]
