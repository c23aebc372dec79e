"""All that a check may look at."""

from dataclasses import dataclass

from logitreport.estimators.model import Model
from logitreport.estimators.parallel import Parallelism, Untested
from logitreport.questions.agenda import Agenda
from logitreport.questions.odds_ratios import Pair
from logitreport.results import Comparison, InversePrediction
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
