"""The size of a ratio."""

import math

from logitreport.results.values import Interval


def log_ratio(ratio: Interval) -> float:
    return math.log(max(ratio["estimate"] or 0, 1e-300))
