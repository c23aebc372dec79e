"""A sample with its imputed copies."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from logitreport.design.cases import keys_in
from logitreport.design.evaluate import is_missing
from logitreport.design.plan import Plan
from logitreport.design.rows import UNDECIDED, RowRules
from logitreport.design.sample import Imputed, Sample, learned_rows, prepare, sample_of, select_rows
from logitreport.errors import DataError
from logitreport.imputing.chain import MOST_LEVELS, Chain, Columns, first_guesses, indicators
from logitreport.names import listing, plain_number
from logitreport.sums.memory import MOST_THREADS, held, in_threads, usable_cores
from logitreport.sums.parts import Parts
from logitreport.sums.room import require_room
from logitreport.table import MISSING_CODE, Frame, Table

_FEWEST_RECORDED = 5


def _listed(frames: Parts[Frame]) -> list[Frame]:
    return [frame for frame in frames.listed() if len(frame)]


def _refilled(frames: Sequence[Frame], cells: Columns) -> list[Frame]:
    """The frames, with these cells of all their rows in place of their own."""
    ends = np.cumsum([len(frame) for frame in frames])
    return [
        replace(
            frame,
            cells=frame.cells | {name: own[end - len(frame) : end] for name, own in cells.items()},
        )
        for frame, end in zip(frames, ends, strict=True)
    ]


def _is_usable(plan: Plan, rules: RowRules, frame: Frame) -> np.ndarray:
    """The rows that lack nothing but predictors."""
    counts = rules.individuals(frame)
    usable = ~frame.cells.get(UNDECIDED, np.zeros(len(frame), bool))
    for name, rows in rules.gaps(frame).items():
        usable &= ~rows | (name in plan.formula.columns)
    return usable if counts is None else usable & (counts > 0)


def _with_copies(
    plan: Plan, copies: list[Sample], recorded: Parts[Frame], complete: partial[Sample] | None
) -> Sample:
    first, rules = copies[0], copies[0].rules
    used = recorded.map(lambda frame: frame.where(_is_usable(plan, rules, frame)))

    def gaps(frame: Frame) -> dict[str, float]:
        counts = rules.individuals(frame)
        return {
            name: (rows * (1 if counts is None else counts)).sum()
            for name, rows in rules.gaps(frame).items()
        }

    filled = {name: round(count) for name, count in used.total(gaps).items()}
    cases = used.flat_map(replace(first.maker, keeps_gaps=True)).keep()
    return replace(
        first, cases=cases, imputed=Imputed(copies, filled, complete if filled else None)
    )


def _one_row_each(rules: RowRules, frame: Frame) -> Frame:
    """Individuals who share a row need not share its missing value."""
    if rules.frequency is None:
        return frame
    name = rules.frequency.value
    rows = frame.take(np.repeat(np.arange(len(frame)), frame.cells[name].round().astype(np.intp)))
    return replace(rows, cells=rows.cells | {name: np.ones(len(rows))})


def _helping(plan: Plan) -> list[str]:
    return [name for name in plan.helping if name not in plan.model_columns]


def _gaps_to_fill(plan: Plan, table: Table, rules: RowRules, rows: Frame) -> Columns:
    gaps = rules.gaps(rows) | {name: is_missing(rows.cells[name]) for name in _helping(plan)}
    for name, is_gap in gaps.items():
        recorded = rows.cells[name][~is_missing(rows.cells[name])]
        if is_gap.any() and len(recorded) < _FEWEST_RECORDED:
            problem = f"{name} is recorded in only {len(recorded)} of the rows used"
        elif table.columns[name].levels and len(np.unique(recorded)) > MOST_LEVELS:
            problem = f"{name} has more than the limit of {MOST_LEVELS} levels"
        else:
            continue
        raise plan.spec.error(("impute",), f"{problem}. Leave it out, or its incomplete rows.")
    return {name: is_gap for name, is_gap in gaps.items() if is_gap.any()}


def _groups(plan: Plan, rows: Frame) -> list[np.ndarray]:
    strata = [plan.roles["strata"]] if "strata" in plan.roles else []
    sets = list(plan.formula.grouping.columns) if plan.formula.grouping else []
    keys = (keys_in(columns, rows) for columns in (strata, plan.cluster_columns, sets) if columns)
    return [np.unique(own, return_inverse=True)[1] for own in keys]


def _require_room(plan: Plan, individuals: float, copies: int) -> None:
    columns = len(plan.wanted) + 4 * len(plan.formula.terms) + 6
    key = "`impute`" if plan.spec.impute else "`imputations`"
    require_room(8.0 * individuals * columns * (copies + 4), key, "Use fewer copies, or `filter`.")


def _imputed_here(plan: Plan, table: Table, whole: Table, times: int) -> Sample:
    rules, selected = learned_rows(plan, table)
    individuals = selected.total(
        lambda f: len(f) if (n := rules.individuals(f)) is None else n.sum()
    )
    _require_room(plan, individuals or 0, times)
    usable, others, file_rows = [], [], 0
    for frame in _listed(selected):
        is_usable = _is_usable(plan, rules, frame)
        file_rows += int(is_usable.sum())
        if is_usable.any():
            usable.append(_one_row_each(rules, frame.where(is_usable)))
        if not is_usable.all():
            others.append(frame.where(~is_usable))
    if not usable:
        return sample_of(plan, table, whole, rules, selected)  # which says why
    rows = Frame.joined(usable)
    gaps = _gaps_to_fill(plan, table, rules, rows)
    sample = partial(sample_of, plan, table, whole, rules)

    def frames_with(cells: Columns) -> Parts[Frame]:
        return held([*_refilled(usable, {name: cells[name] for name in gaps}), *others])

    # Guesses are drawn from recorded values, so any filling has every level that a copy can have.
    rough = sample(frames_with(first_guesses(rows.cells, gaps, np.random.default_rng(0))))
    outcome = indicators(next(rules.outcomes(rows))[0].astype(np.intp))
    weights, groups = rules.sampling_weights(rows), _groups(plan, rows)
    chain = Chain(rough.encoder, rows.cells, gaps, outcome, _helping(plan), weights, groups)
    drawn = in_threads(chain, range(times), min(usable_cores(), MOST_THREADS))
    copies = [sample(frames_with(cells), rough.encoder) for cells in drawn]
    census, extra = copies[0].census, len(rows) - file_rows  # the census is of the file's own rows
    census = replace(
        census, rows_selected=census.rows_selected - extra, rows_used=census.rows_used - extra
    )
    found = _with_copies(plan, copies, held(usable), partial(sample, selected, rough.encoder))
    return replace(found, census=census)


def _copy_of(table: Table, column: str, code: int) -> Table:
    frames = _listed(table.frames.map(lambda frame: frame.where(frame.cells[column] == code)))
    return replace(table, frames=held(frames), rows=sum(map(len, frames)))


def _are_in_other_orders(own: np.ndarray, differences: np.ndarray) -> bool:
    """Whether the copies of a column differ nearly as often as rows paired at random would."""
    shares = np.unique(own, return_counts=True)[1] / len(own)
    return bool(differences.mean() > 0.8 * (1 - shares @ shares))


def _with_gaps_put_back(plan: Plan, tables: list[Table]) -> Table:
    """Without the original, a value that differs between the copies must have been filled in."""
    first, *others = (Frame.joined(_listed(table.frames)) for table in tables)
    if any(len(other) != len(first) for other in others):
        return tables[0]
    cells = {}
    for name in plan.formula.columns:
        own = first.cells[name]
        differences = np.array([other.cells[name] != own for other in others])
        if _are_in_other_orders(own, differences):
            return tables[0]
        missing = np.nan if own.dtype.kind == "f" else MISSING_CODE
        cells[name] = np.where(differences.any(axis=0), missing, own)
    return replace(tables[0], frames=held(_refilled(_listed(tables[0].frames), cells)))


def _imputed_elsewhere(plan: Plan, table: Table, whole: Table) -> Sample:
    column = plan.roles["imputations"]
    _require_room(plan, table.rows, 0)
    levels = table.columns[column].levels
    counts = table.frames.total(
        lambda f: np.bincount(f.cells[column] + np.intp(1), minlength=len(levels) + 1)
    )
    tables = {code: _copy_of(table, column, code) for code in np.flatnonzero(counts[1:]).tolist()}
    original = next((tables.pop(code) for code in tables if plain_number(levels[code]) == 0), None)
    if counts[0]:
        raise plan.spec.error(("imputations",), f"{column} is missing in some rows.")
    if len(tables) < 2:
        raise plan.spec.error(("imputations",), f"{column} numbers fewer than two imputed copies.")
    stacked = [frame for one in tables.values() for frame in _listed(one.frames)]
    together = prepare(plan, replace(table, frames=held(stacked)), whole)

    def sample(own: Table, code: int) -> Sample:
        design = own if whole is table else _copy_of(whole, column, code)
        return sample_of(
            plan, own, design, together.rules, select_rows(plan, own)[1], together.encoder
        )

    copies = [sample(own, code) for code, own in tables.items()]
    if any(copy.outcome.levels != together.outcome.levels for copy in copies):
        raise DataError(
            f"Some imputed copies lack one of the outcomes {listing(together.outcome.levels)}."
        )
    original = original or _with_gaps_put_back(plan, list(tables.values()))
    recorded = select_rows(plan, original)[1]
    return _with_copies(plan, copies, recorded, partial(sample, original, next(iter(tables))))


def on_the_same_copies(main: Sample, plan: Plan, table: Table, whole: Table) -> Sample:
    """For a model of the same rows, which holds nothing that the imputations did not."""
    assert main.imputed is not None
    rules, recorded = learned_rows(plan, table)
    first, *others = (copy.selected for copy in main.imputed.copies)
    copies = [sample_of(plan, table, whole, rules, first)]
    copies += [sample_of(plan, table, whole, rules, own, copies[0].encoder) for own in others]
    return _with_copies(plan, copies, recorded, None)


def prepare_copies(plan: Plan, table: Table, whole: Table) -> Sample:
    """As `design.sample.prepare`, with the imputed copies if the spec asks for any."""
    if plan.spec.impute:
        return _imputed_here(plan, table, whole, plan.spec.impute.times)
    return (_imputed_elsewhere if plan.spec.imputations else prepare)(plan, table, whole)
