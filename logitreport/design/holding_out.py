"""Parting the rows that a model is fitted to from those on which it is tested.

The parting comes before all that a model learns. A draw depends on a row's place or its cluster,
and never on its values.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from logitreport.design.cases import keys_in
from logitreport.design.evaluate import has_gap
from logitreport.design.gaps import part_of
from logitreport.design.plan import Plan, placed
from logitreport.design.rows import learned_condition, passing
from logitreport.design.sample import select_rows
from logitreport.design.syntax import FormulaError
from logitreport.sums.tally import Tally, mixed, quantiles
from logitreport.table import Frame, Table, non_empty

_SEED = 1.0
# The cell that marks rows for which `validate.filter` has no answer. No column can have this name.
UNJUDGED = " "

# Takes a frame and a fold. Gives the frame's rows within that fold, or else those outside it.
_Parting = Callable[[Frame, int, bool], Frame]


@dataclass(frozen=True)
class Folds:
    table: Table
    count: int
    part: _Parting
    groups: int | None = None  # the clusters or batches that were drawn whole

    def _side(self, fold: int, is_held: bool) -> Table:
        part = self.part  # and not `self`, whose table must not be sent with each pass
        frames = non_empty(self.table.frames).map(lambda frame: part(frame, fold, is_held))
        return part_of(self.table, non_empty(frames).cache())

    def held(self, fold: int = 0) -> Table:
        return self._side(fold, True)

    def rest(self, fold: int = 0) -> Table:
        return self._side(fold, False)


def related_by(plan: Plan) -> list[str]:
    """The columns whose groups are held out whole."""
    return plan.cluster_columns or list(plan.formula.grouped_by)


def _whole_rows(folds_of: Callable[[Frame], np.ndarray]) -> _Parting:
    return lambda frame, fold, is_held: frame.where((folds_of(frame) == fold) == is_held)


def _rows_before(table: Table) -> Callable[[Frame], int]:
    """How many rows come before a frame. Unlike lines, that is the same in any format."""
    sizes = non_empty(table.frames).total(lambda one: {(one.origin, one.lines[0]): len(one)})
    starts = dict(zip(sizes, accumulate(sizes.values(), initial=0), strict=False))
    return lambda frame: starts[frame.origin, frame.lines[0]]


def _lots(places: np.ndarray) -> np.ndarray:
    return mixed([np.array([_SEED]), places]) / 2.0**64


def _drawn_clusters(plan: Plan, table: Table, edges: np.ndarray) -> Folds:
    columns = related_by(plan)

    def tally(frame: Frame) -> Tally:
        return Tally.of(keys_in(columns, frame)[~has_gap(frame, columns)], None)

    keys = select_rows(plan, table)[1].total(tally).bins().keys
    if len(keys) < 3:
        problem = f"whole clusters are held out, and {columns[-1]} has only {len(keys)}."
        key = ("validate", "share") if plan.spec.validate else ("thresholds",)
        raise plan.spec.error(key, f"{problem} Use `validate` with `filter` or `data`.")
    ranks = _lots(np.arange(len(keys))).argsort().argsort()
    ends = np.unique(np.round(edges * len(keys)).clip(1, len(keys) - 1))
    folds = np.searchsorted(ends, ranks, side="right")

    def folds_of(frame: Frame) -> np.ndarray:
        places = np.searchsorted(keys, keys_in(columns, frame).astype(np.uint64))
        return folds.take(places, mode="clip")

    return Folds(table, len(ends) + 1, _whole_rows(folds_of), len(keys))


def _drawn_individuals(table: Table, frequency: str, shares: np.ndarray) -> Folds:
    """Those who share a row of counts are drawn one by one."""
    before = _rows_before(table)

    def part(frame: Frame, fold: int, is_held: bool) -> Frame:
        counts = frame.cells[frequency]
        is_count = (counts >= 0) & (counts < 1e15) & (counts == np.round(counts))
        random = np.random.default_rng([int(_SEED), before(frame)])
        held = random.multinomial(np.where(is_count, counts, 0).astype(np.int64), shares)[:, fold]
        own = held.astype(float) if is_held else counts - held
        kept = held > 0 if is_held else (own != 0) | (held == 0)
        return replace(frame, cells=frame.cells | {frequency: own}).where(kept)

    return Folds(table, len(shares), part)


def _drawn_rows(table: Table, edges: np.ndarray, are_batches: bool) -> Folds:
    before, rows = _rows_before(table), table.frames.total(len)

    def lots(frame: Frame) -> np.ndarray:
        return _lots(before(frame) + np.arange(len(frame)))

    if rows <= len(edges):
        edges = np.arange(1, rows) / rows
    cuts = non_empty(table.frames).run(quantiles(lambda frame: (lots(frame), None), edges))
    by_lot = _whole_rows(lambda frame: np.searchsorted(cuts, lots(frame)))
    return Folds(table, len(edges) + 1, by_lot, rows if are_batches else None)


def drawn(plan: Plan, table: Table, shares: np.ndarray) -> Folds:
    """With fewer clusters or rows than shares, each is a fold."""
    edges = np.cumsum(shares)[:-1]
    if related_by(plan):
        return _drawn_clusters(plan, table, edges)
    if frequency := plan.roles.get("frequency"):
        return _drawn_individuals(table, frequency, shares)
    return _drawn_rows(table, edges, plan.formula.response.is_call("cbind"))


def held_out(plan: Plan, table: Table) -> Folds | None:
    """As `validate` parts the table: its first fold is held out."""
    validate = plan.spec.validate
    if validate and validate.share:
        return drawn(plan, table, np.array([validate.share, 1 - validate.share]))
    if plan.held_out is None:
        return None
    with placed(plan.spec, "validate", "filter"):
        verdicts = learned_condition(plan.held_out, table)
        rest, held = table.frames.total(lambda frame: (verdicts(frame) == [[0], [1]]).sum(axis=1))
        if not (held and rest):
            problem = "it leaves no row to fit" if held else "no row passes it"
            raise FormulaError(f"{problem}. Check its values against the data.")

    def part(frame: Frame, _: int, is_held: bool) -> Frame:
        """A row that a gap keeps it from judging may belong to the test, so it is not fitted."""
        truth = verdicts(frame)
        return passing(truth, UNJUDGED, frame) if is_held else frame.where(truth == 0)

    return Folds(table, 2, part)


def fitting_rows(plan: Plan, table: Table) -> Table:
    folds = held_out(plan, table)
    return folds.rest() if folds else table
