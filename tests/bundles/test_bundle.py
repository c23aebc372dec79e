import io
import json
import re
import shutil
import sqlite3
import sys
import zipfile
from contextlib import closing

import pandas as pd
import pyarrow as pa
import pytest

import logitreport
from tests.project import HTML, SPEC, Project, contents, finish, rows


def unpack(project, *options, spec="study.yaml"):
    ran = project.run("bundle", spec, "--out", "out.zip", *HTML, *options)
    assert ran.status == 0, ran.err
    colleague = Project(project.folder / "colleague")
    for name in ("study.yaml", "rows.csv"):
        (colleague.folder / name).unlink()
    with zipfile.ZipFile(project.folder / "out.zip") as archive:
        assert not any(name.startswith("/") or ".." in name for name in archive.namelist())
        archive.extractall(colleague.folder)
    return colleague, json.loads((colleague.folder / "bundle.json").read_text("utf-8"))


def assert_rebuilds(colleague, description):
    verified = colleague.run("verify", "report")
    assert verified.status == 0, verified
    assert colleague.run(*description["rebuild"]).status == 0
    sent, again = (
        contents(colleague.folder / "report"),
        contents(colleague.folder / "rebuilt/study"),
    )
    pages = [name for name in sent if name.endswith(".html")]
    assert pages
    assert [again[name] for name in pages] == [sent[name] for name in pages]


def test_a_bundle_rebuilds_in_a_new_folder_with_the_software_that_it_holds(tmp_path):
    project = Project(tmp_path)
    project.write("house/extra.css", "p { color: navy }")
    project.write("house/private.yaml", "password: hunter2")
    more = "template: ../../house\nparams: {who: cats}\nsubject: ${who}\n"
    project.write("a/b/study.yaml", SPEC.replace("rows.csv", "../../rows.csv") + more)
    colleague, description = unpack(
        project, "--with-data", "--param", 'who="Jo\'s" cats', spec="a/b/study.yaml"
    )
    assert not list(colleague.folder.rglob("private.yaml"))
    wheel, *pins = (colleague.folder / "requirements.txt").read_text().splitlines()
    assert f"pandas=={pd.__version__}" in pins
    installed = tmp_path / "installed"
    with zipfile.ZipFile(colleague.folder / wheel) as archive:
        archive.extractall(installed)
    from_wheel = "import logitreport.cli as c; assert 'installed' in c.__file__; c.main()"
    process = colleague.start(
        *description["rebuild"],
        command=[sys.executable, "-c", from_wheel],
        env={"PYTHONPATH": str(installed)},
    )
    assert not finish(process).skipped
    assert_rebuilds(colleague, description)


def test_without_data_a_bundle_holds_no_row_no_path_and_always_the_same_bytes(tmp_path):
    project = Project(tmp_path)
    project.write("study.yaml", SPEC.replace("rows.csv", f"{tmp_path}/rows.csv") + "cluster: id\n")
    colleague, description = unpack(project)
    first = (tmp_path / "out.zip").read_bytes()
    for name, content in contents(colleague.folder).items():
        assert b"person-" not in content, name
        assert tmp_path.name.encode() not in content, name
    colleague.write(description["data"], rows())
    assert_rebuilds(colleague, description)
    project.run("bundle", "study.yaml", "--out", "out.zip", *HTML)
    assert (tmp_path / "out.zip").read_bytes() == first


@pytest.mark.parametrize("options", [(), ("--data", "parts")])
def test_groups_from_many_files_rebuild(tmp_path, options):
    project = Project(tmp_path)
    for seed in (1, 2):
        project.write(f"parts/{seed}.csv", rows(seed=seed))
    project.write("study.yaml", SPEC.replace("rows.csv", "parts/*.csv") + "by: site\n")
    assert_rebuilds(*unpack(project, "--with-data", *options))


def test_a_querys_result_travels_as_a_file(tmp_path):
    project = Project(tmp_path)
    with closing(sqlite3.connect(tmp_path / "clinic.db")) as database:
        pd.read_csv(tmp_path / "rows.csv").to_sql("visits", database)
    source = "{database: 'sqlite:///clinic.db', query: 'select y, x, arm from visits'}"
    project.write("study.yaml", SPEC.replace("rows.csv", source))
    colleague, description = unpack(project, "--with-data")
    assert (colleague.folder / "data.csv").read_text().startswith("y,x,arm\n")
    assert colleague.run("verify", "report").status == 0
    assert colleague.run(*description["rebuild"]).status == 0


def test_a_file_that_is_no_bundle_is_not_overwritten(tmp_path):
    project = Project(tmp_path)
    assert project.run("bundle", "study.yaml", "--out", "rows.csv").status == 2
    assert (tmp_path / "rows.csv").read_text() == rows()


def test_verify_asks_for_the_data_that_a_bundle_lacks(tmp_path):
    project = Project(tmp_path, "filter: pwd == 'north'\n", rows().replace("site", "pwd"))
    project.run("bundle", "study.yaml", "--out", "study.zip", *HTML)
    assert "Give the path with --data" in project.run("verify", "study.zip").err
    assert project.run("verify", "study.zip", "--data", "rows.csv").status == 0


def test_a_bundle_keeps_what_changed(tmp_path):
    project = Project(tmp_path, "compare_with: previous\n")
    project.build()
    project.write("rows.csv", rows(200, slope=-1))
    project.build()
    before = contents(project.report)
    colleague, description = unpack(project, "--with-data")
    assert project.read()["changes"]
    assert (colleague.folder / "report/report.html").read_bytes() == before["report.html"]
    assert contents(project.report) == before
    assert (
        "copy the folder report to rebuilt/study" in (colleague.folder / "README.txt").read_text()
    )
    shutil.copytree(colleague.folder / "report", colleague.folder / "rebuilt/study")
    assert_rebuilds(colleague, description)


@pytest.mark.parametrize("kind", [pd.DataFrame, pa.table])
def test_a_bundle_from_python_rebuilds_without_it(tmp_path, kind):
    frame = pd.read_csv(io.StringIO(rows()))
    frame["arm"] = pd.Categorical(frame["arm"], ["B", "A"], ordered=True)
    spec = {"formula": "y ~ x + arm", "family": "binary", "intervals": "wald"}
    out = logitreport.bundle(spec, tmp_path / "a.zip", kind(frame), with_data=True, formats="html")
    colleague = Project(tmp_path / "colleague")
    zipfile.ZipFile(out).extractall(colleague.folder)
    results = json.loads((colleague.folder / "report/results.json").read_bytes())
    assert results["odds_ratios"] == logitreport.analyze(spec, frame)["odds_ratios"]
    assert_rebuilds(colleague, json.loads((colleague.folder / "bundle.json").read_bytes()))
    logitreport.bundle(spec, out, kind(frame), formats="html")
    assert not [name for name in zipfile.ZipFile(out).namelist() if re.search("parquet|csv", name)]


def test_the_last_build_is_the_specs_own_wherever_its_copy_lies(tmp_path, monkeypatch):
    project = Project(tmp_path / "work", "compare_with: previous\n")
    project.build("--out", "../site/reports")
    project.write("rows.csv", rows(80))
    # From a copy of the report at this depth, its way to the spec leads to an existing file.
    monkeypatch.setattr("tempfile.tempdir", str(project.folder))
    options = ("--reports", "../site/reports", "--out", "study.zip", "--format", "html")
    assert project.run("bundle", "study.yaml", *options).status == 0
    with zipfile.ZipFile(project.folder / "study.zip") as archive:
        assert json.loads(archive.read("report/results.json"))["changes"]["data"]["n"] == [120, 80]
