"""What was filled in, and what the complete rows alone would say."""

from contextlib import suppress

from logitreport.errors import LogitReportError
from logitreport.estimators.choosing import fit_model
from logitreport.estimators.model import Model
from logitreport.questions.agenda import Agenda
from logitreport.questions.odds_ratios import Pair, wald_ratios
from logitreport.results.fit import Imputation


def imputation(model: Model, agenda: Agenda, pairs: list[Pair]) -> Imputation | None:
    imputed, plan = model.sample.imputed, model.sample.plan
    if imputed is None:
        return None
    found: Imputation = {
        "times": len(imputed.copies),
        "column": plan.roles.get("imputations"),
        "using": plan.helping,
        "filled": imputed.filled,
        "complete_n": None,
        "odds_ratios": [],
    }
    with suppress(LogitReportError):  # too few rows may be complete for a fit
        if (
            imputed.complete
            and (sample := imputed.complete()).outcome.levels == model.sample.outcome.levels
        ):
            found["complete_n"] = round(sample.n)
            found["odds_ratios"] = wald_ratios(fit_model(sample).estimates, agenda, pairs)
    return found
