"""Single rows on which the estimates lean: Cook's distance, by one Newton step (Pregibon 1981)."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from logitreport.checks import remedies
from logitreport.checks.added_columns import scatter_of
from logitreport.checks.context import LEVEL, Checked, Conclusion, Evidence
from logitreport.core.basis import to_working
from logitreport.core.blocks import Matrix
from logitreport.core.distributions import chi_square_tail
from logitreport.core.families import Family
from logitreport.core.layout import Layout, RowMatrices, trace_of_product
from logitreport.estimators.batches import Batches, Dispersion, batch_maker, expected_counts
from logitreport.estimators.rows import Rows
from logitreport.results.checks import Influence, SwayingRow
from logitreport.sums.passes import Passes, total_of
from logitreport.sums.tally import Least
from logitreport.table import Frame

_LIMIT = 0.5
# The distance is a mean over the coefficients, so in a wide model one could move far unseen.
_MOST_ERRORS = 2
_MOST_LISTED, _MOST_REMOVED = 5, 100
_LEAST_LEFT = 0.1  # of 1 less the leverage


@dataclass(frozen=True)
class _Pull:
    family: Family
    layout: Layout
    theta: np.ndarray
    inverse: np.ndarray
    limit: float

    def _distances(
        self, x: Matrix, score: np.ndarray, information: RowMatrices, weight: np.ndarray | float
    ) -> tuple[np.ndarray, np.ndarray]:
        """With the leverages."""
        covariances = self.layout.row_covariances(x, self.inverse, information)
        squares = {(j, k): score[j] * score[k] for j, k in information}
        leverage = weight * trace_of_product(covariances, information)
        return weight**2 * trace_of_product(covariances, squares) / len(self.theta), leverage

    def _far(self, frame: Frame, distance: np.ndarray) -> tuple[int, Least]:
        far = np.flatnonzero(distance > self.limit)
        each = ((-distance[i], frame.origin, frame.line_word, int(frame.lines[i])) for i in far)
        return len(far), Least(sorted(each)[:_MOST_REMOVED], _MOST_REMOVED)

    def _suspects(self, scales: np.ndarray | None, rows: Rows) -> Rows:
        """The rows that a cheap bound on the distance does not clear."""
        if scales is None or not isinstance(rows.x, np.ndarray):
            return rows
        eta = self.layout.log_odds(rows.x, self.theta, rows.offset)
        pull = np.abs(self.family.derivatives(eta, rows.y, False).score).sum(axis=0)
        bound = (pull * rows.weight / rows.count) ** 2 * np.einsum(
            "ji,ji,j->i", rows.x.T, rows.x.T, scales
        )
        return rows.take(np.flatnonzero(bound > self.limit * len(self.theta) * _LEAST_LEFT**2))

    def scales(self) -> np.ndarray:
        """For each column, s such that no row's log odds have a variance above the sum of s·x²."""
        # A matrix is no larger than the diagonal one of its rows' absolute sums (Gershgorin).
        each = []
        for slots in self.layout.slots:
            own = np.abs(self.inverse[np.ix_(slots, slots)])
            each.append(np.diag(own) ** 0.5 * (own @ np.diag(own) ** -0.5))
        return np.asarray(np.max(each, axis=0))

    def of_individuals(
        self, design_effect: float, scales: np.ndarray | None, rows: Rows
    ) -> tuple[int, Least]:
        rows = self._suspects(scales, rows)
        if not len(rows.y):
            return 0, Least([], _MOST_REMOVED)
        eta = self.layout.log_odds(rows.x, self.theta, rows.offset)
        _, score, information = self.family.derivatives(eta, rows.y, True)
        distance, leverage = self._distances(rows.x, score, information, rows.weight / rows.count)
        distance /= design_effect * np.maximum(1 - leverage, _LEAST_LEFT) ** 2
        return self._far(rows.cases.frame, distance)

    def of_batches(
        self, transform: Matrix | None, whole: Dispersion, is_scattered: bool, rows: Batches
    ) -> tuple[int, Least]:
        """Among few batches each has a long pull, so one counts only if it is out of line too."""
        (frame, observed, eta, x), equations = rows, self.layout.equations
        score, information = np.zeros(eta.shape), RowMatrices()
        for k, counts in enumerate(observed):
            own = self.family.derivatives(eta, np.full(len(frame), k), True)
            score += counts * own.score
            for pair, entry in own.information.items():
                information[pair] = information.get(pair, 0) + counts * entry
        distance, leverage = self._distances(to_working(transform, x), score, information, 1.0)
        expected = expected_counts(self.family, rows)
        left = np.maximum(1 - leverage / equations, 0.01)
        misfit = ((observed - expected) ** 2 / expected).sum(axis=0) / left
        others = (whole.dispersion * whole.df - misfit) / max(whole.df - equations, 1)
        scatter = np.maximum(others * is_scattered, 1)
        distance /= scatter * left**2
        for row in np.flatnonzero((distance > self.limit) & (observed.sum(axis=0) > 1)):
            p_value = chi_square_tail(misfit[row] / scatter[row], equations)
            distance[row] *= p_value < LEVEL / whole.rows
        return self._far(frame, distance)


def _is_among(places: list[tuple[str, int]], frame: Frame) -> np.ndarray:
    return np.isin(frame.lines, [line for origin, line in places if origin == frame.origin])


def influence(evidence: Evidence) -> Passes[Conclusion]:
    model, sample = evidence.filled, evidence.filled.sample
    if model.row_fit is None:
        return "not-offered"
    fit, basis, whole = model.row_fit, model.basis, model.dispersion
    if len(fit.theta) == len(basis.intercepts):
        return "no-predictors"
    inverse, limit = fit.summit.inverse, min(_LIMIT, _MOST_ERRORS**2 / len(fit.theta))
    pull = _Pull(model.estimates.family, basis.working, fit.theta, inverse, limit)
    if whole is None:
        effect = 1.0
        if sample.rules.weights:  # heavy rows pull hard, and the intervals are wider for it
            effect = max(np.trace(np.linalg.solve(inverse, fit.covariance)) / len(inverse), 1)
        scales = pull.scales() if isinstance(inverse, np.ndarray) else None
        number, worst = yield from total_of(partial(pull.of_individuals, effect, scales))
    elif whole.df < 1:
        return "saturated"
    else:
        of_batches = partial(pull.of_batches, basis.transform, whole, bool(scatter_of(model)))
        batches = batch_maker(sample, basis.design, model.estimates.coefficients)
        number, worst = sample.selected.flat_map(batches).total(of_batches)
    rows = [
        SwayingRow(source=source, line_word=word, line=line, distance=-float(distance))
        for distance, source, word, line in worst.entries
    ]
    facts = Influence(
        code="influence", rows=rows[:_MOST_LISTED], number=number, limit=limit, by_batch=bool(whole)
    )
    places = [(row["source"], row["line"]) for row in rows]
    return Checked(
        facts, number > 0, remedy=partial(remedies.without_rows, partial(_is_among, places))
    )
