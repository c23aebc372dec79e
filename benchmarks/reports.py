"""Reading a file and building small reports, beside pandas and R Markdown."""

import json
import shutil
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import tables, timing
from benchmarks.peers import ROWS, compare, has_r, heading
from logitreport.data.source import open_source
from logitreport.spec.loading import load_spec
from logitreport.sums.memory import MemoryEngine

PENICILLIN = {"formula": "Response ~ log(Dose)", "family": "binary", "target": "Cured"}
EXAMPLES = Path(__file__).parent.parent / "examples" / "data"
KNIT = """
arguments <- commandArgs(TRUE)
given <- list(data = arguments[2], formula = arguments[3], target = arguments[4])
rmarkdown::render(arguments[1], params = given, quiet = TRUE)
"""


def reading(folder: Path) -> None:
    tables.write_csv(tables.table("binary", ROWS), path := folder / "large.csv")

    def read():
        source = open_source(load_spec(tables.spec("binary")), path)
        return source.read(dict.fromkeys(source.names) | {"y": "category"}, {}, MemoryEngine())

    total = read().frames.total(lambda frame: frame.cells["x9"].sum())
    np.testing.assert_allclose(total, pd.read_csv(path)["x9"].sum())
    times = timing.seconds(partial(pd.read_csv, path), 5), timing.seconds(read, 5)
    compare("Read and type a million-row CSV", f"pandas {pd.__version__} read_csv", *times, None)


def reports(folder: Path, template: Path) -> None:
    page = Path(shutil.copyfile(template, folder / "peer.Rmd"))

    def knit(data: Path, spec: dict, repeats: int = 1) -> float:
        arguments = (page, data, spec["formula"], spec.get("target", 1))
        return timing.command("Rscript", "-e", KNIT, *arguments, repeats=repeats).seconds

    data = EXAMPLES / "penicillin.csv"
    spec = timing.save_spec(folder / "penicillin.yaml", PENICILLIN, data)
    theirs, ours = knit(data, PENICILLIN, 5), timing.build(spec, repeats=5).seconds
    results = json.loads((folder / "reports/penicillin/results.json").read_text())
    assert f"{results['coefficients'][1]['estimate']:.2f}" in page.with_suffix(".html").read_text()
    compare("Penicillin, cold start, HTML", "R Markdown", theirs, ours, 2.8)
    printing = (sys.executable, "-m", "weasyprint", page.with_suffix(".html"), folder / "peer.pdf")
    theirs += timing.command(*printing, repeats=5).seconds
    ours = timing.build(spec, formats="html,pdf", repeats=5).seconds
    compare("The same, HTML and PDF", "R Markdown + WeasyPrint", theirs, ours, 2)
    again = timing.ours("build", spec, "--out", folder / "reports", repeats=5).seconds
    compare("The same again, unchanged", "our first build", ours, again, 10)

    (many := folder / "many").mkdir()
    small, theirs = tables.spec("binary", "x0 + c"), 0.0
    for seed in range(50):
        tables.write_csv(tables.table("binary", 100, seed), data := many / f"{seed}.csv")
        timing.save_spec(many / f"{seed}.yaml", small, data)
        theirs += 10 * knit(data, small) if seed < 5 else 0
    compare("50 small specs", "5 R Markdown runs, times 10", theirs, timing.build(many).seconds, 8)

    tables.write_csv(tables.table("binary", 20_000), data := folder / "medium.csv")
    spec = timing.save_spec(folder / "medium.yaml", tables.spec("binary"), data)
    theirs, ours = knit(data, tables.spec("binary")), timing.build(spec, repeats=3).seconds
    compare("HTML report, 20,000 rows", "R Markdown", theirs, ours, 20)


def main(folder: Path, template: Path) -> None:
    heading()
    reading(folder)
    if has_r():
        reports(folder, template)
