"""Files of format version 1 must keep opening. Their data: Mantel (1963), JASA 58."""

import csv
import io
import json
import zipfile
from pathlib import Path

import pytest

from logitreport.publish import manifest
from logitreport.zips import write_zip
from tests.project import HTML, Project, contents

STORED = Path(__file__).with_name("format-1")


def test_stored_results_render_predict_and_compare(tmp_path):
    project = Project(tmp_path)
    assert (
        "At dose 0.5, it is 66 in 100" in project.run("render", STORED, *HTML, "--out", "again").out
    )
    assert "7.5 times" in (tmp_path / "again/report.html").read_text()
    project.write("new.csv", "Dose\n1\n")
    (row,) = csv.DictReader(io.StringIO(project.run("predict", STORED, "new.csv").out))
    # At a dose of 1 the log odds are the intercept, 2.6852.
    assert float(row["p_Cured"]) == pytest.approx(0.93615, abs=1e-5)
    assert "No odds ratio has changed" in project.run("diff", STORED, STORED).out


def test_a_stored_manifest_still_describes_its_results():
    assert manifest.damage(STORED, manifest.load(STORED)) == {"report.html": "missing"}


def test_a_stored_bundle_is_verified(tmp_path):
    ran = Project(tmp_path).run("verify", STORED / "bundle.zip")
    assert ran.status == 0, ran


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("report/results.json", "render report"),
        ("report/results.json", "predict report rows.csv"),
        ("report/results.json", "diff report report"),
        ("report/results.json", "verify report"),
        ("report/manifest.json", "verify report"),
        ("report/manifest.json", "build report.yaml --out . --force"),
        ("bundle.json", "verify newer.zip"),
    ],
)
def test_a_newer_format_is_refused(tmp_path, name, command):
    with zipfile.ZipFile(STORED / "bundle.zip") as archive:
        archive.extractall(tmp_path)
    project = Project(tmp_path)
    project.write(
        name, json.dumps(json.loads((tmp_path / name).read_bytes()) | {"format_version": 99})
    )
    (tmp_path / "study.yaml").rename(tmp_path / "report.yaml")
    members = contents(tmp_path)
    with (tmp_path / "newer.zip").open("wb") as file:
        write_zip(file, members)
    ran = project.run(*command.split())
    assert ran.status == 2
    assert "format version 99, which is newer" in ran.err


def test_a_stored_house_style_keeps_the_parts_that_still_fit(tmp_path, caplog):
    project, stored = Project(tmp_path), json.loads((STORED / "results.json").read_bytes())
    stored["about"]["templates"] = {
        "sentences.yaml": "shape.curve: It bends.\nheading: {checks: Quality checks}\n",
        "sections/appendix.html.j2": "{{ appendix.gone }}",
        "extra.css": "h1 { color: teal }",
    }
    project.write("results.json", json.dumps(stored))
    ran = project.run("render", "results.json", *HTML, "--out", "again")
    assert ran.status == 0
    assert '"sections/appendix.html.j2", "shape.curve"' in caplog.text
    page = (tmp_path / "again/report.html").read_text("utf-8")
    assert "Quality checks" in page
    assert "teal" in page
    assert project.run("diff", "results.json", "results.json").status == 0
