"""Limits for how common each outcome is, where the design makes plain counting wrong."""

import numpy as np

from logitreport.estimators.model import Model
from logitreport.results.values import Interval
from logitreport.sums.passes import Passes


def share_intervals(model: Model) -> Passes[list[Interval] | None]:
    """By outcome, from the intercepts alone with the model's own kind of errors."""
    is_plain = model.rows_are_independent and not model.sample.survey
    if is_plain or model.alone is None or model.sample.encoder.offsets:
        return None
    alone = yield from model.alone([], set())
    if alone is None:
        return None
    found = alone.estimates.chances(np.ones((1, 1)), None, np.zeros(1, dtype=bool))
    return [found.interval((place, 0)) for place in range(len(model.shares))]
