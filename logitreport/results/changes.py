"""What has changed since earlier results, and the history of a report that is built again."""

from typing import Generic, Literal, NotRequired, TypeVar

from typing_extensions import TypedDict

from logitreport.results.findings import Verdict
from logitreport.results.values import Comparison, Count, Interval, Number, Pairing, Value

T = TypeVar("T")
Side = Literal["above", "below", "open", "unknown"]  # where an interval lies, seen from 1
MoveKind = Literal["reversed", "now-clear", "now-open", "unknown", "crossed", "clear", "open"]


class Altered(TypedDict, Generic[T]):
    name: str
    old: T | None
    new: T | None


class SidedRatio(Interval):
    side: Side


class Judged(TypedDict):
    p_value: Number  # of no change; None if it was not tested
    adjusted_p_value: Number  # by Holm's method, over the rates and the odds ratios in focus
    apart: NotRequired[bool]  # the two intervals do not overlap
    real: bool  # more than chance would explain


class RateChange(Judged):
    outcome: str
    old: float
    new: float


class Movement(Pairing, Judged):
    focus: bool
    kind: MoveKind
    turned: bool  # the estimate passed 1, and at least one interval leaves 1 out
    old: SidedRatio
    new: SidedRatio
    restated: bool  # the earlier run used another step or base


class Standing(TypedDict):
    verdict: Verdict
    rank: int


class LevelChanges(TypedDict):
    variable: str
    new: list[Value]
    lost: list[Value]


class DataChanges(TypedDict):
    n: list[Count]  # earlier, and now
    dropped: list[Count]
    outcomes: list[Altered[Count]]
    variables: list[str]  # whose own values differ
    outcome_differs: bool


class SpecChanges(TypedDict):
    removed: list[str]  # lines
    added: list[str]
    params: list[Altered[str]]
    groups: list[Altered[str]]


class Changes(TypedDict):
    since: str | None  # the earlier run's date or parameters, if they differ from this one's
    tests: int  # how many rates and odds ratios were tested
    rates: list[RateChange]
    findings: list[Altered[Standing]]  # by variable
    levels: list[LevelChanges]
    same_odds: bool  # if not, no odds ratio is compared
    moved: list[Movement]  # the real changes first
    unmoved: int
    only_new: list[str]  # variables with a comparison that only this run makes
    only_old: list[str]
    adjustment_differs: bool
    old_confidence: float
    new_cautions: list[str]
    old_cautions: list[str]
    data: DataChanges
    spec: SpecChanges
    methods: list[Altered[str]]
    software: list[Altered[str]]


class Rate(Interval):
    outcome: str


class Run(TypedDict):
    label: str
    n: Count
    rates: list[Rate]
    odds_ratios: list[Comparison]
    steps: dict[str, Number]  # by variable, as in `Variable.step`
