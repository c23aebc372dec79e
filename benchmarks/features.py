"""Every feature at several sizes, through Python and through the command line."""

import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat

import logitreport
from benchmarks import tables, timing

# Past these, the file format is the limit, and not our code.
MOST_ROWS = {"xlsx": 10_000, "ods": 10_000}
WITH_TARGETS = ["500 coefficients", "20 outcomes", "Firth"]  # these are in shapes.py


def write_sqlite(frame: pd.DataFrame, path: Path) -> None:
    with closing(sqlite3.connect(path)) as database:
        frame.to_sql("rows", database, index=False)


WRITERS = {
    "csv": tables.write_csv,
    "csv.gz": tables.write_csv,
    "xlsx": partial(pd.DataFrame.to_excel, index=False),
    "ods": partial(pd.DataFrame.to_excel, index=False),
    "sav": pyreadstat.write_sav,
    "dta": partial(pd.DataFrame.to_stata, write_index=False),
    "xpt": pyreadstat.write_xport,
    "sqlite": write_sqlite,
}


def line(name: str, rows: int, spec: Path, formats: str = "html", frame=None) -> None:
    if frame is None:
        out = spec.parent / "python"
        python = timing.seconds(
            lambda: logitreport.build(spec, out, formats.split(","), force=True)
        )
        times = ("", python)
    else:
        times = tuple(
            timing.seconds(partial(f, spec, frame)) for f in (logitreport.fit, logitreport.analyze)
        )
    run = timing.build(spec, formats=formats)
    timing.row(name, f"{rows:,}", *times, run.seconds, f"{run.megabytes:,.0f}")


def shapes(folder: Path, rows: int) -> None:
    for name, make in tables.shapes(rows).items():
        if name not in WITH_TARGETS:
            frame, spec = make()
            frame.to_parquet(data := folder / "rows.parquet")
            line(name, rows, timing.save_spec(folder / "shape.yaml", spec, data), frame=frame)


def sources_and_outputs(folder: Path, rows: int) -> None:
    frame, spec = tables.table("binary", rows), tables.spec("binary")
    words = frame.astype(dict.fromkeys(tables.CATEGORIES, object))
    for suffix, write in WRITERS.items():
        if rows <= MOST_ROWS.get(suffix, rows):
            write(words, path := folder / f"{rows}.{suffix}")
            query = {"database": f"sqlite:///{path}", "query": "SELECT * FROM rows"}
            data = query if suffix == "sqlite" else path
            line(f"from {suffix}", rows, timing.save_spec(folder / "source.yaml", spec, data))
    frame.assign(region=np.arange(rows) % 200).to_parquet(data := folder / "rows.parquet")
    saved = timing.save_spec(folder / "output.yaml", spec, data)
    for formats in ("pdf", "docx", "csv"):
        line(f"to {formats}", rows, saved, formats)
    if rows >= 10_000:
        by = tables.spec("binary", "x0 + x1 + c", by="region")
        line("200 `by` groups", rows, timing.save_spec(folder / "by.yaml", by, data))


def main(folder: Path, sizes: list[int]) -> None:
    warm = tables.spec("binary", "x0 + c")
    logitreport.build(warm, folder, ["html", "pdf", "docx"], data=tables.table("binary", 100))
    timing.heading("Work", "Rows", "`fit` (s)", "Python (s)", "Command (s)", "Command (MB)")
    for rows in sizes:
        shapes(folder, rows)
        sources_and_outputs(folder, rows)
