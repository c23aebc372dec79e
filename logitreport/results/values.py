"""The small parts of which all records are made."""

import math
from typing import Any, TypeVar, cast

from typing_extensions import TypedDict

# A level as the data write it, a number, or a date as YYYY-MM-DD.
Value = str | int | float
Number = float | None
Count = int | float
Record = TypeVar("Record")


class Interval(TypedDict):
    """An estimate of None cannot be determined. Beside an estimate, a None limit is unbounded."""

    estimate: Number
    ci_low: Number
    ci_high: Number


class Ratio(Interval):
    p_value: Number


class Band(TypedDict):
    """A line on a chart, with its limits."""

    x: list[float]
    estimate: list[Number]
    ci_low: list[Number]
    ci_high: list[Number]


class Test(TypedDict):
    statistic: Number
    df: int
    p_value: Number


Contrasted = TypedDict("Contrasted", {"variable": str, "from": Value, "to": Value})


class Pairing(Contrasted):
    """What an odds ratio compares."""

    given: dict[str, Value]
    outcome: str | None  # the nominal outcome or the cut; None if binary or common to all cuts


class Comparison(Pairing, Ratio):
    pass


def narrowed(record: type[Record], entry: Record) -> Record:
    """The entry with only the keys of this smaller record."""
    return cast(Record, {key: cast(Any, entry)[key] for key in record.__annotations__})


def wilson(share: float, n: float, z: float | None) -> tuple[Number, Number]:
    """Wilson's limits for a share of n independent individuals; none without `z`."""
    if z is None:
        return None, None
    middle, margin = n * share + z**2 / 2, z * math.sqrt(n * share * (1 - share) + z**2 / 4)
    return max((middle - margin) / (n + z**2), 0.0), min((middle + margin) / (n + z**2), 1.0)
