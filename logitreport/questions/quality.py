"""How well the model predicts: ROC, calibration and Brier score, apparent and cross-validated."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import pairwise
from operator import add

import numpy as np

from logitreport.core.distributions import critical_value
from logitreport.core.families import Cumulative, chances
from logitreport.estimators.estimates import Estimates, Outcomes
from logitreport.estimators.model import Model
from logitreport.estimators.refits import each_reweighted
from logitreport.estimators.rows import Rows
from logitreport.results import BinnedAuc, CalibrationGroup, Prediction
from logitreport.results.values import Interval, Number, wilson
from logitreport.sums.passes import Passes, SharedPasses, total_of
from logitreport.sums.tally import Bins, Tally, keys_of

FOLDS, _FEWEST_IN_A_FOLD = 10, 10
EXACT_UP_TO = 65_536  # distinct predictions
_BINS, _BINS_IN_A_FOLD = 8_192, 2_048
_ROC_POINTS = 120
# Predictions that agree to about ten digits are tied: the rest is rounding.
_NOISE_BITS = np.uint64(20)

# The sum of squared errors; and for each set of rows, each event's tally.
_Scored = tuple[float, tuple[tuple[Tally, ...], ...]]
_Assign = Callable[[Rows], np.ndarray]


def events_of(outcomes: Outcomes) -> tuple[list[str], np.ndarray]:
    """The yes-or-no events that a model forecasts, and which levels (across) count as each."""
    if isinstance(declared := outcomes.likelihood, Cumulative):
        return list(map(str, outcomes.equations)), declared.sides.astype(float)
    places, names = zip(*outcomes.reported, strict=True)
    return list(names), np.eye(len(outcomes.levels))[list(places)]


def rank_keys(p: np.ndarray) -> np.ndarray:
    return keys_of(p / (1 - p)) + (np.uint64(1) << _NOISE_BITS - np.uint64(1)) >> _NOISE_BITS


def _sums(p: np.ndarray, happened: np.ndarray, weight: np.ndarray, count: np.ndarray) -> np.ndarray:
    hits = weight * happened
    return np.array([hits, weight - hits, weight * p, count, count * happened])


def tally_of(
    p: np.ndarray, happened: np.ndarray, weight: np.ndarray, count: np.ndarray, limit: int
) -> Tally:
    """For each chance: the weights of events, of others and of the chance; individuals; events."""
    return Tally.of(rank_keys(p), _sums(p, happened, weight, count), limit)


@dataclass(frozen=True)
class _Scorer:
    """Scores the model as a forecast of each of several yes-or-no events."""

    estimates: Estimates
    events: np.ndarray  # whether each level (across) counts as each event (down)
    limit: int

    def __call__(self, coefficients: np.ndarray, rows: Rows) -> _Scored:
        eta = self.estimates.layout.log_odds(rows.design, coefficients, rows.offset)
        return self._scored(eta, rows.y, rows.weight, rows.count, [slice(None)])

    def held_out(self, fits: np.ndarray, assign: _Assign, rows: Rows) -> _Scored:
        """All the folds at once: threads that work on short arrays mostly wait for each other."""
        counts, size = assign(rows), len(rows.y)
        held = np.flatnonzero(counts)
        ends = np.searchsorted(held, size * np.arange(len(fits) + 1))
        row, count = held % size, counts.take(held).astype(float)
        slopes = fits[:, self.estimates.layout.slots].swapaxes(0, 1)
        eta = np.array([(own @ rows.design.T).take(held) for own in slopes])
        eta += 0 if rows.offset is None else np.broadcast_to(rows.offset, size)[row]
        weight = (rows.weight / rows.count)[row] * count
        folds = [slice(*own) for own in pairwise(ends)]
        return self._scored(eta, rows.y[row], weight, count, folds)

    def _scored(
        self,
        eta: np.ndarray,
        y: np.ndarray,
        weight: np.ndarray,
        count: np.ndarray,
        sets: list[slice],
    ) -> _Scored:
        each = chances(self.estimates.family, self.estimates.moments(eta).means)
        predicted = np.clip(self.events @ each, 1e-300, 1 - 1e-16)
        happened, tallies = self.events.take(y, axis=1), []
        for p, event in zip(predicted, happened, strict=True):
            keys, sums = rank_keys(p), _sums(p, event, weight, count)
            tallies.append([Tally.of(keys[own], sums[:, own], self.limit) for own in sets])
        return ((happened - predicted) ** 2 @ weight).mean(), tuple(zip(*tallies, strict=True))


def pairs_in(bins: Bins) -> np.ndarray:
    """Pairs in which the event ranks higher (ties count half), and all pairs."""
    events, others = bins.sums[:2]
    return np.array([events @ (np.cumsum(others) - others / 2), events.sum() * others.sum()])


def area_under(bins: Bins, z: float | None) -> Interval:
    """With the interval of DeLong, DeLong and Clarke-Pearson (1988)."""
    events, others = bins.sums[:2]
    area = float(np.divide(*pairs_in(bins)))
    if z is None or min(events.sum(), others.sum()) < 2 or area in (0, 1):
        return {"estimate": area, "ci_low": None, "ci_high": None}
    beaten = (np.cumsum(others) - others / 2) / others.sum()
    beating = 1 - (np.cumsum(events) - events / 2) / events.sum()
    variance = sum(
        counts @ (shares - area) ** 2 / (counts.sum() * (counts.sum() - 1))
        for counts, shares in ((events, beaten), (others, beating))
    )
    margin = float(z * np.sqrt(variance))
    return {"estimate": area, "ci_low": max(area - margin, 0.0), "ci_high": min(area + margin, 1.0)}


def _roc(bins: Bins) -> tuple[list[float], list[float]]:
    caught, alarms = (np.append(0, np.cumsum(s[::-1]) / s.sum()).clip(0, 1) for s in bins.sums[:2])
    along = np.searchsorted(caught + alarms, np.linspace(0, 2, _ROC_POINTS)[:-1])
    kept = np.unique(np.append(along, len(caught) - 1))
    return alarms[kept].tolist(), caught[kept].tolist()


def _calibration(bins: Bins, z: float | None) -> list[CalibrationGroup]:
    """Groups of about equal size, with Wilson's intervals. Equal predictions stay together."""
    counts = bins.sums[3]
    number = int(np.clip(counts.sum() // 10, 2, 10))
    group = ((np.cumsum(counts) - counts / 2) / counts.sum() * number).astype(int)
    starts = np.flatnonzero(np.diff(group, prepend=-1))
    groups: list[CalibrationGroup] = []
    for events, others, predicted, n, _ in np.add.reduceat(bins.sums, starts, axis=1).T.tolist():
        share = events / (events + others)
        low, high = wilson(share, n, z)
        groups.append(
            {
                "n": round(n),
                "predicted": predicted / (events + others),
                "observed": share,
                "ci_low": low,
                "ci_high": high,
            }
        )
    return groups


def are_pooled(clusters: int, folds: int) -> bool:
    """Within a fold of few clusters, too many pairs would be of one cluster's own rows."""
    return clusters < _FEWEST_IN_A_FOLD * folds


def _held_out(clusters: np.ndarray | None, folds: int, rows: Rows) -> np.ndarray:
    """How many of each row's individuals each fold (down) holds out."""
    if "folds" not in rows.remembered:
        random = rows.cases.random(purpose=2)
        if clusters is not None:
            fold = np.random.default_rng(2).permutation(len(clusters)) % folds
            places = np.searchsorted(clusters, np.asarray(rows.cluster, np.uint64))
            counts = (fold[places] == np.arange(folds)[:, None]) * rows.count
        elif rows.count.max() == 1:
            counts = random.integers(folds, size=len(rows.y)) == np.arange(folds)[:, None]
        else:
            counts = random.multinomial(rows.count.astype(np.int64), np.full(folds, 1 / folds)).T
        rows.remembered["folds"] = counts
    return rows.remembered["folds"]


def _training_weight(assign: _Assign, fold: int, rows: Rows) -> np.ndarray:
    return rows.weight * (1 - assign(rows)[fold] / rows.count)


def _cross_validate(
    model: Model, scorer: _Scorer
) -> Passes[tuple[int | None, Number, list[Number]]]:
    """The number of folds, the Brier score, and each event's area."""
    clusters, n, fit = model.sample.cluster_keys, model.sample.n, model.row_fit
    folds = int(min(FOLDS, n if clusters is None else len(clusters)))
    assign = partial(_held_out, clusters, folds)
    weighs = [partial(_training_weight, assign, k) for k in range(folds)]
    fits = (yield from each_reweighted(fit, weighs, 1 - 1 / folds)) if fit else []
    if not fits or any(one is None for one in fits):
        return None, None, [None] * len(scorer.events)
    squares, by_fold = yield partial(scorer.held_out, np.array(fits), assign)
    # Pairs are formed within folds: pooling would rank by the folds' intercepts, and score low.
    if clusters is not None and are_pooled(len(clusters), folds):
        by_fold = [tuple(reduce(add, one) for one in zip(*by_fold, strict=True))]
    pairs = np.sum([[pairs_in(tally.bins()) for tally in tallies] for tallies in by_fold], axis=0)
    areas = [ranked / total if total else None for ranked, total in pairs.tolist()]
    return folds, float(squares / n), areas


def prediction(
    model: Model, outcomes: Outcomes
) -> Passes[tuple[Prediction | None, list[BinnedAuc]]]:
    """The `prediction` entry, and any note that it is approximate."""
    if model.sample.plan.is_matched:  # it ranks nobody against the members of other sets
        return None, []
    estimates, (names, events) = model.estimates, events_of(outcomes)
    is_exact, shared = model.distinct_rows <= EXACT_UP_TO, SharedPasses()
    scorer = _Scorer(estimates.for_sums(), events, EXACT_UP_TO if is_exact else _BINS)
    apparent = shared.add(total_of(partial(scorer, estimates.for_chances)))
    held_out = shared.add(
        _cross_validate(model, scorer if is_exact else replace(scorer, limit=_BINS_IN_A_FOLD))
    )
    yield from shared.passes()
    (squares, (tallies,)), (folds, brier, areas) = apparent.answer, held_out.answer
    z = float(critical_value(estimates.confidence, np.inf)) if model.rows_are_independent else None
    has_chances = estimates.has_chances
    binned, shares = [tally.bins() for tally in tallies], events @ model.shares
    entry: Prediction = {
        "outcomes": [
            {
                "outcome": name,
                "auc": area_under(bins, z),
                "auc_cross_validated": area,
                "false_alarms": alarms,
                "events_caught": caught,
                "calibration": _calibration(bins, z) if has_chances else [],
            }
            for name, bins, area, (alarms, caught) in zip(
                names, binned, areas, map(_roc, binned), strict=True
            )
        ],
        "brier": float(squares / model.sample.n) if has_chances else None,
        "brier_guessing": float((shares * (1 - shares)).mean()) if has_chances else None,
        "brier_cross_validated": brier if has_chances else None,
        "folds": folds,
    }
    bounds = [b.sums[0] @ b.sums[1] / 2 / pairs_in(b)[1] for b in binned if b.dropped_bits]
    return entry, [{"code": "binned-auc", "bound": float(max(bounds))}] if bounds else []
