"""How well the model predicts: ROC, calibration and Brier score, apparent and cross-validated."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from logitreport.core.families import Cumulative, Family, chances
from logitreport.core.newton import maximise
from logitreport.core.objectives import Firth, LogLikelihood
from logitreport.estimators.likelihood import Model
from logitreport.estimators.rows import Rows
from logitreport.sums.passes import Passes, together
from logitreport.sums.tally import Bins, Tally, keys_of

FOLDS = 10
_EXACT_UP_TO = 65_536  # distinct predictions
_BINS, _BINS_IN_A_FOLD = 8_192, 2_048
_ROC_POINTS = 120
# Predictions that agree to about ten digits are tied: the rest is rounding.
_NOISE_BITS = np.uint64(20)


@dataclass(frozen=True)
class _Scorer:
    """Scores the model as a forecast of each of several yes-or-no events."""

    likelihood: LogLikelihood
    family: Family
    events: np.ndarray  # whether each level (across) counts as each event (down)
    limit: int

    def __call__(self, theta: np.ndarray, rows: Rows) -> tuple[Any, ...]:
        means = self.family.means(self.likelihood.log_odds(theta, rows))
        predicted = np.clip(self.events @ chances(self.family, means), 1e-300, 1 - 1e-16)
        happened, tallies = self.events[:, rows.y], []
        for p, event in zip(predicted, happened, strict=True):
            keys = keys_of(p / (1 - p)) + (np.uint64(1) << _NOISE_BITS - np.uint64(1))
            hits = rows.weight * event
            sums = np.array([hits, rows.weight - hits, rows.weight * p, rows.count])
            tallies.append(Tally.of(keys >> _NOISE_BITS, sums, self.limit))
        return ((happened - predicted) ** 2 @ rows.weight).mean(), tuple(tallies)


def _pairs(bins: Bins) -> np.ndarray:
    """Pairs in which the event ranks higher (ties count half), and all pairs."""
    events, others = bins.sums[:2]
    return np.array([events @ (np.cumsum(others) - others / 2), events.sum() * others.sum()])


def _area(bins: Bins, z: float | None) -> dict[str, Any]:
    """With the interval of DeLong, DeLong and Clarke-Pearson (1988)."""
    events, others = bins.sums[:2]
    area = np.divide(*_pairs(bins))
    if z is None or min(events.sum(), others.sum()) < 2 or area in (0, 1):
        return {"estimate": area, "ci_low": None, "ci_high": None}
    beaten = (np.cumsum(others) - others / 2) / others.sum()
    beating = 1 - (np.cumsum(events) - events / 2) / events.sum()
    variance = sum(
        counts @ (shares - area) ** 2 / (counts.sum() * (counts.sum() - 1))
        for counts, shares in ((events, beaten), (others, beating))
    )
    margin = z * np.sqrt(variance)
    return {"estimate": area, "ci_low": max(area - margin, 0), "ci_high": min(area + margin, 1)}


def _roc(bins: Bins) -> dict[str, Any]:
    caught, alarms = (np.append(0, np.cumsum(s[::-1]) / s.sum()).clip(0, 1) for s in bins.sums[:2])
    along = np.searchsorted(caught + alarms, np.linspace(0, 2, _ROC_POINTS)[:-1])
    kept = np.unique(np.append(along, len(caught) - 1))
    return {"false_alarms": alarms[kept], "events_caught": caught[kept]}


def _calibration(bins: Bins, z: float | None) -> list[Any]:
    """Groups of about equal size, with Wilson's intervals. Equal predictions stay together."""
    counts = bins.sums[3]
    number = int(np.clip(counts.sum() // 10, 2, 10))
    group = ((np.cumsum(counts) - counts / 2) / counts.sum() * number).astype(int)
    starts = np.flatnonzero(np.diff(group, prepend=-1))
    groups = []
    for events, others, predicted, n in np.add.reduceat(bins.sums, starts, axis=1).T:
        share, low, high = events / (events + others), None, None
        if z is not None:
            margin = z * np.sqrt(n * share * (1 - share) + z**2 / 4)
            low, high = np.clip(
                (n * share + z**2 / 2 + np.array([-margin, margin])) / (n + z**2), 0, 1
            )
        groups.append(
            {"n": round(n), "predicted": predicted / (events + others), "observed": share}
            | {"ci_low": low, "ci_high": high}
        )
    return groups


def _held_out(clusters: np.ndarray | None, folds: int, rows: Rows) -> np.ndarray:
    """How many of each row's individuals each fold (down) holds out."""
    if "folds" not in rows.remembered:
        random = rows.cases.random(purpose=2)
        if clusters is not None:
            fold = np.random.default_rng(2).permutation(len(clusters)) % folds
            counts = (
                fold[np.searchsorted(clusters, np.asarray(rows.cluster, np.uint64))]
                == np.arange(folds)[:, None]
            ) * rows.count
        elif rows.count.max() == 1:
            counts = random.integers(folds, size=len(rows.y)) == np.arange(folds)[:, None]
        else:
            counts = random.multinomial(rows.count.astype(np.int64), np.full(folds, 1 / folds)).T
        rows.remembered["folds"] = counts
    return rows.remembered["folds"]


def _training_weight(assign: Any, fold: int, rows: Rows) -> np.ndarray:
    return rows.weight * (1 - assign(rows)[fold] / rows.count)


def _test_rows(assign: Any, fold: int, rows: Rows) -> Rows:
    counts = assign(rows)[fold]
    held = np.flatnonzero(counts)
    offset = None if rows.offset is None else rows.offset[held]
    weight = rows.weight[held] * counts[held] / rows.count[held]
    return replace(
        rows, x=rows.x[held], y=rows.y[held], count=counts[held], weight=weight, offset=offset
    )


def _one_fold(model: Model, scorer: _Scorer, assign: Any, fold: int, folds: int) -> Passes[Any]:
    fit = model.fit
    likelihood = replace(fit.likelihood, weigh=partial(_training_weight, assign, fold))
    objective = Firth(likelihood) if fit.is_firth else likelihood
    # A fold may be separated. Its predictions still settle, so a loose tolerance is enough.
    inverse = fit.summit.inverse * folds / (folds - 1)
    found = yield from maximise(objective, fit.theta, 1e-3, inverse=inverse)
    if not found.converged:
        return None
    trained = replace(fit, likelihood=likelihood, summit=replace(fit.summit, theta=found.theta))
    theta = yield from trained.for_chances(strict=False)
    return (yield lambda rows: scorer(theta, _test_rows(assign, fold, rows)))


def _cross_validate(model: Model, scorer: _Scorer) -> Passes[Any]:
    clusters = model.sample.census.cluster_keys
    folds = int(min(FOLDS, model.n if clusters is None else len(clusters)))
    assign = partial(_held_out, clusters, folds)
    found = yield from together(_one_fold(model, scorer, assign, k, folds) for k in range(folds))
    if None in found:
        return None, None, [None] * len(scorer.events)
    # Pairs are formed within folds: pooling would rank by the folds' intercepts, and score low.
    pairs = np.sum([[_pairs(tally.bins()) for tally in tallies] for _, tallies in found], axis=0)
    areas = [ranked / total if total else None for ranked, total in pairs]
    return folds, sum(squares for squares, _ in found) / model.n, areas


def prediction(model: Model) -> Passes[tuple[Any, list[Any]]]:
    """The `prediction` entry, and any note that it is approximate."""
    outcome, family, fit = model.sample.outcome, model.family, model.fit
    names: list[Any] = list(outcome.levels)
    events = np.eye(len(names))
    if isinstance(family, Cumulative):
        names, events = model.equation_names, family.sides.astype(float)
    elif model.spec.family == "binary":
        names, events = [outcome.target], events[[names.index(outcome.target)]]
    is_exact = model.distinct_rows <= _EXACT_UP_TO
    scorer = _Scorer(fit.likelihood, family, events, _EXACT_UP_TO if is_exact else _BINS)

    def apparent() -> Passes[Any]:
        return (yield partial(scorer, fit.basis.to_theta @ model.forecast.estimates))

    (squares, tallies), (folds, brier, areas) = yield from together(
        [
            apparent(),
            _cross_validate(model, scorer if is_exact else replace(scorer, limit=_BINS_IN_A_FOLD)),
        ]
    )
    z = model.reference.critical_value if model.rows_are_independent else None
    has_chances = model.spec.study != "case-control"
    binned, shares = [tally.bins() for tally in tallies], events @ model.problem.shares
    entry = {
        "outcomes": [
            {"outcome": name, "auc": _area(bins, z), "auc_cross_validated": area}
            | _roc(bins)
            | {"calibration": _calibration(bins, z) if has_chances else []}
            for name, bins, area in zip(names, binned, areas, strict=True)
        ],
        "brier": squares / model.n if has_chances else None,
        "brier_guessing": (shares * (1 - shares)).mean() if has_chances else None,
        "brier_cross_validated": brier if has_chances else None,
        "folds": folds,
    }
    bounds = [b.sums[0] @ b.sums[1] / 2 / _pairs(b)[1] for b in binned if b.dropped_bits]
    return entry, [{"code": "binned-auc", "bound": max(bounds)}] if bounds else []
