"""What `min_cell` has hidden."""

from typing_extensions import TypedDict

from logitreport.results.checks import WarningCode
from logitreport.results.values import Value


class Hidden(TypedDict):
    min_cell: int
    outcomes: list[str]  # whose totals are null
    counts: dict[str, list[Value]]  # by variable, the levels whose counts are null
    estimates: dict[str, list[Value]]  # those of them that also have no estimate
    interactions: list[str]  # variables whose combinations have no counts or estimates
    has_dropped_few: bool  # some were left out as incomplete, but too few to count


class HiddenFacts(TypedDict):
    code: WarningCode
