"""Every check, in shared passes."""

import json

import numpy as np

from logitreport.checks import counts, grouped
from logitreport.checks.collinearity import collinearity
from logitreport.checks.context import Evidence
from logitreport.checks.influence import crossing_curves, influence
from logitreport.checks.linearity import nonlinearity
from logitreport.checks.proportional import proportional_odds
from logitreport.results.checks import Check
from logitreport.sums.passes import together


def run_checks(evidence: Evidence) -> list[Check]:
    model, agenda = evidence.model, evidence.agenda
    over_rows = [nonlinearity(model, agenda), grouped.lack_of_fit(model), influence(model)]
    over_rows += [crossing_curves(model)] if model.sample.plan.nonparallel else []
    checks = [
        counts.separation(model, agenda),
        counts.aliased(model),
        proportional_odds(evidence),
        counts.few_events(model),
        counts.few_clusters(model, agenda),
        counts.dropped_rows(model),
        *model.rows.run(together(over_rows)),
        grouped.overdispersion(model),
        collinearity(model, evidence.odds_ratios),
        counts.sparse_cells(model, agenda),
        counts.outside_data(agenda, evidence.inverse),
    ]
    text = json.dumps(list(filter(None, checks)), default=np.generic.item)
    return list(json.loads(text, parse_constant=lambda _: None))
