"""The facts for templates/bundle/model.R.j2, which fits the same model in plain R."""

import codecs
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from logitreport.analysis.study import Study
from logitreport.builds import pages
from logitreport.bundles import r_code
from logitreport.data.locate import format_of, partition_values
from logitreport.results import Results
from logitreport.spec import DataSpec
from logitreport.table import Column

_LEARNED_FROM_ROWS = ("ns", "bs", "poly", "scale")
_READERS = {
    **dict.fromkeys((".sav", ".zsav"), "haven::read_sav"),
    ".por": "haven::read_por",
    ".dta": "haven::read_dta",
    ".sas7bdat": "haven::read_sas",
    ".xpt": "haven::read_xpt",
    ".ods": "readODS::read_ods",
}
_READER_BY_FORMAT = {"parquet": "arrow::read_parquet", "workbook": "readxl::read_excel"}


def _reader(file: str) -> str | None:
    """The R function for anything but delimited text."""
    path = Path(file)
    return _READERS.get(path.suffix.lower()) or _READER_BY_FORMAT.get(format_of(path) or "")


def _column(study: Study, column: Column, in_model: bool) -> dict[str, Any]:
    """Levels are listed only where they matter, since those of an identifier would be data."""
    reading = study.table.reading
    variable = study.plan.options(column.name)
    noted = {note["code"] for note in reading if column.name in note.get("columns", ())}
    marks = (
        note["marks"] for note in reading if note.get("column") == column.name and "marks" in note
    )
    reference = r_code.level_of(column, variable.reference or "")
    is_listed = in_model or variable.levels is not None or bool(variable.labels)
    return {
        "name": column.name,
        "kind": column.kind,
        "levels": column.levels if is_listed else None,
        "merged": column.merged if is_listed else {},
        "marks": next(marks, []),
        "reference": reference if reference in column.levels else None,
        "comma": "decimal-comma" in noted,
        "format": variable.format,
        "month_first": "month-first" in noted,
    }


def _outcome(study: Study, results: Results) -> dict[str, Any]:
    response = results["response"]
    # A group may lack a level that the whole table has.
    column = study.table.columns.get(study.plan.response_column or "") if study.spec.by else None
    return {
        "levels": column.levels if column else response["levels"],
        "target": response["target"],
        "reference": response["reference"] if study.spec.reference else None,
        "target_is_first": response["target"] == response["levels"][0],
        "is_counts": study.plan.formula.response.is_call("cbind"),
    }


def r_script(study: Study, reports: Mapping[str | None, Results], files: Sequence[str]) -> str:
    """`reports` are by group. `files` are the data's paths from the script's folder."""
    spec, plan, columns = study.spec, study.plan, study.table.columns
    formula, results = plan.formula, next(iter(reports.values()))
    roles = {role: plan.roles.get(role) for role in ("frequency", "sampling_weights", "by")}
    in_model = [*formula.response.columns, *formula.columns]
    translate = r_code.Translator(columns)
    calls = {
        node.value for factor in formula.factors for node in factor.walk() if node.kind == "call"
    }
    options = spec.data or DataSpec()
    return pages.fill(
        "bundle/model.R.j2",
        r=r_code.literal,
        name=r_code.name,
        family=results["family"],
        errors=results["errors"],
        files=files,
        is_export=not study.source.files,
        reader=_reader(files[0]),
        dialect={"separator": ",", "skip": 0, "sheet": None} | study.source.dialect,
        encoding=options.encoding and codecs.lookup(options.encoding).name.removesuffix("-sig"),
        missing=options.missing or [],
        footer=sum(note["rows"] for note in study.table.reading if note["code"] == "footer-rows"),
        has_partitions=any(partition_values(Path(file)) for file in files),
        columns=[
            _column(study, column, name in (*in_model, roles["by"]))
            for name, column in columns.items()
        ],
        needed=plan.model_columns,
        filter=plan.filter and translate.code(plan.filter),
        **roles,
        response=translate.code(formula.response),
        outcome=_outcome(study, results),
        terms=translate.formula(formula),
        offsets=[translate.code(offset) for offset in formula.offsets],
        nonparallel=[":".join(map(translate.code, term)) for term in plan.nonparallel],
        calls=calls,
        learns=not calls.isdisjoint(_LEARNED_FROM_ROWS),
        reports=[
            {"group": group, "n": one["n"], "firth": one["method"] == "firth"}
            for group, one in reports.items()
        ],
    )
