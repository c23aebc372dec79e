"""`validate` and `thresholds`: from the rows held out, or the folds, to their part of Results."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce

import numpy as np

from logitreport.design.by_group import SMALLEST_GROUP
from logitreport.design.holding_out import Folds, drawn, held_out
from logitreport.design.sample import Sample, select_rows
from logitreport.errors import DataError, LogitReportError
from logitreport.estimators.choosing import fit_model
from logitreport.estimators.model import Model
from logitreport.estimators.parallel import chance_model
from logitreport.estimators.recalibration import Precision
from logitreport.names import listing
from logitreport.questions import decisions, quality
from logitreport.questions.forecasts import Forecasts, LeftOut, forecasts
from logitreport.questions.validation import event_score
from logitreport.results import Results
from logitreport.results.validation import EventScore, Way
from logitreport.sums.parts import Parts
from logitreport.sums.passes import add, together
from logitreport.sums.tally import Tally
from logitreport.table import Table

_MOST_NAMED = 20

_Tested = tuple[Parts[Forecasts], LeftOut]


def _scored(whole: Model, fitted: Model, held: Table, fold: int = 0) -> _Tested:
    outcomes = whole.estimates.outcomes
    events = [np.compress(one, outcomes.levels).tolist() for one in quality.events_of(outcomes)[1]]
    estimates = chance_model(fitted)[0].estimates
    return forecasts(whole.sample, fitted.sample, estimates, events, held, fold)


def _are_pooled(folds: Folds) -> bool:
    return folds.groups is not None and quality.are_pooled(folds.groups, folds.count)


def _cross_validated(
    model: Model, table: Table, prepare: Callable[[Table], Sample]
) -> tuple[_Tested, Folds]:
    """Each fold's model starts from the rows, so it has its own knots and imputations."""
    plan, found = model.sample.plan, []
    folds = drawn(plan, table, np.full(quality.FOLDS, 1 / quality.FOLDS))
    for fold in range(folds.count):
        try:
            fitted = fit_model(prepare(folds.rest(fold)))
        except LogitReportError as error:
            problem = "these are scored by cross-validation, and one of its fits failed"
            advice = f"Choose the rows to test with `validate`. The fit's own message: {error}"
            raise plan.spec.error(("thresholds",), f"{problem}. {advice}") from None
        found.append(_scored(model, fitted, folds.held(fold), 0 if _are_pooled(folds) else fold))
    pieces = [piece for blocks, _ in found for piece in blocks.pieces]
    left_out = reduce(add, (one for _, one in found))
    return (replace(found[0][0], pieces=pieces), left_out), folds


def _size(block: Forecasts) -> tuple[float, Tally | None]:
    return block.count.sum(), None if block.cluster is None else Tally.of(block.cluster, None)


def _too_few(model: Model, n: int, left_out: LeftOut) -> DataError:
    plan = model.sample.plan
    causes = [
        left_out.incomplete and f"a gap in {listing(left_out.missing)}",
        left_out.unscored
        and f"a value of {listing(dict.fromkeys(name for name, _ in left_out.unseen))} that the "
        "fitted rows lack",
    ]
    cause = " or ".join(map(str, filter(None, causes)))
    why = f"The others have {cause}." if cause else "The spec uses no other held-out row."
    problem = f"a test needs {SMALLEST_GROUP} individuals, and {n} can be scored. {why}"
    key = "validate" if plan.spec.validate else "thresholds"
    return DataError(str(plan.spec.error((key,), problem)))


def _leading(model: Model, scores: list[EventScore]) -> int:
    outcomes = model.estimates.outcomes
    if outcomes.family != "nominal":
        return 0 if outcomes.target == outcomes.levels[0] else len(scores) - 1
    misses = [
        (one["level"].startswith("too"), abs(one["observed"] - one["expected"])) for one in scores
    ]
    return misses.index(max(misses))


def _add(results: Results, model: Model, tested: _Tested, way: Way, folds: Folds | None) -> None:
    (blocks, left_out), plan = tested, model.sample.plan
    n, keys = blocks.total(_size) or (0, None)
    if n < SMALLEST_GROUP:
        raise _too_few(model, round(n), left_out)
    count = len(keys.bins().keys) if keys else 0
    spec, clusters = plan.spec, count if count > 1 else None
    precision = Precision(spec.confidence, n, clusters, bool(spec.sampling_weights))
    names, events = quality.events_of(model.estimates.outcomes)
    guesses = (events @ model.shares).tolist()
    scores = blocks.run(
        together(event_score(at, name, guesses[at], precision) for at, name in enumerate(names))
    )
    for one in scores if way == "cross-validation" else ():
        if one["ranking"] in ("none", "reversed"):
            # A model of noise leans away from the fold that it lacks. That is no finding.
            one["ranking"], one["spread"] = "none", "unknown"
    at = _leading(model, scores)
    lead, curve = scores[at], []
    if spec.family != "nominal":
        highest = max(lead["gains"][0]["predicted"], *spec.thresholds, lead["observed"])
        curve = blocks.run(decisions.decision_curve(at, highest))
    if spec.thresholds:
        results["thresholds"] = blocks.run(decisions.at_thresholds(at, spec.thresholds))
    unseen = sorted(left_out.unseen.items(), key=lambda one: (-one[1], str(one[0])))
    crossed = folds if way == "cross-validation" else None
    results["validation"] = {
        **lead,
        "way": way,
        "source": plan.held_out.text if plan.held_out else None,
        "share": spec.validate.share if spec.validate else None,
        "folds": crossed.count if crossed else None,
        "within_folds": crossed is not None and not _are_pooled(crossed),
        "by_clusters": bool(folds and folds.groups),
        "clusters": clusters,
        "n": round(n),
        "incomplete": round(left_out.incomplete),
        "missing": sorted(left_out.missing),
        "unscored": round(left_out.unscored),
        "unseen": [
            {"variable": name, "value": level, "n": round(count)}
            for (name, level), count in unseen[:_MOST_NAMED]
        ],
        "others": [one for one in scores if one is not lead],
        "decision_curve": curve,
    }


def add_validation(
    results: Results,
    model: Model,
    table: Table,
    second: Table | None,
    prepare: Callable[[Table], Sample],
) -> None:
    """`table` still has the rows to hold out. `prepare` makes a sample of any part of it."""
    plan = model.sample.plan
    if second:
        _add(results, model, _scored(model, model, second), "data", None)
        results["validation"]["source"] = second.name
    elif folds := held_out(plan, table):
        way: Way = "filter" if plan.held_out else "share"
        _add(results, model, _scored(model, model, folds.held()), way, folds)
        facts = results["data"]
        set_aside = select_rows(plan, table)[1].total(len) - model.sample.census.rows_selected
        elsewhere = facts["rows_filtered"] or 0
        facts["rows_held_out"] = set_aside = min(max(int(set_aside), 0), elsewhere)
        facts["rows_filtered"] = elsewhere - set_aside
    elif plan.spec.thresholds:
        tested, folds = _cross_validated(model, table, prepare)
        _add(results, model, tested, "cross-validation", folds)
