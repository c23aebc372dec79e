"""What has changed since earlier results."""

from typing import Generic, Literal, TypeVar

from typing_extensions import TypedDict

from logitreport.results.values import Count, Interval, Number, Ratio, Value

T = TypeVar("T")
Side = Literal["above", "below", "open", "unknown"]  # where an interval lies, seen from 1
MoveKind = Literal["reversed", "now-clear", "now-open", "unknown", "crossed", "clear", "open"]
_Ends = TypedDict("_Ends", {"variable": str, "from": Value, "to": Value})


class Altered(TypedDict, Generic[T]):
    name: str
    old: T | None
    new: T | None


class SidedRatio(Interval):
    side: Side


class Movement(_Ends):
    given: dict[str, Value]
    outcome: str | None
    focus: bool
    kind: MoveKind
    turned: bool  # the estimate passed 1, and at least one interval leaves 1 out
    old: SidedRatio
    new: SidedRatio
    restated: bool  # the earlier run used another step or base


class DataChanges(TypedDict):
    n: list[Count]  # earlier, and now
    dropped: list[Count]
    outcomes: list[Altered[Count]]
    variables: list[str]  # whose own values differ


class SpecChanges(TypedDict):
    removed: list[str]  # lines
    added: list[str]
    params: list[Altered[str]]
    groups: list[Altered[str]]


class Changes(TypedDict):
    same_odds: bool  # if not, no odds ratio is compared
    moved: list[Movement]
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


class PastRatio(_Ends, Ratio):
    given: dict[str, Value]
    outcome: str | None


class Run(TypedDict):
    label: str
    n: Count
    rates: list[Rate]
    odds_ratios: list[PastRatio]
    steps: dict[str, Number]  # by variable, as in `Variable.step`
