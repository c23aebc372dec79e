"""How the model's chances fared on rows that it was not fitted to."""

from typing import Literal

from typing_extensions import TypedDict

from logitreport.results.values import Count, Interval, Number

Way = Literal["filter", "data", "share", "cross-validation"]
Ranking = Literal["good", "fair", "weak", "none", "reversed", "unknown"]
# Of the mean chance, against the share that had the outcome.
Level = Literal["close", "too-low", "too-high", "perhaps-low", "perhaps-high"]
# Of the chances' distances from each other.
Spread = Literal["close", "too-wide", "too-narrow", "unknown"]


class CalibrationGroup(TypedDict):
    n: Count
    predicted: float
    observed: float
    ci_low: Number  # None unless the rows are independent
    ci_high: Number


class Tenth(CalibrationGroup):
    """Equal chances stay together, so a tenth may be larger than that, or absent."""

    tenth: int  # 1 has the highest chances
    events: Count
    share_so_far: float  # of the individuals, in this tenth and those above it
    events_so_far: Number  # the share of all events that they hold


class EventScore(TypedDict):
    outcome: str  # the target, a nominal level against the rest, or a cut
    events: Count
    auc: Interval
    brier: float
    brier_guessing: float  # giving everyone the share that the fitted rows had
    observed: float
    expected: float
    calibration_intercept: Number  # with the slope held at 1
    calibration_intercept_interval: Interval
    calibration_slope: Number
    calibration_slope_interval: Interval
    gains: list[Tenth]
    ranking: Ranking
    level: Level
    spread: Spread
    is_rough: bool  # too few have the outcome, or lack it, for precise figures


class UnseenLevel(TypedDict):
    variable: str
    value: str | None  # None for a number that the term cannot take
    n: Count


class DecisionPoint(TypedDict):
    threshold: float
    net_benefit: float
    net_benefit_of_all: float  # acting on everyone; acting on nobody has 0


class Validation(EventScore):
    """Its own score is the target's, or that of the nominal outcome that was missed by most."""

    way: Way
    source: str | None  # the filter, or the second file's name
    share: Number
    folds: int | None
    within_folds: bool  # the area and the slope compare only rows of one fold
    by_clusters: bool  # whole clusters, groups or batches were held out
    clusters: int | None  # among the scored rows, if the intervals allow for them
    n: Count  # scored
    incomplete: Count
    missing: list[str]  # the columns that made them so
    unscored: Count  # complete, but with a value in `unseen`
    unseen: list[UnseenLevel]  # the commonest first; an individual may count twice
    others: list[EventScore]  # the other outcomes or cuts
    decision_curve: list[DecisionPoint]  # [] if nominal


class Threshold(DecisionPoint):
    true_positives: Count
    false_positives: Count
    false_negatives: Count
    true_negatives: Count
    shares: list[float]  # of those four, following `sampling_weights`
    best: Literal["model", "everyone", "nobody"]  # whom to act on, by net benefit
