"""Parting the rows that a model is fitted to from those on which it is tested.

The parting comes before all that a model learns. A draw depends on a row's place or its cluster,
and never on its values.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from logitreport.design.cases import keys_in
from logitreport.design.evaluate import Evaluator, has_gap
from logitreport.design.gaps import part_of
from logitreport.design.plan import Plan, placed
from logitreport.design.rows import verdicts
from logitreport.design.sample import select_rows
from logitreport.design.syntax import FormulaError
from logitreport.sums.tally import Tally, mixed, quantiles
from logitreport.table import Frame, Table

_SEED = 1.0
# The cell that marks rows for which `validate.filter` has no answer. No column can have this name.
UNJUDGED = " "

# Gives the fold of each row.
_Assign = Callable[[Frame], np.ndarray]
_Starts = dict[tuple[str, int], int]


def related_by(plan: Plan) -> list[str]:
    """The columns whose groups are held out whole."""
    grouping = plan.formula.grouping
    return plan.cluster_columns or (list(grouping.columns) if grouping else [])


def _filled(frame: Frame) -> list[Frame]:
    return [frame] if len(frame) else []


def _whole_rows(assign: _Assign, fold: int, is_held: bool, frame: Frame) -> list[Frame]:
    return _filled(frame.where((assign(frame) == fold) == is_held))


def _name(frame: Frame) -> tuple[str, int]:
    return frame.origin, int(frame.lines[0])


def _starts(table: Table) -> _Starts:
    """How many rows come before each frame. Unlike lines, that is the same in any format."""
    sizes = table.frames.flat_map(_filled).total(lambda frame: [(_name(frame), len(frame))]) or []
    starts = np.cumsum([0, *(size for _, size in sizes)]).tolist()
    return {name: start for (name, _), start in zip(sizes, starts, strict=False)}


def _lots(places: np.ndarray) -> np.ndarray:
    return mixed([np.array([_SEED]), places]) / 2.0**64


def _row_lots(starts: _Starts, frame: Frame) -> np.ndarray:
    return _lots(starts[_name(frame)] + np.arange(len(frame)))


def _some_individuals(
    starts: _Starts, column: str, shares: np.ndarray, fold: int, is_held: bool, frame: Frame
) -> list[Frame]:
    """Those who share a row of counts are drawn one by one."""
    counts = frame.cells[column]
    is_count = (counts >= 0) & (counts < 1e15) & (counts == np.round(counts))
    random = np.random.default_rng([int(_SEED), starts[_name(frame)]])
    held = random.multinomial(np.where(is_count, counts, 0).astype(np.int64), shares)[:, fold]
    own = held.astype(float) if is_held else counts - held
    kept = np.flatnonzero(held > 0 if is_held else (own != 0) | (held == 0))
    return _filled(replace(frame, cells=frame.cells | {column: own}).take(kept))


def _cluster_keys(columns: list[str], frame: Frame) -> Tally:
    return Tally.of(keys_in(columns, frame)[~has_gap(frame, columns)], None)


def _by_cluster(
    columns: list[str], keys: np.ndarray, folds: np.ndarray, frame: Frame
) -> np.ndarray:
    places = np.searchsorted(keys, keys_in(columns, frame).astype(np.uint64))
    return folds.take(places, mode="clip")


@dataclass(frozen=True)
class Folds:
    table: Table
    count: int
    part: Callable[[int, bool, Frame], list[Frame]]  # takes the fold, and whether it is wanted
    groups: int | None = None  # the clusters or batches that were drawn whole

    def _side(self, fold: int, is_held: bool) -> Table:
        frames = self.table.frames.flat_map(_filled).flat_map(partial(self.part, fold, is_held))
        return part_of(self.table, frames.cache())

    def held(self, fold: int = 0) -> Table:
        return self._side(fold, True)

    def rest(self, fold: int = 0) -> Table:
        return self._side(fold, False)


def drawn(plan: Plan, table: Table, shares: np.ndarray) -> Folds:
    """With fewer clusters or rows than shares, each is a fold."""
    edges = np.cumsum(shares)[:-1]
    if columns := related_by(plan):
        keys = select_rows(plan, table)[1].total(partial(_cluster_keys, columns)).bins().keys
        if len(keys) < 3:
            problem = f"whole clusters are held out, and {columns[-1]} has only {len(keys)}."
            key = ("validate", "share") if plan.spec.validate else ("thresholds",)
            raise plan.spec.error(key, f"{problem} Use `validate` with `filter` or `data`.")
        ranks = _lots(np.arange(len(keys))).argsort().argsort()
        ends = np.unique(np.round(edges * len(keys)).clip(1, len(keys) - 1))
        assign = partial(_by_cluster, columns, keys, np.searchsorted(ends, ranks, side="right"))
        return Folds(table, len(ends) + 1, partial(_whole_rows, assign), len(keys))
    starts = _starts(table)
    if column := plan.roles.get("frequency"):
        return Folds(table, len(shares), partial(_some_individuals, starts, column, shares))
    lots, rows = partial(_row_lots, starts), table.frames.total(len)
    if rows < len(shares):
        edges = np.arange(1, rows) / rows
    cuts = table.frames.flat_map(_filled).run(quantiles(lambda frame: (lots(frame), None), edges))
    by_lot = partial(_whole_rows, lambda frame: np.searchsorted(cuts, lots(frame)))
    return Folds(
        table, len(edges) + 1, by_lot, rows if plan.formula.response.is_call("cbind") else None
    )


def _by_condition(
    judge: Callable[[Frame], np.ndarray], _: int, is_held: bool, frame: Frame
) -> list[Frame]:
    """A row that a gap keeps it from judging may belong to the test, so it is not fitted."""
    truth = judge(frame)
    if is_held:
        frame = replace(frame, cells=frame.cells | {UNJUDGED: np.isnan(truth)})
    return _filled(frame.where((truth != 0) == is_held))


def held_out(plan: Plan, table: Table) -> Folds | None:
    """As `validate` parts the table: its first fold is held out."""
    validate = plan.spec.validate
    if validate and validate.share:
        return drawn(plan, table, np.array([validate.share, 1 - validate.share]))
    if plan.held_out is None:
        return None
    evaluator = Evaluator(table.columns)
    judge = partial(verdicts, evaluator, plan.held_out)
    with placed(plan.spec, "validate", "filter"):
        table.frames.run(evaluator.learn(plan.held_out, lambda _: None))
        rest, held = table.frames.total(lambda frame: (judge(frame) == np.c_[[0, 1]]).sum(axis=1))
        if not (held and rest):
            problem = "it leaves no row to fit" if held else "no row passes it"
            raise FormulaError(f"{problem}. Check its values against the data.")
    return Folds(table, 2, partial(_by_condition, judge))


def fitting_rows(plan: Plan, table: Table) -> Table:
    folds = held_out(plan, table)
    return folds.rest() if folds else table
