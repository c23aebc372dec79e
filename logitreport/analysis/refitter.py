"""Fitting another model to the table that the main one came from."""

from contextlib import suppress
from dataclasses import dataclass, replace

from logitreport.design.plan import Plan
from logitreport.design.refitting import lies_within, sharing_with, shortfall, without
from logitreport.design.sample import Sample
from logitreport.errors import FitError, LogitReportError
from logitreport.estimators.choosing import fit_model
from logitreport.estimators.model import Model
from logitreport.imputing.copies import on_the_same_copies, prepare_copies
from logitreport.results.other_models import Fitted, Unfitted
from logitreport.table import Table

# What the imputations of a model depend on, besides its formula.
_IMPUTED_BY = ("impute", "filter", "sampling_weights", "strata", "cluster")


def main_sample(plan: Plan, table: Table, whole: Table) -> Sample:
    """A variant whose gaps would leave the main model no fit does not share its rows."""
    try:
        return prepare_copies(plan, table, whole)
    except LogitReportError:
        if not plan.peers:
            raise
    sample, kept = prepare_copies(sharing_with(plan, []), table, whole), list[str]()
    for name in (name for name, variant in plan.variants.items() if variant.peers):
        with suppress(LogitReportError):
            sample = prepare_copies(sharing_with(plan, [*kept, name]), table, whole)
            kept.append(name)
    return sample


@dataclass(frozen=True)
class Refitter:
    main: Sample
    table: Table  # the rows that any model may be fitted to
    whole: Table

    def _has_its_copies(self, plan: Plan) -> bool:
        """Imputations serve any model that holds no more than theirs did."""
        main = self.main.plan
        is_alike = all(getattr(plan.spec, key) == getattr(main.spec, key) for key in _IMPUTED_BY)
        return is_alike and lies_within(plan.formula, main.formula)

    def _prepared(self, plan: Plan, keeps_copies: bool) -> Sample:
        if plan.spec.impute and (keeps_copies or self._has_its_copies(plan)):
            return on_the_same_copies(self.main, plan, self.table, self.whole)
        return prepare_copies(plan, self.table, self.whole)

    def sample(self, plan: Plan, keeps_copies: bool = False) -> Sample | Unfitted:
        """Too few rows are a reason. Any other fault is raised."""
        try:
            return self._prepared(plan, keeps_copies)
        except LogitReportError:
            lacking = shortfall(plan, self.table)
            if not lacking:
                raise
        if isinstance(lacking, str):
            return lacking
        return self._prepared(without(plan, lacking), keeps_copies)

    def fit(self, plan: Plan, like: Model, keeps_copies: bool = False) -> Model | Unfitted:
        """It has the reference outcome of the model it is `like`, and its kind of interval."""
        spec, kept = plan.spec, dict[str, object]()
        if spec.intervals is None and spec.method == like.sample.plan.spec.method:
            kept["intervals"] = like.intervals
        if spec.family == "nominal":
            kept["reference"] = like.sample.outcome.reference
        plan = replace(plan, spec=spec.model_copy(update=kept))
        with suppress(LogitReportError):
            sample = self.sample(plan, keeps_copies)
            try:
                return sample if isinstance(sample, str) else fit_model(sample)
            except FitError:
                return "no-answer"
        return "unsuitable"


def fitted(model: Model | Unfitted) -> Fitted:
    if isinstance(model, str):
        return Fitted(unfitted=model, n=None, events=None, method=None, intervals=None, errors=None)
    return Fitted(
        unfitted=None,
        n=round(model.sample.n),
        events=model.estimates.outcomes.events_in(model.sample.outcome.counts),
        method=model.method,
        intervals=model.intervals,
        errors=model.errors,
    )
