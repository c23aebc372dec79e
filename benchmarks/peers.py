"""A million rows: our fit and our whole analysis, each beside the fastest peer's bare fit."""

import shutil
import subprocess
from functools import partial
from pathlib import Path

import formulaic
import numpy as np
import pandas as pd
import statsmodels.api as sm

import logitreport
from benchmarks import tables, timing

ROWS = 1_000_000

ORM = """
suppressMessages(library(rms))
time <- system.time({
  model <- orm(formula, data = rows)
  errors <- sqrt(diag(vcov(model, intercepts = "all")))
})
estimates <- coef(model)
"""


def heading() -> None:
    timing.heading("Work", "Peer", "Peer (s)", "Ours (s)", "Ratio", "Target")


def compare(work: str, peer: str, theirs: float, ours: float, target: float | None) -> None:
    timing.row(work, peer, theirs, ours, f"{theirs / ours:.1f}x", f"{target}x" if target else "")


def has_r() -> bool:
    if not shutil.which("Rscript"):
        print("\nRscript is not on PATH, so the lines with R as the peer are left out.")
    return bool(shutil.which("Rscript"))


def in_r(code: str, frame: pd.DataFrame, spec: dict, folder: Path) -> tuple[float, np.ndarray]:
    """The code is given `rows` and `formula`, and leaves `time`, `estimates` and `errors`."""
    tables.write_csv(frame, path := folder / "for_r.csv")
    script = f"""
    rows <- read.csv(commandArgs(TRUE)[1], stringsAsFactors = TRUE, na.strings = "")
    formula <- as.formula(commandArgs(TRUE)[2])
    {code}
    cat(time[["elapsed"]], estimates, errors)
    """
    printed = subprocess.check_output(["Rscript", "-e", script, path, spec["formula"]])
    seconds, *answers = map(float, printed.split())
    return seconds, np.reshape(answers, (2, -1))


def agree(model, estimates, errors) -> None:
    for name, theirs in (("estimate", estimates), ("std_error", errors)):
        found = model.coefficients[name]
        np.testing.assert_allclose(np.sort(found), np.sort(np.ravel(theirs)), rtol=1e-4, atol=1e-6)


def statsmodels_fit(kind, frame):
    x = formulaic.model_matrix(tables.PREDICTORS, frame, output="numpy")
    fitted = kind(frame["y"].to_numpy(), np.asarray(x)).fit(disp=0)
    return fitted.params, fitted.bse


def beside(family: str, frame, spec, peer: str, theirs: float, answers, targets) -> None:
    agree(logitreport.fit(spec, frame), *answers)
    for work, target in zip((logitreport.fit, logitreport.analyze), targets, strict=True):
        ours = timing.seconds(partial(work, spec, frame), 3)
        compare(f"`{work.__name__}`, {family}", peer, theirs, ours, target)


def main(folder: Path) -> None:
    heading()
    for family, kind, targets in (("binary", sm.Logit, (5, 2)), ("nominal", sm.MNLogit, (10, 3))):
        frame = tables.table(family, ROWS)
        spec = tables.spec(family) | ({"reference": 0} if family == "nominal" else {})
        peer, name = partial(statsmodels_fit, kind, frame), f"statsmodels' {kind.__name__}"
        beside(family, frame, spec, name, timing.seconds(peer, 2), peer(), targets)
    if has_r():
        frame, spec = tables.table("ordinal", ROWS), tables.spec("ordinal")
        beside("ordinal", frame, spec, "R's rms::orm", *in_r(ORM, frame, spec, folder), (24, 5))
