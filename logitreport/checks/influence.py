"""Single individuals on whom the answer leans."""

from functools import partial

import numpy as np

from logitreport.checks.context import Evidence
from logitreport.checks.verdicts import Checked, Conclusion, Unchecked
from logitreport.core.layout import trace_of_product
from logitreport.core.objectives import LogLikelihood
from logitreport.estimators.rows import Rows
from logitreport.results.checks import Influence, SwayingRow
from logitreport.sums.passes import Passes
from logitreport.sums.tally import Least

_LIMIT = 0.5
_MOST_LISTED = 5


def _distances(
    likelihood: LogLikelihood, theta: np.ndarray, inverse: np.ndarray, rows: Rows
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


def influence(evidence: Evidence) -> Passes[Conclusion]:
    model = evidence.model
    if model.row_fit is None:
        return Unchecked("influence", "not-offered")
    fit = model.row_fit.fit
    if len(fit.theta) == len(fit.basis.intercepts):
        return Unchecked("influence", "no-predictors")
    number, worst = yield partial(_distances, fit.likelihood, fit.theta, fit.summit.inverse)
    rows = [
        SwayingRow(source=source, line_word=word, line=line, distance=-float(distance))
        for distance, source, word, line in worst.entries
    ]
    return Checked(Influence(code="influence", rows=rows, number=number, limit=_LIMIT), number > 0)
