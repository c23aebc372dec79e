"""Too few of the rarest outcome for so many coefficients."""

import numpy as np

from logitreport.checks.context import Checked, Conclusion, Evidence
from logitreport.core.families import Cumulative
from logitreport.results.checks import FewEvents

_FEWEST = 5  # for each coefficient (Vittinghoff and McCulloch 2007)


def few_events(evidence: Evidence) -> Conclusion:
    model, outcome = evidence.model, evidence.model.sample.outcome
    slopes = len(model.basis.sums) - (model.basis.constant is not None)
    if not slopes:
        return "no-predictors"
    name, events = outcome.levels[int(outcome.counts.argmin())], round(outcome.counts.min())
    if isinstance(model.estimates.family, Cumulative):
        toward = model.estimates.family.sides @ outcome.counts
        smaller = np.minimum(toward, model.sample.n - toward)
        name = str(model.estimates.outcomes.equations[int(smaller.argmax())])
        events = round(smaller.max())
    facts = FewEvents(
        code="few-events",
        outcome=name,
        events=events,
        coefficients=slopes,
        per_coefficient=events / slopes,
        limit=_FEWEST,
    )
    return Checked(facts, events < _FEWEST * slopes)
