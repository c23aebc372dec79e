"""A paper's first table. Each list of figures has everyone first, and then each group."""

from typing_extensions import TypedDict

from logitreport.results.values import Count, Number, Value


class LevelShare(TypedDict):
    value: Value
    counts: list[Count]
    shares: list[Number]  # of those in the column whose value is known


class Measure(TypedDict):
    mean: Number
    sd: Number
    quartiles: list[float]  # [] if nobody in the column has a value


class Trait(TypedDict):
    variable: str
    levels: list[LevelShare]  # [] for a number
    measures: list[Measure]  # [] for a category
    is_skewed: bool
    rows_missing: int  # left out of the model for a gap in it
    gaps: Count  # in the model although their value is missing, as when it is imputed
    # The largest between any two groups. None if it is infinite, or a spread is unknown.
    standardised_difference: Number


class TableOne(TypedDict):
    by: str | None  # the exposure; None where the groups are the outcomes
    groups: list[Value]
    counts: list[Count]
    traits: list[Trait]
