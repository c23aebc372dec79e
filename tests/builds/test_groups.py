import re
import shutil
from urllib.parse import unquote

import pytest

import logitreport
from logitreport.data.source import Source
from logitreport.errors import RequirementError
from logitreport.render import numbers
from tests.project import HTML, ROOT, SPEC, Project, contents, rows

SITES = ("../x", "a/b", "CON", "North", "north", "<b>&")
ONE_OUTCOME = "".join(f"1,{row},{'AB'[row % 2]},tiny,t{row}\n" for row in range(12))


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
    assert (tiny["status"], tiny["exit_code"]) == ("failed", 3)
    assert "--force" in again.err
    assert "Not built" in project.read("index.html")


def test_a_group_that_fails_its_gate_keeps_its_last_report(tmp_path):
    gate = "by: site\nrequire: {min_rows: 40}\n"
    project = Project(tmp_path, gate)
    project.build()
    good = contents(project.report / "south")
    project.write("rows.csv", rows(120, sites=("north", "north", "north", "south")))
    ran = project.build()
    assert ran.status == 4
    assert "30 observations were used" in ran.err
    assert [name in ran.out.partition("Wrote:")[2] for name in ("north", "south")] == [True, False]
    assert contents(project.report / "south") == good
    assert project.read("north/results.json")["n"] == 90
    assert "out of date" in project.read("index.html")
    with pytest.raises(RequirementError, match="south"):
        logitreport.build(tmp_path / "study.yaml", out=tmp_path / "reports", formats="html")


def test_if_no_group_can_be_built_nothing_is_written(tmp_path):
    project = Project(tmp_path, "by: site\nrequire: {min_rows: 1000}\n")
    ran = project.build()
    assert ran.status == 4
    assert "No group could be built" in ran.err
    assert not project.report.exists()


def statuses(project):
    return {group["value"]: group["status"] for group in project.read("summary.json")["groups"]}


@pytest.mark.parametrize(
    ("gate", "status"), [("", 0), ("require: {min_rows: 1}", 4), ("require: {max_shrink: 0.9}", 4)]
)
@pytest.mark.parametrize(("left", "state"), [(0, "departed"), (9, "too-small")])
def test_a_group_that_leaves_the_data_keeps_its_last_report(tmp_path, gate, status, left, state):
    project = Project(tmp_path, f"by: site\n{gate}")
    project.build()
    good = contents(project.report / "south")
    project.write("rows.csv", rows(60 + left, sites=["north"] * 60 + ["south"] * 9))
    for options in ([], ["--force"]):
        assert project.build(*options).status == status
        assert contents(project.report / "south") == good
        assert statuses(project) == {"north": "built", "south": state}
        assert "out of date" in project.read("index.html")
    assert "no new report" in project.run("diff", "reports/study", "reports/study").out
    shutil.rmtree(project.report / "south")
    assert project.build().status == 0
    assert project.run("verify", "reports/study").status == 0


def test_the_groups_of_another_column_have_not_departed(tmp_path):
    project = Project(tmp_path, "by: site\n")
    project.build()
    project.write("study.yaml", SPEC.replace(" + arm", "") + "by: ARM\n")
    project.build()
    assert list(statuses(project)) == ["A", "B"]
    assert not (project.report / "north").exists()


@pytest.mark.parametrize("cut", ["a whole group", "a third of the rows"])
def test_the_shipped_recipe_stops_an_export_that_was_cut_short(tmp_path, cut):
    project = Project(tmp_path)
    lines = (ROOT / "examples/data/election.csv").read_text().splitlines()
    project.write("study.yaml", (ROOT / "examples/recipes/nightly.yaml").read_text())
    project.write("rows.csv", "\n".join(lines))
    assert project.build("--data", "rows.csv").status == 0
    good = contents(project.report / "high")
    is_high = [",high," in f",{line}," for line in lines]
    every = 1 if cut == "a whole group" else 3
    kept = [line for at, line in enumerate(lines) if not (is_high[at] and at % every == 0)]
    project.write("rows.csv", "\n".join(kept))
    assert project.build("--data", "rows.csv").status == 4
    assert contents(project.report / "high") == good


@pytest.mark.parametrize(
    ("more", "legal", "status"),
    [
        ("", ["1,7.771,A", "0,7.772,B", "1,7.773,B"], "too-small"),
        ("", ["1,7.771,A", "0,7.772,B"] * 4 + ["1,,A"] * 20, "too-small"),
        ("frequency: count", ["1,7.771,A", "0,7.772,B", "1,7.773,B", "0,7.774,A"], "built"),
    ],
    ids=["three rows", "eight complete rows", "four rows of three each"],
)
def test_a_group_of_fewer_than_ten_individuals_gets_no_report(tmp_path, more, legal, status):
    data = rows() + "".join(f"{cells},Legal,x\n" for cells in legal)
    data = data.replace("\n", ",3\n").replace("id,3", "id,count")
    project = Project(tmp_path, f"by: site\n{more}", data)
    assert project.build().status == project.run("check", "study.yaml").status == 0
    assert statuses(project)["Legal"] == status
    assert "Legal" in project.read("index.html")
    shown = any(b"7.771" in content for content in contents(project.report).values())
    assert shown == (status == "built")


def test_rows_with_no_group_are_counted_on_the_index(tmp_path):
    project = Project(tmp_path, "by: site\n", rows(111, sites=("north", "south", "")))
    project.build()
    assert project.read("summary.json")["ungrouped"] == 37
    assert re.search(r"\b37 rows", project.read("index.html"))


def test_check_passes_over_the_groups_that_min_cell_leaves_without_a_report(tmp_path):
    project = Project(tmp_path, "by: site\nmin_cell: 13\n", rows(400) + ONE_OUTCOME)
    assert project.build().status == project.run("check", "study.yaml").status == 0
    assert statuses(project)["tiny"] == "too-small"
    project.write("study.yaml", SPEC + "by: site\nmin_cell: 250\n")
    assert "no group has 250 individuals" in project.build().err


def test_no_file_is_read_again_for_each_group(tmp_path, monkeypatch):
    sites, calls = ("a", "b", "c"), []
    project = Project(tmp_path, "by: site\nvalidate: {data: later.csv}\n", rows(240, sites=sites))
    project.write("later.csv", rows(240, sites=sites, seed=2))

    def counted(method):
        return lambda source, *given: calls.append(source.name) or method(source, *given)

    for name in ("read", "first_rows"):
        monkeypatch.setattr(Source, name, counted(getattr(Source, name)))
    assert project.build().status == 0
    assert sorted(calls) == ["later.csv", "rows.csv", "rows.csv"]  # the last for identifiers


@pytest.mark.parametrize(
    "more",
    [
        "validate: {data: later.csv}\nhistory: 3\nrequire: {min_rows: 50}",
        "impute: 2\nmodels: {Alone: {formula: y ~ x}}",
        "min_cell: 3",
        "strata: arm",
    ],
)
def test_groups_that_workers_fit_have_the_same_reports_and_errors(tmp_path, more):
    data = rows() + "1,,A,north,gap\n" * 5 + ONE_OUTCOME
    outcomes = []
    for jobs in "12":
        project = Project(tmp_path / jobs, f"by: site\n{more}\n", data)
        project.write("later.csv", rows(seed=2))
        outcomes.append((project.build("--jobs", jobs), contents(project.report)))
        assert statuses(project) == {"north": "built", "south": "built", "tiny": "failed"}
    assert outcomes[0] == outcomes[1]


def test_groups_that_are_all_too_small_are_refused(tmp_path):
    project = Project(tmp_path, "by: id\n")
    for ran in (project.build(), project.run("check", "study.yaml")):
        assert (ran.status, "no group has 10 individuals" in ran.err) == (2, True)
