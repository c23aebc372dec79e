"""Single individuals on whom the answer leans, and individuals given an impossible chance."""

from functools import partial
from typing import Any

import numpy as np

from logitreport.checks.verdicts import not_checked, verdict
from logitreport.core.families import chances
from logitreport.core.layout import trace_of_product
from logitreport.core.objectives import LogLikelihood
from logitreport.estimators.model import Model
from logitreport.estimators.rows import Rows
from logitreport.results.checks import Check
from logitreport.sums.passes import Passes
from logitreport.sums.tally import Least

_LIMIT = 0.5
_MOST_LISTED = 5


def _distances(
    likelihood: LogLikelihood, theta: Any, inverse: Any, rows: Rows
) -> tuple[int, Least]:
    """Cook's distance for one individual of each row, by one Newton step (Pregibon 1981)."""
    found = likelihood.derivatives(theta, True, rows)
    covariances = likelihood.layout.row_covariances(rows.x, inverse, found.information)
    squares = {(j, k): found.score[j] * found.score[k] for j, k in found.information}
    weight = rows.weight / rows.count
    leverage = weight * trace_of_product(covariances, found.information)
    distance = weight**2 * trace_of_product(covariances, squares) / len(theta)
    distance /= np.maximum(1 - leverage, 0.1) ** 2
    frame, far = rows.cases.frame, np.flatnonzero(distance > _LIMIT)
    listed = sorted((-distance[i], frame.origin, frame.line_word, int(frame.lines[i])) for i in far)
    return len(far), Least(listed[:_MOST_LISTED], _MOST_LISTED)


def influence(model: Model) -> Passes[Check]:
    if model.row_fit is None:
        return not_checked("influence", "not-offered")
    fit = model.row_fit.fit
    if len(fit.theta) == len(fit.basis.intercepts):
        return not_checked("influence", "no-predictors")
    number, worst = yield partial(_distances, fit.likelihood, fit.theta, fit.summit.inverse)
    rows = [
        {"source": source, "line_word": word, "line": line, "distance": -distance}
        for distance, source, word, line in worst.entries
    ]
    return verdict("influence", number, rows=rows, number=number, limit=_LIMIT)


def crossing_curves(model: Model) -> Passes[Check]:
    estimates, family = model.estimates, model.estimates.family

    def impossible(rows: Rows) -> float:
        fitted = chances(family, family.means(estimates.log_odds(rows.design, rows.offset)))
        return float(rows.count @ (fitted < -1e-12).any(axis=0))

    count = yield impossible
    return verdict("crossing-curves", count, count=round(count))
