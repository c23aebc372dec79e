"""`inverse` for each of several groups."""

from typing import NotRequired

from typing_extensions import TypedDict

from logitreport.results.values import Band, Contrasted, Count, Interval, Number, Value


class InversePrediction(Interval):
    probability: float
    variable: str
    outcome: str | None  # ordinal: the cut whose `toward` side reaches the probability
    given: dict[str, Value]
    outside_data: bool


class Potency(Contrasted, Interval):
    """The dose that reaches any chance at `from`, over the one that reaches it at `to`."""

    outcome: str | None  # ordinal: the cut, unless all of them have this ratio


class DoseGiven(TypedDict):
    dose: float
    n: Count
    events: Count
    share: float


class DoseCurve(Band):
    """With any other predictors as typical as they are in `inverse_predictions`."""

    value: Value
    given: list[DoseGiven]  # [] unless the doses are few


class OwnSlopes(TypedDict):
    """The model again, with a slope for each group. It has doses only if the slopes differ."""

    p_value: Number
    inverse_predictions: list[InversePrediction]
    curves: list[DoseCurve]


class DoseResponse(TypedDict):
    variable: str
    by: str
    are_parallel: bool  # the model gives every group the same slope
    curves: list[DoseCurve]  # binary only
    own_slopes: NotRequired[OwnSlopes]  # the test of parallel lines
