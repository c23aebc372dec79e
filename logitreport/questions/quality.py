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
from logitreport.estimators.inference import interval_of
from logitreport.estimators.model import Model
from logitreport.estimators.refits import each_reweighted
from logitreport.estimators.rows import Rows
from logitreport.results import BinnedAuc, Prediction
from logitreport.results.validation import CalibrationGroup
from logitreport.results.values import Interval, Number, wilson
from logitreport.sums.passes import Passes, both, total_of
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
    """Scores fits as forecasts of each of several yes-or-no events."""

    estimates: Estimates
    events: np.ndarray  # whether each level (across) counts as each event (down)
    limit: int

    def __call__(self, fits: np.ndarray, assign: _Assign, rows: Rows) -> _Scored:
        """All the folds at once: threads that work on short arrays mostly wait for each other."""
        estimates, counts, size = self.estimates, assign(rows), len(rows.y)
        held = np.flatnonzero(counts)
        row, count = held % size, counts.take(held).astype(float)
        slopes = fits[:, estimates.layout.slots].swapaxes(0, 1)
        eta = np.array([(own @ rows.design.T).take(held) for own in slopes])
        eta += 0 if rows.offset is None else np.broadcast_to(rows.offset, size)[row]
        each = chances(estimates.family, estimates.moments(eta).means)
        predicted = np.clip(self.events @ each, 1e-300, 1 - 1e-16)
        happened, weight = self.events[:, rows.y[row]], (rows.weight / rows.count)[row] * count
        ends, tallies = np.searchsorted(held, size * np.arange(len(fits) + 1)), []
        folds = [slice(*own) for own in pairwise(ends)]
        for p, event in zip(predicted, happened, strict=True):
            keys, sums = rank_keys(p), _sums(p, event, weight, count)
            tallies.append([Tally.of(keys[own], sums[:, own], self.limit) for own in folds])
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
        return interval_of(area)
    beaten = (np.cumsum(others) - others / 2) / others.sum()
    beating = 1 - (np.cumsum(events) - events / 2) / events.sum()
    variance = sum(
        counts @ (shares - area) ** 2 / (counts.sum() * (counts.sum() - 1))
        for counts, shares in ((events, beaten), (others, beating))
    )
    margin = z * np.sqrt(variance)
    return interval_of(area, max(area - margin, 0), min(area + margin, 1))


def _roc(bins: Bins) -> tuple[list[float], list[float]]:
    caught, alarms = (np.append(0, np.cumsum(s[::-1]) / s.sum()).clip(0, 1) for s in bins.sums[:2])
    along = np.searchsorted(caught + alarms, np.linspace(0, 2, _ROC_POINTS)[:-1])
    kept = np.unique(np.append(along, len(caught) - 1))
    return alarms[kept].tolist(), caught[kept].tolist()


def equal_groups(sizes: np.ndarray, groups: int) -> np.ndarray:
    """For runs of equal chances, in order: the group that holds the middle of each, from 0."""
    return ((np.cumsum(sizes) - sizes / 2) / sizes.sum() * groups).astype(int).clip(0, groups - 1)


def calibration_of(sums: np.ndarray, z: float | None) -> CalibrationGroup:
    """Of some columns of a tally, with Wilson's interval."""
    events, others, predicted, n, _ = sums.sum(axis=1).tolist()
    share, chance = events / (events + others), predicted / (events + others)
    low, high = wilson(share, n, z)
    return {"n": round(n), "predicted": chance, "observed": share, "ci_low": low, "ci_high": high}


def _calibration(bins: Bins, z: float | None) -> list[CalibrationGroup]:
    groups = equal_groups(bins.sums[3], int(np.clip(bins.sums[3].sum() // 10, 2, 10)))
    return [calibration_of(bins.sums[:, groups == group], z) for group in np.unique(groups)]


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
    squares, by_fold = yield partial(scorer, np.array(fits), assign)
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
    is_exact = model.distinct_rows <= EXACT_UP_TO
    scorer = _Scorer(estimates.for_sums(), events, EXACT_UP_TO if is_exact else _BINS)
    apparent = total_of(partial(scorer, estimates.for_chances[None], lambda rows: rows.count))
    crossed = _cross_validate(model, scorer if is_exact else replace(scorer, limit=_BINS_IN_A_FOLD))
    (squares, (tallies,)), (folds, brier, areas) = yield from both(apparent, crossed)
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
