"""What a check gives back, and the limits that all share."""

from collections.abc import Collection
from typing import Literal, NamedTuple

import numpy as np

from logitreport.checks.remedies import Remedy
from logitreport.estimators.model import Model
from logitreport.results.checks import Facts, Inapplicable, Obstacle, WarningCode

# Below 5%, since a report runs several tests and each is a little loose on small data.
LEVEL = 0.025
# A typical departure, in log odds, below which even a certain one does not matter.
TRIVIAL = 0.1
MOST_LISTED = 10


class Checked(NamedTuple):
    facts: Facts
    is_problem: bool
    about: Collection[str] | None = None  # the variables whose figures it puts in doubt; or all
    remedy: Remedy | None = None  # a refit then shows what the problem does to the answer
    untested: Literal["allowed-for", "touches", "overturns"] = "touches"  # and without one, this


class Unchecked(NamedTuple):
    code: WarningCode
    reason: Inapplicable | Obstacle


# None if the check has no meaning for the model.
Conclusion = Checked | Unchecked | None


def departure(model: Model, chi_square: float, df: int) -> float:
    """The root-mean-square shift in log odds that would give this much chi-square beyond chance.

    The information on a shift is n(1 − Σ share³)/3 (Whitehead 1993), which is npq if binary.
    """
    information = model.sample.n * (1 - (model.shares**3).sum()) / 3
    return float(np.sqrt(max(chi_square - df, 0) / information))
