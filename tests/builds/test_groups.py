import re
from urllib.parse import unquote

import pytest

import logitreport
from logitreport.errors import RequirementError
from logitreport.render import numbers
from tests.project import HTML, Project, contents, rows

SITES = ("../x", "a/b", "CON", "North", "north", "<b>&")
ONE_OUTCOME = "".join(f"1,{row},{'AB'[row % 2]},tiny,t{row}\n" for row in range(6))


def test_each_group_gets_a_safe_folder_and_the_workers_change_no_byte(tmp_path):
    declared = f"variables: {{site: {{levels: {list(SITES)}}}}}\n"
    project = Project(tmp_path, "by: site\n" + declared, rows(360, sites=SITES))
    assert project.build().status == 0
    groups = project.read("summary.json")["groups"]
    assert [group["value"] for group in groups] == list(SITES)
    assert len({group["folder"].lower() for group in groups}) == len(SITES)
    for group in groups:
        results = project.read(f"{group['folder']}/results.json")
        assert (results["n"], results["about"]["group"]) == (60, {"site": group["value"]})
    assert len(list(tmp_path.rglob("report.html"))) == len(list(project.report.glob("*/*.html")))
    index = project.read("index.html")
    links = re.findall(r'<a href="([^"]+)"', index)
    assert [(project.report / unquote(link)).is_file() for link in links] == [True] * len(SITES)
    assert "<b>&" not in index
    alone = contents(project.report)
    assert not project.run("build", "study.yaml", *HTML, "--jobs", "2", "--force").skipped
    assert contents(project.report) == alone


def test_the_index_restates_ratios_whose_default_steps_differ(tmp_path):
    cells = [line.split(",") for line in rows(sites=["small"]).splitlines()[1:]]
    # The same rows with x ten times as large, so the ratio per unit is the tenth root.
    wide = "".join(f"{y},{float(x) * 10:.1f},{arm},wide,w\n" for y, x, arm, *_ in cells)
    project = Project(tmp_path, "by: site\n", rows(sites=["small"]) + wide)
    project.build()
    small, other = (project.read(f"{name}/results.json") for name in ("small", "wide"))
    assert other["variables"][0]["step"] == 10 * small["variables"][0]["step"]
    ratio = small["odds_ratios"][0]["estimate"]
    index = project.read("index.html")
    assert f"small (n = 120): {numbers.ratio(ratio)} (" in index
    assert f"wide (n = 120): {numbers.ratio(ratio**0.1)} (" in index


def test_a_group_that_cannot_be_fitted_is_listed_and_shows_in_the_status(tmp_path):
    project = Project(tmp_path, "by: site\n", rows() + ONE_OUTCOME)
    first, again = project.build(), project.build()
    assert (first.status, again.status) == (3, 3)
    assert "Up to date" in again.out
    assert 'group "tiny"' in again.err
    *built, tiny = project.read("summary.json")["groups"]
    assert [group["folder"] for group in built] == ["north", "south"]
    assert tiny["folder"] is None
    assert tiny["error"] in first.err
    assert "Not built" in project.read("index.html")


def test_a_group_that_fails_its_gate_keeps_its_last_report_and_a_vanished_one_goes(tmp_path):
    gate = "by: site\nrequire: {min_rows: 40}\n"
    project = Project(tmp_path, gate, rows(180, sites=("east", "north", "south")))
    project.build()
    good = contents(project.report / "south")
    project.write("rows.csv", rows(120, sites=("north", "north", "north", "south")))
    ran = project.build()
    assert ran.status == 4
    assert [name in ran.out.partition("Wrote:")[2] for name in ("north", "south")] == [True, False]
    assert contents(project.report / "south") == good
    assert project.read("north/results.json")["n"] == 90
    assert not (project.report / "east").exists()
    assert "may be out of date" in project.read("index.html")
    with pytest.raises(RequirementError, match="south"):
        logitreport.build(tmp_path / "study.yaml", out=tmp_path / "reports", formats="html")


def test_if_no_group_can_be_built_nothing_is_written(tmp_path):
    project = Project(tmp_path, "by: site\nrequire: {min_rows: 1000}\n")
    ran = project.build()
    assert ran.status == 4
    assert "No group could be built" in ran.err
    assert not project.report.exists()
