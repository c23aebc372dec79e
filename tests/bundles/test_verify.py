import json
import shutil

import pandas as pd
import pytest

import logitreport
from logitreport.publish import manifest
from tests.project import SPEC, Project, rows


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    project.build()
    return project


def verdicts(project, *options, folder="reports/study"):
    ran = project.run("verify", folder, *options)
    lines = (line.partition(": ") for line in ran.out.splitlines() if line[0] != " ")
    fine = ("the same", "as they were built", "a new fit agrees")
    return ran.status, {subject for subject, _, text in lines if text and not text.startswith(fine)}


def restamp(project, **software):
    """Edit the manifest to suit the files, as if another machine had built them."""
    stored = project.read("manifest.json")
    stored["outputs"] = {
        name: manifest.file_sha256(project.report / name) for name in stored["outputs"]
    }
    stored["built_from"]["software"] |= software
    project.write("reports/study/manifest.json", json.dumps(stored))


def test_an_untouched_report_is_verified_from_any_folder(project):
    elsewhere = Project(project.folder / "elsewhere")
    assert verdicts(elsewhere, folder=project.report) == (0, set())


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("rows.csv", rows(seed=2), {"Data", "Numbers"}),
        ("rows.csv", rows().replace("person", "patient"), {"Data"}),
        ("rows.csv", "y,z\n1,2\n", {"Data", "Numbers"}),
        ("study.yaml", SPEC + "# a comment\n", {"Spec"}),
        ("study.yaml", SPEC.replace(" + arm", ""), {"Spec", "Numbers"}),
        ("reports/study/report.html", "<p>Better news", {"Report files"}),
    ],
    ids=["data", "unused column", "lost column", "comment", "formula", "report"],
)
def test_each_kind_of_change_is_told_apart(project, name, text, told):
    project.write(name, text)
    assert verdicts(project) == (1, told)


def test_an_edit_is_found_even_if_the_manifest_was_made_to_match(project):
    project.write("reports/study/report.html", project.read("report.html").replace("120", "210"))
    restamp(project)
    assert verdicts(project) == (1, {"Report files"})


@pytest.mark.parametrize(
    ("factor", "found"), [(1 + 1e-8, (0, {"Software"})), (1 + 1e-5, (1, {"Software", "Numbers"}))]
)
def test_under_other_software_the_numbers_decide_within_the_tolerance(project, factor, found):
    results = project.read()
    results["odds_ratios"][0]["estimate"] *= factor
    project.write("reports/study/results.json", json.dumps(results))
    restamp(project, numpy="1.0")
    assert verdicts(project) == found


def test_a_spec_and_data_that_have_moved_can_be_named(project):
    shutil.move(project.folder / "study.yaml", project.folder / "renamed.yaml")
    shutil.move(project.folder / "rows.csv", project.folder / "kept.csv")
    assert "--spec" in project.run("verify", "reports/study").err
    assert verdicts(project, "--spec", "renamed.yaml", "--data", "kept.csv") == (0, set())


def test_the_data_and_parameters_of_the_build_are_used_again(tmp_path):
    project = Project(tmp_path, "params: {site: north}\nfilter: site == ${site}\n")
    project.write(
        "more/june.csv",
        rows(200, sites=("north", 'it\'s ""south""')).replace(
            'it\'s ""south""', '"it\'s ""south"""'
        ),
    )
    assert not project.build("--data", "more/june.csv", "--param", 'site=it\'s "south"').skipped
    assert project.read()["n"] == 100
    assert verdicts(project) == (0, set())


def test_a_report_from_a_frame_is_verified_against_a_file(tmp_path):
    project = Project(tmp_path)
    frame = pd.read_csv(tmp_path / "rows.csv")
    logitreport.build(tmp_path / "study.yaml", tmp_path / "reports", ["html"], data=frame)
    assert "Add --data" in project.run("verify", "reports/study").err
    assert verdicts(project, "--data", "rows.csv")[0] == 0


def test_groups_are_verified_together_or_alone(tmp_path):
    project = Project(tmp_path, "by: site\n")
    project.build()
    assert project.run("render", "reports/study/north", "--format", "csv").status == 0
    assert verdicts(project) == (0, set())
    (project.report / "south/report.html").unlink()
    assert verdicts(project) == (1, {"Report files"})
    assert verdicts(project, folder="reports/study/north") == (0, set())
