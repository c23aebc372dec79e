"""What page one says of each variable in focus. Rendering words it, and decides nothing."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from logitreport.results.values import Count, Interval, Number, Ratio, Value

Verdict = Literal["clear", "suggestive", "open", "unknown"]


class End(TypedDict):
    value: Value
    chance: Number  # like for like; None if the study has no chances, or no rows overlap
    observed: Number  # the plain share; None for a number with more than two values


class FindingPoint(End):
    """A level, or one of the two compared values of a number."""

    ci_low: Number
    ci_high: Number
    events: Count | None  # those with the finding's outcome; None where `observed` is
    total: Count | None


class OverallRatio(Ratio):
    """At `high` against `low`. In an interaction, the geometric mean over the rows."""

    outcome: str | None  # as in Coefficient
    against: str | None  # nominal: the odds are of `outcome` rather than this


Gap = TypedDict(
    "Gap", {"from": Value, "to": Value, "estimate": Number, "ci_low": Number, "ci_high": Number}
)


class Tail(TypedDict):
    """Those at one end of a number, who differ from the rest by more than `low` and `high` show."""

    side: Literal["above", "below"]
    value: Value  # which they lie above or below
    events: Count  # with the finding's outcome
    total: Count
    observed: float  # the plain share
    observed_in_rest: float


class Tested(TypedDict):
    variable: str
    p_value: Number
    adjusted_p_value: Number  # by Holm's method, over all in its list
    verdict: Verdict


class Gist(TypedDict):
    variable: str
    verdict: Verdict
    varies: bool | None  # whether its interactions are clear; None if it has none
    outcome: str
    low: End | None  # None if the data cannot tell
    high: End | None


class Finding(Gist, Tested):
    rank: int
    varies_p_value: Number
    points: list[FindingPoint]  # every level, in the data's order; for a number, the two ends
    difference: Interval | None  # the chance at `high` less that at `low`
    risk_ratio: Interval | None
    odds_ratio: OverallRatio | None
    # If not everyone could have each value, the groups whose rows the chances are averaged over.
    among: dict[str, list[Value]]
    # Variables that cannot be held fixed while it changes. The p-value is then their joint one.
    tested_with: list[str]
    # If the observed shares tell another story, the variable that accounts for most of the change.
    explained_by: str | None
    tail: NotRequired[Tail | None]
    # For each pair among three to five levels, the chance at `to` less that at `from`.
    gaps: NotRequired[list[Gap]]
