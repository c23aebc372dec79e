"""The facts for templates/bundle/model.R.j2, which fits the same model in R, and its rows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa

from logitreport.analysis.study import Study
from logitreport.builds import pages
from logitreport.bundles import r_code
from logitreport.design.evaluate import is_missing
from logitreport.design.gaps import Needs
from logitreport.design.holding_out import held_out
from logitreport.design.outcome import find_level
from logitreport.design.plan import Plan
from logitreport.design.syntax import Node
from logitreport.results import Results
from logitreport.saved.row_files import csv_lines
from logitreport.sums.parts import Parts, Piece
from logitreport.table import Column, Frame, Table

ROWS = "model-rows.csv"
_HELD_OUT = ".held_out"
_SURVEY = ("sampling_weights", "strata", "population_size")
_ROLES = ("frequency", "by", "imputations", *_SURVEY)
_LEARNED_FROM_ROWS = ("ns", "bs", "poly", "scale")


def marked_table(study: Study, groups: Iterable[str | None]) -> Table:
    """R cannot repeat the draw of `validate.share`, so a column says how it fell."""
    table, validate = study.table, study.spec.validate
    if not (validate and validate.share):
        return table
    pieces: list[Piece] = []
    for folds in filter(None, (held_out(study.plan, study.all_rows(one)) for one in groups)):
        for mark, side in enumerate((folds.rest(), folds.held())):
            pieces += side.frames.map(partial(_marked, mark)).keep().pieces
    columns = table.columns | {_HELD_OUT: Column(_HELD_OUT, "number")}
    return replace(table, columns=columns, frames=Parts(table.frames.engine, pieces))


def _marked(mark: float, frame: Frame) -> Frame:
    return replace(frame, cells=frame.cells | {_HELD_OUT: np.full(len(frame), mark, float)})


def typed_rows(table: Table) -> Iterator[bytes]:
    """The columns in use as plain CSV, so that R need know nothing of how they were saved."""
    yield csv_lines(pa.array([name]) for name in table.columns)
    frames = table.frames.keep()
    yield from frames.engine.each(frames.pieces, partial(_lines, table.columns))


def _lines(columns: Mapping[str, Column], piece: Piece) -> bytes:
    def texts(column: Column, cells: pa.Array) -> pa.Array:
        if column.kind == "category":
            return levels[column.name].take(cells)
        return cells.cast(pa.string())

    levels = {name: pa.array(column.levels, pa.string()) for name, column in columns.items()}
    lines = []
    for frame in piece():
        filled = (
            texts(column, pa.array(frame.cells[name], mask=is_missing(frame.cells[name])))
            for name, column in columns.items()
        )
        lines.append(csv_lines(cells.fill_null("") for cells in filled))
    return b"".join(lines)


def _outcome(study: Study, reports: Sequence[Results]) -> dict[str, object]:
    response = max((one["response"] for one in reports), key=lambda one: len(one["levels"]))
    # Each group may lack a level.
    found = dict.fromkeys(
        [*response["levels"], *(x for one in reports for x in one["response"]["levels"])]
    )
    column = study.table.columns.get(study.plan.response_column or "")
    is_whole = len(found) == len(response["levels"])
    return {
        "levels": list(found) if is_whole or not column else column.levels,
        "target": response["target"],
        "reference": response["reference"] if study.spec.reference else None,
        "target_is_first": response["target"] == response["levels"][0],
        "is_counts": study.plan.formula.response.is_call("cbind"),
    }


def _references(study: Study) -> dict[str, str]:
    """The base levels that the spec names."""
    columns = (study.table.columns[name] for name in study.plan.formula.columns)
    named = ((column, study.plan.options(column.name).reference or "") for column in columns)
    return {
        column.name: level
        for column, typed in named
        if (level := find_level(typed, column.levels, column))
    }


def _coded(node: Node) -> Iterator[str]:
    """The columns whose order of levels matters. To list an identifier's would be to give data."""
    if node.kind == "column":
        yield node.value
    elif not (node.is_call("is.na") or node.kind in ("==", "!=", "%in%")):
        for part in node.parts:
            yield from _coded(part)


def _design(plan: Plan) -> str:
    """What decides R's function, and its errors."""
    if plan.formula.grouping:
        return plan.formula.grouping.kind
    if plan.is_survey:
        return "survey"
    is_robust = plan.spec.errors == "robust" or "sampling_weights" in plan.roles
    return "sandwich" if is_robust or plan.cluster_columns else "plain"


def _imputing(plan: Plan, needs: Needs) -> dict[str, object] | None:
    if not plan.spec.impute:
        return None
    filled = [name for name in plan.formula.columns if name in needs.whole]
    inputs = dict.fromkeys([*plan.formula.response.columns, *filled, *plan.helping])
    return {"times": plan.spec.impute.times, "filled": filled, "inputs": list(inputs)}


def r_script(study: Study, reports: Mapping[str | None, Results]) -> str:
    """`reports` are by group."""
    plan, columns = study.plan, marked_table(study, ()).columns
    formula, results = plan.formula, next(iter(reports.values()))
    translate = r_code.Translator(columns)
    listed = {name for node in (formula.response, *formula.factors) for name in _coded(node)}
    calls = {
        node.value for factor in formula.factors for node in factor.walk() if node.kind == "call"
    }
    design = _design(plan)
    needs = Needs.of(plan.model_columns, plan.uses)
    design_columns = [*map(plan.roles.get, _SURVEY), *plan.cluster_columns]
    terms = [term for term in formula.terms if term]
    return pages.fill(
        "bundle/model.R.j2",
        r=r_code.literal,
        name=r_code.name,
        file=ROWS,
        classes=["character" if one.kind == "category" else "numeric" for one in columns.values()],
        categories={
            name: column.levels if name in listed else None
            for name, column in columns.items()
            if column.kind == "category"
        },
        references=_references(study),
        design=design,
        one_row_each=design != "plain"
        or bool(plan.spec.impute)
        or not calls.isdisjoint(_LEARNED_FROM_ROWS),
        filter=plan.filter and translate.code(plan.filter),
        held_out=translate.code(plan.held_out)
        if plan.held_out
        else _HELD_OUT * (_HELD_OUT in columns),
        needed=[name for name in needs.columns if name in needs.whole],
        lenient=[translate.code(node) for node in needs.expressions],
        **{role: plan.roles.get(role) for role in _ROLES},
        impute=_imputing(plan, needs),
        cluster=plan.cluster_columns,
        design_columns=list(dict.fromkeys(filter(None, design_columns))),
        grouped_by=formula.grouping and formula.grouping.columns,
        bias_reduced=results["bias_reduced"],
        family=results["family"],
        errors={one["errors"] for one in reports.values()},
        response=translate.code(formula.response),
        outcome=_outcome(study, list(reports.values())),
        terms=translate.formula(formula),
        offset=" + ".join(map(translate.code, formula.offsets)),
        nonparallel=[terms.index(term) + 1 for term in plan.nonparallel],
        calls=calls,
        reports=[
            {"group": group, "n": one["n"], "firth": one["method"] == "firth"}
            for group, one in reports.items()
        ],
    )
