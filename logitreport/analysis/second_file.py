"""`validate.data`, read as if its rows had been in the first file."""

from dataclasses import replace
from functools import partial

import numpy as np

from logitreport.data.locate import NotFound, expanded
from logitreport.data.source import Source, open_data
from logitreport.design.outcome import find_level
from logitreport.design.plan import Plan
from logitreport.design.syntax import FormulaError, find_column
from logitreport.design.values import Coded, places_in
from logitreport.errors import DataError
from logitreport.spec import DataSpec, VariableSpec
from logitreport.sums.parts import Engine
from logitreport.table import Column, Frame, Table

_KEY = ("validate", "data")
_INHERITED = {"encoding", "separator", "decimal", "header", "missing"}


def _of_the_fit(plan: Plan) -> list[str]:
    """Columns that describe the first file alone."""
    return [plan.roles[role] for role in ("population_size", "imputations") if role in plan.roles]


def _needed(plan: Plan) -> list[str]:
    by = [plan.roles["by"]] if "by" in plan.roles else []
    names = [
        *replace(plan, peers=()).model_columns,
        *(plan.filter.columns if plan.filter else ()),
        *by,
    ]
    return [name for name in dict.fromkeys(names) if name not in _of_the_fit(plan)]


def _opened(plan: Plan, own: DataSpec, first: Source) -> Source:
    spec = plan.spec
    inherited = spec.data.model_dump(include=_INHERITED, exclude_none=True) if spec.data else {}
    options = DataSpec(**inherited | own.model_dump(exclude_none=True))
    try:
        source = open_data(spec.folder / expanded(own.path or ""), options, _needed(plan))
    except NotFound as error:
        problem = f"{error} The path is relative to the spec's folder."
        raise DataError(str(spec.error(_KEY, problem))) from None
    is_other_part = own.sheet or own.first_row or own.last_row
    shared = {file.resolve() for file in first.files} & {file.resolve() for file in source.files}
    if shared and not is_other_part:
        problem = f"{min(shared).name} is also among the data that the model is fitted to."
        raise spec.error(_KEY, f"{problem} Name a file of other rows.")
    if plan.roles.get("imputations") in source.names:
        raise spec.error(_KEY, f"{source.name} holds imputed copies. Give the rows as recorded.")
    return source


def _with_levels(fitted: Column, read: Column) -> tuple[Column, np.ndarray]:
    """The first file's column with any new levels last, and there the code of each level read."""
    becomes = [find_level(level, fitted.levels, fitted) or level for level in read.levels]
    levels = tuple(dict.fromkeys([*fitted.levels, *becomes]))
    new = len(levels) - len(fitted.levels)
    codes = places_in(levels, becomes)
    return replace(fitted, levels=levels, undeclared=fitted.undeclared + new), codes


def _renamed(
    names: dict[str, str], codes: dict[str, np.ndarray], absent: list[str], frame: Frame
) -> Frame:
    cells = dict.fromkeys(absent, np.zeros(len(frame), dtype=int))
    cells |= {name: frame.cells[theirs] for name, theirs in names.items()}
    cells |= {name: Coded(cells[name], ()).through(own, -1) for name, own in codes.items()}
    return replace(frame, cells=cells)


def second_file(plan: Plan, first: Source, fitted: Table, engine: Engine) -> Table | None:
    """With the first table's names for its columns, and its codes for their levels."""
    validate = plan.spec.validate
    if validate is None or validate.data is None:
        return None
    source = _opened(plan, validate.data, first)
    try:
        names = {name: find_column(name, source.names) for name in _needed(plan)}
    except FormulaError as error:
        raise plan.spec.error(_KEY, f"{source.name} lacks a column: {error}") from None
    columns, declared = dict(fitted.columns), plan.reading_options
    kinds = {theirs: columns[name].kind for name, theirs in names.items()}
    options = {
        theirs: declared.get(name, VariableSpec()).model_copy(update={"type": kinds[theirs]})
        for name, theirs in names.items()
    }
    known = {
        theirs: [*columns[name].levels, *columns[name].merged]
        for name, theirs in names.items()
        if columns[name].levels
    }
    read, codes = source.read(kinds, options, engine, known), {}
    if not read.rows:
        raise plan.spec.error(_KEY, f"{source.name} has no rows.")
    for name, theirs in names.items():
        if kinds[theirs] == "category":
            columns[name], codes[name] = _with_levels(columns[name], read.columns[theirs])
    frames = read.frames.map(partial(_renamed, names, codes, _of_the_fit(plan))).cache()
    return Table(read.name, columns, frames, read.rows, [])
