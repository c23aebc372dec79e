import json
import re
import shutil

import pytest

from logitreport.results.comparing import changes
from tests.project import SPEC, Project, contents, rows


def two_runs(folder, data=None, spec=None, first=""):
    project = Project(folder, first)
    project.build()
    shutil.copytree(project.report, folder / "old")
    project.write("rows.csv", data or rows())
    project.write("study.yaml", spec or SPEC)
    assert project.build().status == 0
    ran = project.run("diff", "old", "reports/study/results.json")
    assert ran.status == 0, ran.err
    return ran.out.strip().split("\n\n")


def test_the_rate_comes_first_then_a_real_change_a_new_caution_and_the_data(tmp_path):
    gaps = "".join(f"1,,A,north,g{row}\n" for row in range(90))
    told = two_runs(tmp_path, rows(150, slope=-1.5) + gaps)
    assert told[0].startswith("The rate of ")
    assert told[1].startswith("The link with x has reversed. The odds ratio for ")
    caution = next(at for at, text in enumerate(told) if "new caution" in text)
    grew = next(at for at, text in enumerate(told) if "grew from 120 to 150 records" in text)
    assert caution < grew
    assert "missing values went from 0 to 90. The spec is unchanged." in told[grew]


def test_the_same_results_have_nothing_to_tell(tmp_path):
    rate, *rest = two_runs(tmp_path)
    assert rate.endswith("as it was in the earlier run.")
    assert rest == [
        "No odds ratio has changed.",
        "Both runs use 120 records. The spec is unchanged.",
    ]


def test_another_step_or_base_is_not_a_change_in_the_findings(tmp_path):
    told = two_runs(tmp_path, spec=SPEC + "variables: {x: {step: 3}, arm: {reference: B}}\n")
    assert told[1] == "No odds ratio has changed."
    assert "It now has “variables: {x: {step: 3}, arm: {reference: B}}”." in told[2]


def test_odds_of_another_target_are_not_compared(tmp_path):
    told = two_runs(tmp_path, spec=SPEC + "target: 0\n")
    assert "cannot be compared" in told[0]
    assert "direction" not in " ".join(told)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("changes"))
    project.build()
    return project.read()


@pytest.mark.parametrize(
    ("old", "new", "kind", "turned"),
    [
        ((2, 1.5, 3), (0.5, 0.3, 0.8), "reversed", True),
        ((1.1, 0.5, 3), (0.9, 0.3, 2), "crossed", False),
        ((0.9, 0.5, 3), (2, 1.1, None), "now-clear", True),
        ((2, 1.1, 3), (2, 0.9, 4), "now-open", False),
        ((0.5, None, 0.9), (0.4, 0.2, 0.8), "clear", False),
        ((2, None, None), (3, 0.5, 9), "open", False),
        ((2, 1.5, 3), (None, None, None), "unknown", False),
    ],
)
def test_each_movement_is_judged_by_where_the_intervals_lie(results, old, new, kind, turned):
    def with_ratio(numbers):
        ratio = dict(zip(("estimate", "ci_low", "ci_high"), numbers, strict=True))
        return results | {"odds_ratios": [results["odds_ratios"][0] | ratio]}

    (moved,) = changes(with_ratio(old), with_ratio(new))["moved"]
    assert (moved["kind"], moved["turned"]) == (kind, turned)
    json.dumps(moved, allow_nan=False)


@pytest.mark.parametrize("more", ["compare_with: previous", "compare_with: reports/study"])
def test_a_rebuild_of_the_same_input_keeps_what_changed(tmp_path, more):
    project = Project(tmp_path, f"{more}\nsubject: <cats>\nfocus: [x]\n")
    project.build()
    assert project.read()["changes"] is None
    project.write("rows.csv", rows(150))
    project.build()
    second = contents(project.report)
    section = re.search(r'(?s)<section id="changes">.*?</section>', project.read("report.html"))[0]
    assert "<p>The data grew from 120 to 150 &lt;cats&gt;." in section
    assert "<table" in section
    assert project.build().skipped
    project.build("--format", "csv")
    project.build("--force")
    assert contents(project.report) == second
    assert project.run("verify", "reports/study").status == 0


def test_each_group_is_compared_with_its_own_past(tmp_path):
    project = Project(tmp_path, "by: site\ncompare_with: previous\n")
    project.build()
    shutil.copytree(project.report, tmp_path / "old")
    project.write("rows.csv", rows(200, sites=("north", "north", "south", "west")))
    project.build()
    assert project.read("north/results.json")["changes"]["data"]["n"] == [60, 100]
    assert project.read("south/results.json")["changes"]["data"]["n"] == [60, 50]
    assert project.read("west/results.json")["changes"] is None
    assert "west:\n  Only the later run" in project.run("diff", "old", "reports/study").out


def test_a_comparison_with_nothing_is_refused_at_its_line(tmp_path):
    project = Project(tmp_path, "compare_with: last-year\n")
    for ran in (project.build(), project.run("check", "study.yaml")):
        assert ran.status == 2
        assert 'study.yaml, line 5: `compare_with`: there is no "last-year"' in ran.err
