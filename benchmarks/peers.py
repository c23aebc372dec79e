"""Each job beside its fastest peer, on the same data, after a check that the answers agree."""

import json
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import formulaic
import numpy as np
import pandas as pd
import statsmodels.api as sm
from statsmodels.base.model import LikelihoodModel
from statsmodels.miscmodels.ordinal_model import OrderedModel

import logitreport
from benchmarks import tables, timing
from logitreport.data import open_source
from logitreport.spec.loading import load_spec
from logitreport.sums.memory import MemoryEngine

ROWS = 1_000_000
PENICILLIN = {"formula": "Response ~ log(Dose)", "family": "binary", "target": "Cured"}
EXAMPLES = Path(__file__).parent.parent / "examples" / "data"

ORM = """
arguments <- commandArgs(TRUE)
rows <- read.csv(arguments[1], stringsAsFactors = TRUE)
suppressMessages(library(rms))
time <- system.time({
  model <- orm(as.formula(arguments[2]), data = rows)
  errors <- sqrt(diag(vcov(model, intercepts = "all")))
})
cat(time[["elapsed"]], coef(model), errors)
"""
KNIT = """
arguments <- commandArgs(TRUE)
given <- list(data = arguments[2], formula = arguments[3], target = arguments[4])
rmarkdown::render(arguments[1], params = given, quiet = TRUE)
"""


def compare(work: str, peer: str, theirs: float, ours: float, target: int) -> None:
    timing.row(work, peer, theirs, ours, f"{theirs / ours:.1f}x", f"{target}x")


def agree(model, estimates, errors) -> None:
    for name, theirs in (("estimate", estimates), ("std_error", errors)):
        found = model.coefficients[name]
        np.testing.assert_allclose(np.sort(found), np.sort(np.ravel(theirs)), rtol=1e-4, atol=1e-6)


def statsmodels_fit(kind, frame):
    x = formulaic.model_matrix(tables.PREDICTORS, frame, output="numpy")
    fitted = kind(frame["y"].to_numpy(), np.asarray(x)).fit(disp=0)
    return fitted.params, fitted.bse


def first_steps_of_ordered_model(frame):
    """Its derivatives are numerical, so a whole fit of a million rows takes many minutes."""
    x = np.asarray(formulaic.model_matrix(tables.PREDICTORS, frame, output="numpy"))
    model = OrderedModel(frame["y"].to_numpy(), x[:, 1:], distr="logit")
    options = {"method": "bfgs", "maxiter": 2, "skip_hessian": True, "warn_convergence": False}
    LikelihoodModel.fit(model, model.start_params, disp=0, **options)


def fits(folder: Path) -> None:
    for family, kind, target in (("binary", sm.Logit, 3), ("nominal", sm.MNLogit, 5)):
        frame = tables.table(family, ROWS)
        spec = tables.spec(family) | ({"reference": 0} if family == "nominal" else {})
        fit, peer = partial(logitreport.fit, spec, frame), partial(statsmodels_fit, kind, frame)
        agree(fit(), *peer())
        times = timing.seconds(peer, 2), timing.seconds(fit, 3)
        compare(f"`fit`, {family}", f"formulaic + statsmodels {kind.__name__}", *times, target)
    frame, spec = tables.table("ordinal", ROWS), tables.spec("ordinal")
    fit = partial(logitreport.fit, spec, frame)
    ours = timing.seconds(fit, 3)
    if shutil.which("Rscript"):
        tables.write_csv(frame, folder / "ordinal.csv")
        call = ["Rscript", "-e", ORM, folder / "ordinal.csv", spec["formula"]]
        theirs, *answers = map(float, subprocess.check_output(call).split())
        agree(fit(), *np.split(np.array(answers), 2))
        compare("`fit`, ordinal", "R's rms::orm", theirs, ours, 10)
    theirs = timing.seconds(partial(first_steps_of_ordered_model, frame))
    compare("The same", "statsmodels OrderedModel, stopped after two steps", theirs, ours, 1)


def reading(folder: Path) -> None:
    tables.write_csv(tables.table("binary", ROWS), path := folder / "large.csv")

    def read():
        source = open_source(load_spec(tables.spec("binary")), path)
        return source.read(dict.fromkeys(source.names) | {"y": "category"}, {}, MemoryEngine())

    total = read().frames.total(lambda frame: frame.cells["x9"].sum())
    np.testing.assert_allclose(total, pd.read_csv(path)["x9"].sum())
    times = timing.seconds(partial(pd.read_csv, path), 5), timing.seconds(read, 5)
    compare("Read and type a million-row CSV", f"pandas {pd.__version__} read_csv", *times, 2)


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
    compare("Penicillin, cold start, HTML", "R Markdown", theirs, ours, 2)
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
        theirs += knit(data, small)
    compare("50 small specs", "50 R Markdown runs", theirs, timing.build(many).seconds, 8)

    tables.write_csv(tables.table("binary", 20_000), data := folder / "medium.csv")
    spec = timing.save_spec(folder / "medium.yaml", tables.spec("binary"), data)
    theirs, ours = knit(data, tables.spec("binary")), timing.build(spec, repeats=3).seconds
    compare("HTML report, 20,000 rows", "R Markdown", theirs, ours, 20)


def main(folder: Path, template: Path) -> None:
    timing.heading("Work", "Peer", "Peer (s)", "Ours (s)", "Ratio", "Target")
    fits(folder)
    reading(folder)
    if shutil.which("Rscript"):
        reports(folder, template)
    else:
        print("\nRscript is not on PATH, so the lines with R as the peer are left out.")
