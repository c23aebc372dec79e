"""The file of `validate.data` as an input of a build, and `validate` among the other keys."""

import csv
import io
import zipfile

import pandas as pd
import pytest

from tests.project import HTML, Project, contents, rows

LATER = rows(90, seed=2)


@pytest.fixture
def project(tmp_path):
    made = Project(tmp_path, "validate: {data: later.csv}\nthresholds: 0.4\n")
    made.write("later.csv", LATER)
    return made


def build(project, *more):
    return project.run("build", "study.yaml", *HTML, *more)


def test_it_is_hashed_for_skipping_and_for_verify(project):
    assert not build(project).skipped
    assert build(project).skipped
    assert "Validation data: the same" in project.run("verify", project.report).out
    project.write("later.csv", rows(80, seed=3))
    ran = project.run("verify", project.report)
    assert (ran.status, "Validation data: changed" in ran.out) == (1, True)
    assert not build(project).skipped
    assert project.read()["validation"]["n"] == 80


@pytest.mark.parametrize("form", ["{}", "{{path: {}}}"])
def test_its_absolute_path_is_not_published_and_it_travels_with_the_data(tmp_path, form):
    later = tmp_path / "private-place" / "later.csv"
    project = Project(tmp_path / "work", f"validate:\n  data: {form.format(later)}\n")
    project.write(later, LATER)
    assert not build(project).skipped
    assert build(project).skipped
    assert project.run("verify", project.report).status == 0
    assert not any(b"private-place" in one for one in contents(project.report).values())
    for name, more in (("bare.zip", []), ("whole.zip", ["--with-data"])):
        assert project.run("bundle", "study.yaml", *HTML, "--out", name, *more).status == 0
        with zipfile.ZipFile(project.folder / name) as archive:
            assert ("later.csv" in archive.namelist()) == bool(more)
            assert not any(b"private-place" in archive.read(one) for one in archive.namelist())
    later.unlink()
    assert project.run("verify", "whole.zip").status == 0


def test_a_bundle_pins_the_library_that_reads_it(project):
    pd.read_csv(project.folder / "later.csv").to_excel(project.folder / "later.xlsx", index=False)
    spec = (project.folder / "study.yaml").read_text()
    project.write("study.yaml", spec.replace("later.csv", "later.xlsx"))
    assert project.run("bundle", "study.yaml", *HTML, "--out", "study.zip").status == 0
    with zipfile.ZipFile(project.folder / "study.zip") as archive:
        assert b"python-calamine==" in archive.read("requirements.txt")


def test_it_may_be_saved_in_another_way(project):
    build(project)
    clean = project.read()["validation"]
    other = LATER.replace(",", ";").replace(".", ",").replace(";A;", "; a;").replace("y;x", "Y;X")
    project.write("later.csv", other)
    assert not build(project).skipped
    assert project.read()["validation"] == clean


def test_it_takes_the_first_files_missing_codes(project):
    spec = (project.folder / "study.yaml").read_text()
    project.write("study.yaml", spec.replace("rows.csv", "{path: rows.csv, missing: [-99]}"))
    project.write("later.csv", LATER + "1,-99,A,north,a\n0,1,C,north,b\n")
    build(project)
    found = project.read()["validation"]
    assert (found["n"], found["incomplete"]) == (90, 1)
    assert found["unseen"] == [{"variable": "arm", "value": "C", "n": 1}]


@pytest.mark.parametrize(
    ("later", "words"),
    [
        (LATER.replace("arm", "group"), "later.csv lacks a column"),
        (LATER + "1,tall,A,north,a\n", "later.csv, line 92"),
        ("y,x,arm\n", "no rows"),
    ],
)
def test_check_finds_its_faults(project, later, words):
    project.write("later.csv", later)
    ran = project.run("check", "study.yaml")
    assert ran.status
    assert words in ran.err


def test_the_fitted_file_is_no_test(tmp_path):
    assert "also among the data" in build(Project(tmp_path, "validate: {data: rows.csv}\n")).err


def test_each_group_and_each_value_has_its_own_test(project):
    spec = (project.folder / "study.yaml").read_text()
    project.write("study.yaml", spec + "by: site\n")
    project.write("later.csv", rows(90, seed=2, sites=("south", "east", "north", "north", "north")))
    assert build(project).status == 0
    sizes = [project.read(f"{site}/results.json")["validation"]["n"] for site in ("north", "south")]
    assert sizes == [54, 18]
    project.write("other.csv", rows(70))
    each = spec.replace("later.csv", '"${file}.csv"') + "each: {file: [later, other]}\n"
    project.write("study.yaml", each)
    assert not build(project).skipped
    assert build(project).skipped
    project.write("other.csv", rows(60))
    assert not build(project).skipped
    sizes = [project.read(f"{file}/results.json")["validation"]["n"] for file in ("later", "other")]
    assert sizes == [90, 60]


def test_each_may_name_the_rows_to_hold_out(tmp_path):
    keys = 'validate: {filter: "site == ${held}"}\neach: {held: [north, south]}\n'
    project = Project(tmp_path, keys, rows(sites=("north", "south", "south")))
    assert build(project).status == 0
    found = [project.read(f"{site}/results.json") for site in ("north", "south")]
    assert [(one["n"], one["validation"]["n"]) for one in found] == [(80, 40), (40, 80)]


def test_predict_adds_each_rows_tenth(project):
    build(project)
    project.write("new.csv", "x,arm\n" + "".join(f"{x / 10},A\n" for x in range(20)) + ",A\n")
    ran = project.run("predict", project.report, "new.csv", "--tenths")
    tenths = [row["tenth"] for row in csv.DictReader(io.StringIO(ran.out))]
    assert tenths == [*(str(10 - at // 2) for at in range(20)), ""]
    assert "1 of 21 rows got no answer" in ran.err
    for out in ("a.csv", "a.xlsx", "a.parquet") * 2:
        assert (
            project.run("predict", project.report, "new.csv", "--tenths", "--out", out).status == 0
        )
