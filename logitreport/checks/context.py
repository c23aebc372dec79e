"""All that a check may look at."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logitreport.checks.identifiers import Identifier
from logitreport.estimators.model import Model
from logitreport.estimators.parallel import Parallelism, Untested
from logitreport.questions.agenda import Agenda
from logitreport.questions.odds_ratios import Pair
from logitreport.results import Comparison, InversePrediction
from logitreport.results.checks import Group
from logitreport.results.findings import Finding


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
    identifiers: Sequence[Identifier] = ()

    @property
    def filled(self) -> Model:
        """A fit of rows without gaps: under imputation, that of the first copy."""
        return (self.model.copies or [self.model])[0]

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
        """Unit columns that span each main effect, at the angles that they have in the data."""
        basis, sample = self.model.basis, self.model.sample
        # Rows with the design's own cross-products, so that its conditioning is not squared.
        root = np.linalg.cholesky(basis.products).T
        rows = root if basis.loadings is None else root @ basis.loadings
        if sample.encoder.terms[0].factors == () and basis.constant is not None:
            rows = rows[1:]  # what is left of each column beside the intercept
        repeats = () if basis.aliases is None else set(np.flatnonzero(basis.aliases.any(axis=0)))
        places = [place for one in sample.predictors.values() for place in one.terms]
        users, axes = np.bincount(places, minlength=1), {}
        for name, predictor in sample.predictors.items():
            own = (sample.encoder.terms[place] for place in predictor.terms if users[place] == 1)
            if columns := [c for term in own for c in term.columns if c not in repeats]:
                axes[name] = np.linalg.qr(rows[:, columns])[0]
        return axes
