"""The bundle's script, run in R, must give the report's coefficients."""

import csv
import datetime
import json
import math
import random
import shutil
import subprocess

import pandas as pd
import pytest

from tests.bundles.test_bundle import unpack
from tests.project import ROOT, Project

pytestmark = pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")

NASTY = 'it\'s "odd"); stop(`no`) # \\'


def table():
    chance, lines = random.Random(5), []
    for row in range(300):
        x, dose = round(chance.gauss(0, 1), 2), chance.choice([1, 2, 4, 8, 16, 20])
        kind = chance.choice(["a", "b", "bee", NASTY])
        pull = x + 0.5 * (kind == "a") - math.log(1 / chance.random() - 1)
        day = datetime.date(2024, 1, 1) + datetime.timedelta(chance.randrange(300))
        grade = "low" if pull < -0.5 else "mid" if pull < 0.8 else "high"
        lines.append(
            {
                "y": "yes" if pull > 0 else "no",
                "grade": grade,
                "x": x if row % 50 else "NA",
                "the dose": dose,
                "kind": kind,
                "day": f"{day:%d/%m/%Y}",
                "n": chance.randrange(4),
                "m": chance.randrange(1, 4),
                "w": round(chance.uniform(0.5, 2), 2),
                "site": chance.choice(["north", "south"]),
                "sure": int(pull > 2 and row % 2),
            }
        )
    return lines


def assert_agrees(project, spec):
    colleague, _ = unpack(project, "--with-data", spec=spec)
    code = 'source("model.R", encoding = "UTF-8"); write.csv(coefficients, "r.csv")'
    ran = subprocess.run(
        ["Rscript", "-e", code], cwd=colleague.folder, capture_output=True, text=True, check=False
    )
    if "needs a package" in ran.stderr:
        pytest.skip(ran.stderr)
    assert ran.returncode == 0, ran.stderr
    with (colleague.folder / "r.csv").open(encoding="utf-8") as file:
        theirs = list(csv.DictReader(file))
    fits = [
        json.loads(path.read_bytes()) for path in colleague.folder.glob("report/**/results.json")
    ]
    ours = [one for fit in fits for one in fit["coefficients"]]
    if fits[0]["family"] == "binary":
        theirs = [one | {"outcome": ""} for one in theirs]

    def by_outcome(entries):
        return sorted((one["outcome"] or "", float(one["estimate"])) for one in entries)

    assert by_outcome(theirs) == [
        (outcome, pytest.approx(estimate, rel=1e-4, abs=1e-5))
        for outcome, estimate in by_outcome(ours)
    ]


@pytest.mark.parametrize(
    "spec", sorted((ROOT / "specs").glob("*.yaml")), ids=lambda path: path.stem
)
def test_each_example(tmp_path, spec):
    assert_agrees(Project(tmp_path), spec)


BINARY = "family: binary\ntarget: no\n"
ORDINAL = "family: ordinal\nlevels: [low, mid, high]\n"
CASES = {
    "labels, filter and params": BINARY
    + "formula: Y ~ x * Kind + log(`the dose`, 2)\n"
    + "variables: {kind: {labels: {b: Bee, bee: Bee}, reference: Bee}}\n"
    + "params: {least: 2, site: NORTH, since: 2024-01-20}\n"
    + "filter: '`the dose` >= ${least} & (site == ${site} | x > -1) & day > ${since}'",
    "curves on counts": BINARY + "formula: y ~ ns(x, 3) + poly(`the dose`, 2) + day\nfrequency: n",
    "trials": "family: binary\nformula: cbind(n, m) ~ scale(x) + cut(w, 2) + I(kind %in% c('A'))",
    "survey": BINARY
    + "formula: y ~ x + relevel(factor(m), ref = '2') + offset(w / 2)\nsampling_weights: w",
    "firth": BINARY + "formula: y ~ x + sure",
    "nominal": "family: nominal\nformula: grade ~ x + kind\nreference: mid\nfrequency: n",
    "nominal firth": "family: nominal\nformula: grade ~ x + sure",
    "ordinal first": ORDINAL + "target: low\nformula: grade ~ x + offset(w)\nby: site",
    "nonparallel": ORDINAL + "target: low\nformula: grade ~ x + kind\nnonparallel: [x]",
}


@pytest.mark.parametrize("case", CASES)
def test_each_feature_on_a_european_export(tmp_path, case):
    project, lines = Project(tmp_path), table()
    with (tmp_path / "rows.csv").open("w", encoding="cp1252", newline="") as file:
        file.write("Étude de 2024\r\n\r\n")
        writer = csv.writer(file, delimiter=";")
        writer.writerow(lines[0])
        writer.writerows([str(cell).replace(".", ",") for cell in line.values()] for line in lines)
    data = "data: {path: rows.csv, encoding: cp1252}\nintervals: wald\n"
    project.write("study.yaml", data + CASES[case] + "\n")
    assert_agrees(project, "study.yaml")


def save_partitions(frame, folder):
    frame.to_parquet(folder / "parts", partition_cols=["site"])
    return "parts"


def save_workbook(frame, folder):
    with pd.ExcelWriter(folder / "rows.xlsx") as book:
        frame.head(3).to_excel(book, sheet_name="draft")
        frame.to_excel(book, sheet_name="final", index=False, startrow=2)
    return "{path: rows.xlsx, sheet: final}"


def save_labelled(frame, folder):
    import pyreadstat

    coded = frame.assign(y=(frame["y"] == "no") + 1.0, day=frame["day"].dt.date)
    pyreadstat.write_sav(
        coded, folder / "rows.sav", variable_value_labels={"y": {1: "yes", 2: "no"}}
    )
    return "rows.sav"


def save_compressed(frame, folder):
    frame.to_csv(folder / "rows.tsv.gz", sep="\t", na_rep="-99", index=False)
    return "{path: rows.tsv.gz, missing: [-99]}"


@pytest.mark.parametrize(
    "save",
    [save_partitions, save_workbook, save_labelled, save_compressed],
    ids=["parquet", "xlsx", "sav", "gz"],
)
def test_each_kind_of_file(tmp_path, save):
    project, frame = Project(tmp_path), pd.DataFrame(table()[:90])[["y", "x", "day", "site"]]
    frame["x"] = pd.to_numeric(frame["x"], errors="coerce")
    frame["day"] = pd.to_datetime(frame["day"], dayfirst=True)
    data = save(frame, tmp_path)
    project.write("study.yaml", f"data: {data}\n{BINARY}formula: y ~ x + day + site\n")
    assert_agrees(project, "study.yaml")
