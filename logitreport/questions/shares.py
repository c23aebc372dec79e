"""Limits for how common each outcome is, where the design makes plain counting wrong."""

import numpy as np

from logitreport.estimators.model import Model
from logitreport.results.values import Interval
from logitreport.sums.passes import Passes

_NEAR = 0.25  # standard errors


def share_intervals(model: Model) -> Passes[list[Interval] | None]:
    """By outcome, from the intercepts alone with the model's own kind of errors."""
    is_plain = model.rows_are_independent and not model.sample.survey
    has_shares = model.estimates.has_chances and not model.sample.encoder.offsets
    if is_plain or not has_shares or model.alone is None:
        return None
    alone = yield from model.alone([], set())
    if alone is None:
        return None
    found = alone.estimates.chances(np.ones((1, 1)), None, np.zeros(1, dtype=bool))
    # A random intercept weighs groups in its own way, so its chances may not be these shares.
    if (np.abs(found.estimate[:, 0] - model.shares) > _NEAR * found.std_error[:, 0]).any():
        return None
    return [found.interval((place, 0)) for place in range(len(model.shares))]
