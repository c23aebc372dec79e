"""The models that are fitted beside the main one: variants, subgroups and trends."""

from typing import Literal

from typing_extensions import TypedDict

from logitreport.results.findings import Tested
from logitreport.results.grouping import Errors
from logitreport.results.values import Comparison, Count, Ratio, Value

# Why a model was not fitted. An error's own words could hold a cell of the data.
Unfitted = Literal["no-rows", "one-outcome", "one-level", "no-answer", "unsuitable"]

# A variant's verdict on one variable, beside the main model's.
Agreement = Literal[
    "same",  # clear in both and the same way round, or clear in neither
    "weaker",  # the same way round, but clear only in the main model
    "gone",  # the other way round, and clear only in the main model
    "reversed",  # clear in both, but the other way round
    "appears",  # clear only in the variant
    "unknown",
]


class Fitted(TypedDict):
    """If it is `unfitted`, the other keys are None."""

    unfitted: Unfitted | None
    n: Count | None
    events: Count | None  # binary only
    method: Literal["ml", "firth"] | None
    intervals: Literal["wald", "profile"] | None
    errors: Errors | None


class Variant(Fitted):
    name: str
    formula: str
    filter: str | None
    differs: dict[str, str | None]  # its other keys; None where it does without the main model's
    shares_rows: bool  # with the main model, as a rule if it differs only in its formula
    is_plain: bool  # it differs from the main formula only by leaving out or adding whole variables
    is_nested: bool  # it only leaves out some of the main model's terms
    has_own_outcome: bool
    within: list[str]  # the columns of its matched sets or its random intercept
    predictors: list[str]
    odds_ratios: list[Comparison]  # of the variables in focus, between the main model's values
    agreement: dict[str, Agreement]  # for each variable in focus that it holds


class ModelComparison(TypedDict):
    survives: bool | None  # None if no variant can be compared
    individuals_lost: Count  # to the main model, for gaps in what only its variants use


class SubgroupCount(TypedDict):
    values: dict[str, Value]  # the subgroup, with or without a level of the variable in focus
    n: Count
    events: Count | None


class Subgroups(Fitted, Tested):
    """The test is of the interaction."""

    focus: str
    odds_ratios: list[Comparison]
    counts: list[SubgroupCount]


class Trend(Ratio):
    """The odds ratio for one level up."""

    variable: str
    outcome: str | None  # as in Comparison
    levels: list[str]  # scored 1, 2, 3, …
    unfitted: Unfitted | None
