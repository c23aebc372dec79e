import sqlite3
from contextlib import closing

import pandas as pd
import pytest

import logitreport
from logitreport.data.source import Source
from tests.project import Project, contents, rows

SPEC = "data: rows.csv\nformula: ${outcome} ~ x\nfamily: binary\neach: {outcome: [y, z]}\n"


def two_outcomes(folder, spec=SPEC):
    project = Project(folder)
    project.write("other.csv", rows(seed=2))
    frame = pd.read_csv(folder / "rows.csv").assign(z=pd.read_csv(folder / "other.csv")["y"])
    frame["z"] = frame["z"].astype(str).mask(frame.index < 5, "NA")
    frame.to_csv(folder / "rows.csv", index=False)
    project.write("study.yaml", spec)
    return project


@pytest.fixture
def readings(monkeypatch):
    seen, read = [], Source.read
    monkeypatch.setattr(Source, "read", lambda *given: seen.append([*given[1]]) or read(*given))
    return seen


def statuses(project):
    return {group["value"]: group["status"] for group in project.read("summary.json")["groups"]}


def test_each_value_gets_the_report_that_it_would_get_alone_from_one_reading(tmp_path, readings):
    project = two_outcomes(tmp_path)
    assert project.build().status == 0
    assert readings == [["y", "x", "z"]]
    for outcome, n in (("y", 120), ("z", 115)):
        alone = logitreport.analyze(tmp_path / "study.yaml", params={"outcome": outcome})
        assert project.read(f"{outcome}/results.json") == dict(alone)
        assert alone["n"] == n
        assert f'href="{outcome}/report.html"' in project.read("index.html")
    first = contents(project.report)
    assert project.build().skipped
    project.run("build", "study.yaml", "--format", "html", "--jobs", "2", "--force")
    assert contents(project.report) == first
    for command in ("verify reports/study", "verify reports/study/z", "check study.yaml"):
        assert project.run(*command.split()).status == 0, command


def test_a_column_that_is_read_in_two_ways_is_read_twice(tmp_path, readings):
    spec = "data: rows.csv\nformula: ${f}\nfamily: binary\neach: {f: [y ~ z, z ~ y]}\n"
    assert two_outcomes(tmp_path, spec).build().status == 0
    assert len(readings) == 2


def test_periods_in_files_of_their_own_are_rebuilt_when_any_of_them_changes(tmp_path):
    project = Project(tmp_path)
    more = "formula: y ~ x\nfamily: binary\neach: {year: [2023, 2024]}\ncompare_with: previous\n"
    project.write("study.yaml", "data: ${year}.csv\n" + more)
    for year, count in ((2023, 60), (2024, 70), (2024, 80)):
        project.write(f"{year}.csv", rows(count))
        assert "Up to date" not in project.build().out
    assert project.build().skipped
    assert project.read("2024/results.json")["changes"]["data"]["n"] == [70, 80]
    assert project.read("2023/results.json")["changes"] is None
    project.write("2024.csv", rows(90))
    ran = project.run("verify", "reports/study")
    assert (ran.status, "Data (2024): changed" in ran.out) == (1, True)


def test_a_query_is_run_for_each_value_that_it_is_given(tmp_path):
    project = Project(tmp_path)
    source = "{database: 'sqlite:///a.db', query: 'select * from a where site = ${site}'}"
    more = "formula: y ~ ${x}\nfamily: binary\neach: {site: [north, south], x: [x, arm]}\n"
    project.write("study.yaml", f"data: {source}\n{more}")
    with closing(sqlite3.connect(tmp_path / "a.db", isolation_level=None)) as database:
        pd.read_csv(tmp_path / "rows.csv").to_sql("a", database)
        assert [project.build().skipped for _ in "12"] == [False, True]
        database.execute("delete from a where id = 'person-1'")
        assert not project.build().skipped
    sizes = [project.read(f"{name}/results.json")["n"] for name in statuses(project)]
    assert list(statuses(project)) == ["north, x", "north, arm", "south, x", "south, arm"]
    assert sizes == [60, 60, 59, 59]


def test_a_value_that_fails_keeps_its_last_report_and_one_that_is_removed_goes(tmp_path):
    project = two_outcomes(tmp_path, SPEC.replace("[y, z]", "[y, z, absent]"))
    assert project.build().status == project.run("check", "study.yaml").status == 2
    assert statuses(project) == {"y": "built", "z": "built", "absent": "failed"}
    good = contents(project.report / "z")
    project.write("rows.csv", rows())
    project.build()
    assert (statuses(project)["z"], contents(project.report / "z")) == ("failed", good)
    project.write("study.yaml", SPEC.replace("[y, z]", "y"))
    assert project.build().status == 0
    assert not (project.report / "z").exists()


@pytest.mark.parametrize(
    ("spec", "options", "words"),
    [
        (SPEC + "by: site\n", (), "cannot go with `by`"),
        (SPEC.replace("[y, z]", "[y, y]"), (), "each of them once"),
        (SPEC.replace("[y, z]", "[]"), (), "one or more values"),
        (SPEC, ("--param", "outcome=y"), "--param cannot set this"),
    ],
)
def test_slips_are_refused(tmp_path, spec, options, words):
    ran = two_outcomes(tmp_path, spec).build(*options)
    assert (ran.status, words in ran.err) == (2, True)


def test_python_asks_which_value_is_meant(tmp_path):
    two_outcomes(tmp_path)
    with pytest.raises(logitreport.LogitReportError, match="choose one value with `params=`"):
        logitreport.analyze(tmp_path / "study.yaml")
