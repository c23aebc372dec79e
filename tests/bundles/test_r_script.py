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
                "income": round(chance.gauss(52_000, 14_000) + 3_000 * pull),
                "clinic": f"c{chance.randrange(25)}",
                "stratum": row // 60,
                "unit": row // 10 % 6,
                "size": 20 + row // 60,
                "set": row // 5,
                "sure": int(pull > 2 and row % 2),
            }
        )
    return lines


def assert_agrees(project, spec, errors=1e-4):
    colleague, _ = unpack(project, "--with-data", spec=spec)
    code = 'source("model.R", encoding = "UTF-8"); write.csv(coefficients, "r.csv")'
    ran = subprocess.run(
        ["Rscript", "-e", code], cwd=colleague.folder, capture_output=True, text=True, check=False
    )
    if "there is no package called" in ran.stderr:
        pytest.skip(ran.stderr)
    assert (ran.returncode, ran.stderr) == (0, "")
    is_same = "These are the errors of" not in ran.stdout
    with (colleague.folder / "r.csv").open(encoding="utf-8") as file:
        theirs = list(csv.DictReader(file))
    fits = [
        json.loads(path.read_bytes()) for path in colleague.folder.glob("report/**/results.json")
    ]
    ours = [one for fit in fits for one in fit["coefficients"]]
    if fits[0]["family"] == "binary":
        theirs = [one | {"outcome": ""} for one in theirs]

    def in_order(entries):
        return sorted(entries, key=lambda one: (one["outcome"] or "", float(one["estimate"])))

    for one, other in zip(in_order(ours), in_order(theirs), strict=True):
        assert (one["outcome"] or "") == other["outcome"]
        assert float(other["estimate"]) == pytest.approx(
            one["estimate"], abs=errors * one["std_error"]
        )
        if is_same:
            assert float(other["std_error"]) == pytest.approx(one["std_error"], rel=errors)
    return ran.stdout


@pytest.mark.parametrize(
    "spec", sorted((ROOT / "specs").glob("*.yaml")), ids=lambda path: path.stem
)
def test_each_example(tmp_path, spec):
    draws_its_own = "\nimpute:" in spec.read_text(encoding="utf-8")
    assert_agrees(Project(tmp_path), spec, errors=0.2 if draws_its_own else 1e-4)


BINARY = "family: binary\ntarget: no\n"
ORDINAL = "family: ordinal\nlevels: [low, mid, high]\n"
SURVEY = "sampling_weights: w\nstrata: stratum\ncluster: unit\npopulation_size: size\n"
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
    "ordinal firth": ORDINAL + "target: low\nmethod: firth\nformula: grade ~ x + sure + offset(w)",
    "ordinal first": ORDINAL + "target: low\nformula: grade ~ x + offset(w)\nby: site",
    "income": BINARY + "formula: y ~ income + I(income^2) + day",
    "nominal income": "family: nominal\nformula: grade ~ income * site + I(income^2) + day",
    "ordinal income": ORDINAL + "target: high\nformula: grade ~ income * site + I(income^2) + day",
    "nonparallel income": ORDINAL
    + "target: high\nformula: grade ~ day + income\nnonparallel: [income]",
    "no predictor": ORDINAL + "target: high\nformula: grade ~ 1",
    "clusters": BINARY + "formula: y ~ x\ncluster: clinic\nerrors: robust\nfrequency: n",
    "ordinal clusters": ORDINAL
    + "target: high\nformula: grade ~ x + income\ncluster: clinic\nerrors: robust",
    "ordered filter": BINARY
    + "formula: y ~ x\nfilter: grade > 'low' | w > 1\n"
    + "variables: {grade: {levels: [low, mid, high]}}",
    "nested clusters": BINARY + "formula: y ~ x\ncluster: [stratum, unit]\nerrors: robust",
    "robust": BINARY + "formula: y ~ x\nerrors: robust\nsampling_weights: w",
    "nominal clusters": "family: nominal\nformula: grade ~ x\ncluster: clinic\nerrors: robust",
    "complex survey": BINARY + SURVEY + "formula: y ~ ns(x, 2) + income\nfilter: unit > 0 | m > 2",
    "lone unit": BINARY
    + "formula: y ~ x\nsampling_weights: w\nstrata: clinic\ncluster: kind\nby: site",
    "nominal survey": "family: nominal\nformula: grade ~ x + income\nfilter: m > 1\n" + SURVEY,
    "ordinal survey": ORDINAL + SURVEY + "target: low\nformula: grade ~ x + income\nfilter: m > 1",
    "conditions": BINARY
    + "formula: y ~ ifelse(x > 0, 'up', 'Down') + pmin(w, 1.5) + as.numeric(site)"
    + "\nvariables: {site: {levels: [south, north]}}\nfilter: '!is.na(kind)'",
    "gaps": BINARY + "formula: y ~ is.na(x) + ifelse(is.na(x), 0, x) + I(x > 1 | m > 1)",
    "held out": BINARY + "formula: y ~ ns(x, 2)\nvalidate: {filter: 'm > 2 | x > 1.5'}",
    "held-out share": BINARY + "formula: y ~ x\nfrequency: n\nby: site\nvalidate: {share: 0.3}",
    "held-out units": BINARY + SURVEY + "formula: y ~ x\nvalidate: {share: 0.2}",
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


def test_r_counts_the_reports_rows_however_they_were_saved(tmp_path):
    project, frame = Project(tmp_path), pd.DataFrame(table())
    frame["x"] = pd.to_numeric(frame["x"], errors="coerce").fillna(-99.0)
    frame["w"] = frame["w"].round(1).astype("float32")
    hours = pd.to_timedelta(frame.index, "h")
    frame["day"] = pd.Timestamp("2024-01-01", tz="Asia/Tokyo") + hours
    frame.to_parquet(tmp_path / "parts", partition_cols=["site"])
    spec = f"data: {{path: parts, missing: [-99]}}\n{BINARY}formula: y ~ x + day + site\n"
    project.write("study.yaml", spec + "filter: w != 0.7 & day > '2024-01-02 06:00'\n")
    assert_agrees(project, "study.yaml")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("formula: y ~ x\ncluster: clinic", "errors of `errors: robust`"),
        ("formula: cbind(n * n * m, 4 * m) ~ x", "errors of `errors: model`"),
    ],
)
def test_it_says_where_its_errors_are_not_the_reports(tmp_path, keys, words):
    project = Project(tmp_path, data=pd.DataFrame(table()).to_csv(index=False))
    target = "" if "cbind" in keys else "target: no\n"
    project.write("study.yaml", f"data: rows.csv\nfamily: binary\n{target}{keys}\n")
    assert words in " ".join(assert_agrees(project, "study.yaml").split())


@pytest.mark.parametrize(
    "keys",
    [
        BINARY + "formula: y ~ x + income + kind + strata(set, site)",
        BINARY + "formula: y ~ x + income + offset(w / 4) + (1 | clinic)",
        "family: binary\nformula: cbind(n, m) ~ income + (1 | stratum:unit)",
        ORDINAL + "target: low\nformula: grade ~ x + income + (1 | set)",
    ],
    ids=["matched", "random", "random counts", "random ordinal"],
)
def test_sets_and_groups(tmp_path, keys):
    project = Project(tmp_path, data=pd.DataFrame(table()).to_csv(index=False))
    project.write("study.yaml", f"data: rows.csv\nintervals: wald\n{keys}\n")
    # lme4 and ordinal take their errors from finite differences.
    assert_agrees(project, "study.yaml", errors=2e-3)


@pytest.mark.parametrize(
    "keys",
    [
        BINARY + "formula: y ~ ns(x, 2) + kind",
        BINARY + "formula: y ~ x\nsampling_weights: w\nstrata: stratum\nfilter: m > 1",
        ORDINAL + "target: high\nformula: grade ~ x + income\nby: site",
    ],
    ids=["curve", "survey", "ordinal"],
)
def test_copies_made_elsewhere_are_pooled(tmp_path, keys):
    original = pd.DataFrame(table())
    copies = [original.replace({"x": {"NA": guess}}) for guess in (-1.5, 0.2, 2)]
    stacked = pd.concat([original, *copies], keys=range(4), names=[".imp", ".id"])
    project = Project(tmp_path, data=stacked.to_csv())
    project.write("study.yaml", f"data: rows.csv\nimputations: .imp\n{keys}\n")
    assert_agrees(project, "study.yaml")


@pytest.mark.parametrize("more", ["frequency: m", SURVEY])
def test_mice_comes_near_the_reports_own_imputation(tmp_path, more):
    project = Project(tmp_path, data=pd.DataFrame(table()).to_csv(index=False))
    keys = "formula: y ~ x + `the dose`\nimpute: {times: 5, using: [income]}\n"
    project.write("study.yaml", f"data: rows.csv\n{BINARY}{keys}{more}\n")
    # Only 2% of the values are drawn, so chance moves an estimate by a small part of its error.
    assert "mice draws values of its own" in assert_agrees(project, "study.yaml", errors=0.2)
