"""What a check may look at, what it gives back, and the limits that all share."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from logitreport.checks.axes import main_axes
from logitreport.checks.identifiers import Identifier
from logitreport.checks.remedies import Remedy
from logitreport.estimators.model import Model
from logitreport.estimators.parallel import Parallelism, Untested
from logitreport.questions.agenda import Agenda
from logitreport.questions.odds_ratios import Pair
from logitreport.results import Comparison, InversePrediction
from logitreport.results.checks import Facts, Group, Inapplicable, Obstacle
from logitreport.results.findings import Finding

# Below 5%, since a report runs several tests and each is a little loose on small data.
LEVEL = 0.025
MOST_LISTED = 10


@dataclass(frozen=True)
class Evidence:
    model: Model
    of_chances: Model  # the nominal model if the odds are not proportional; else the same
    agenda: Agenda
    pairs: list[Pair]
    odds_ratios: list[Comparison]
    findings: list[Finding]
    inverse: list[InversePrediction]
    parallel: Parallelism | Untested | None
    identifiers: Sequence[Identifier]
    copy: int = 0

    @property
    def filled(self) -> Model:
        """A fit of rows without gaps: under imputation, that of one copy."""
        return (self.model.copies or [self.model])[self.copy]

    def comparing(self, group: Group) -> list[str]:
        """The variables whose findings give a figure for this group."""
        return [
            one["variable"]
            for one in self.findings
            if one["variable"] in group
            if len(group) > 1
            or len(self.findings) == 1
            or group[one["variable"]] in [end["value"] for end in (one["low"], one["high"]) if end]
        ]

    @cached_property
    def axes(self) -> dict[str, np.ndarray]:
        return main_axes(self.model)


class Checked(NamedTuple):
    facts: Facts
    is_problem: bool
    about: Collection[str] | None = None  # the variables whose figures it puts in doubt; or all
    remedy: Remedy | None = None  # a refit then shows what the problem does to the answer
    untested: Literal["allowed-for", "touches", "overturns"] = "touches"  # and without one, this


# Or the reason why it was not made; or None, if the check has no meaning for the model.
Conclusion = Checked | Inapplicable | Obstacle | None
