"""The small parts of which all records are made."""

from typing_extensions import TypedDict

# A level as the data write it, a number, or a date as YYYY-MM-DD.
Value = str | int | float
Number = float | None
Count = int | float


class Interval(TypedDict):
    """An estimate of None cannot be determined. Beside an estimate, a None limit is unbounded."""

    estimate: Number
    ci_low: Number
    ci_high: Number


class Ratio(Interval):
    p_value: Number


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
