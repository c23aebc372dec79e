"""Each kind of folder that the release of format 1 wrote must serve every command."""

import csv
import io
import json
import zipfile
from pathlib import Path

import pytest

from tests.project import HTML, Project

STORED = Path(__file__).with_name("format-1-kinds")
REPORTS = ["ordinal", "nominal", "clustered", "compared", "groups/north"]


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    with zipfile.ZipFile(STORED / "folders.zip") as archive:
        archive.extractall(tmp_path)
    return project


def stored(project, name):
    return json.loads((project.folder / "reports" / name / "results.json").read_bytes())


@pytest.mark.parametrize("name", REPORTS)
def test_it_renders_predicts_and_diffs(project, name):
    folder, results = f"reports/{name}", stored(project, name)
    assert project.run("render", folder, *HTML, "--out", "again").status == 0
    page = (project.folder / "again/report.html").read_text()
    assert ('<section id="changes">' in page) == (name == "compared")
    assert "a private remark" not in page
    assert "No odds ratio has changed" in project.run("diff", folder, folder).out
    scored = list(csv.DictReader(io.StringIO(project.run("predict", folder, "rows.csv").out)))
    scored = [row for row in scored if "groups" not in name or row["site"] == "north"]
    response = results["response"]
    # Fitted chances add up to the observed counts: exactly, but for the ordinal model.
    for level, count in zip(response["levels"], response["counts"], strict=True):
        total = sum(float(row[f"p_{level}"]) for row in scored)
        assert total == pytest.approx(count, abs=3 if name == "ordinal" else 0.01)


@pytest.mark.parametrize("name", [*REPORTS, "groups"])
def test_it_is_verified(project, name):
    ran = project.run("verify", f"reports/{name}")
    assert ran.status == 0, ran
    assert "These results are of format 1" in ran.out


@pytest.mark.parametrize("name", ["ordinal", "clustered"])
def test_other_data_are_not_verified(project, name):
    project.write("rows.csv", (project.folder / "rows.csv").read_text().replace(",A,", ",B,", 1))
    assert "a new fit does not agree" in project.run("verify", f"reports/{name}").out


def test_a_bundle_of_groups_is_verified(project):
    ran = project.run("verify", STORED / "groups-bundle.zip")
    assert ran.status == 0, ran


@pytest.mark.parametrize("name", ["ordinal", "nominal", "clustered", "groups"])
def test_it_serves_as_compare_with(project, name):
    spec = (project.folder / f"{name}.yaml").read_text()
    project.write("study.yaml", f"{spec}compare_with: reports/{name}\n")
    assert project.build().status == 0
    changes = project.read("south/results.json" if name == "groups" else "results.json")["changes"]
    assert changes["same_odds"]
    assert changes["only_new"] == changes["only_old"] == changes["spec"]["removed"] == []
    assert not any(one["real"] for one in changes["moved"])
    assert changes["data"]["n"][0] == changes["data"]["n"][1]
    assert changes["unmoved"] + len(changes["moved"]) > 1
    for one in changes["moved"]:  # only the intervals may follow a new default
        assert one["new"]["estimate"] == pytest.approx(one["old"]["estimate"])
