import json
import multiprocessing
import os
import signal
import sys

import pytest

from logitreport.analysis import study
from logitreport.builds import workers
from tests.project import HTML, SPEC, Project, contents, rows


def summary(project, name="summary.json"):
    return json.loads((project.folder / "reports" / name).read_text(encoding="utf-8"))


def with_specs(folder, **specs):
    project = Project(folder)
    project.write("specs/rows.csv", rows())
    for name, text in specs.items():
        project.write(f"specs/{name}.yaml", text)
    return project


def test_one_failure_stops_no_other_spec_and_every_outcome_is_listed(tmp_path):
    project = with_specs(
        tmp_path,
        a=SPEC.replace("arm", "`<i>arms`"),
        b=SPEC,
        c=SPEC + "require: {min_rows: 500}\n",
        d=SPEC + "by: site\n",
    )
    ran = project.run("build", tmp_path / "specs", *HTML, "--jobs", "2")
    assert ran.status == 2
    listed = [(one["spec"], one["status"], one["exit_code"]) for one in summary(project)["reports"]]
    assert listed == [
        ("a.yaml", "failed", 2),
        ("b.yaml", "built", 0),
        ("c.yaml", "failed", 4),
        ("d.yaml", "built", 0),
    ]
    everything = contents(tmp_path / "reports")
    index = everything["index.html"].decode()
    assert 'href="b/report.html"' in index
    assert 'href="d/index.html"' in index
    assert "a.yaml, line 2" in index
    assert not any(tmp_path.name.encode() in content for content in everything.values())
    assert "2 unchanged" in project.run("build", "specs", *HTML).out.replace(", 2 failed", "")


@pytest.mark.skipif(sys.platform != "linux", reason="the worker must inherit the patch")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_worker_that_dies_fails_only_its_spec(tmp_path, monkeypatch, jobs):
    project = with_specs(tmp_path, a=SPEC, b=SPEC + "title: Fatal\n", c=SPEC, d=SPEC)
    analyze = study.Study.analyze

    def analyze_or_die(study, group):
        if study.spec.title == "Fatal":
            os.kill(os.getpid(), signal.SIGKILL)
        return analyze(study, group)

    monkeypatch.setattr(study.Study, "analyze", analyze_or_die)
    ran = project.run("build", "specs", *HTML, "--jobs", jobs)
    assert ran.status == 1
    assert "died" in ran.err
    assert [one["exit_code"] for one in summary(project)["reports"]] == [0, 1, 0, 0]


def test_specs_with_one_stem_get_a_folder_each_whatever_their_order(tmp_path):
    project = Project(tmp_path)
    Project(tmp_path / "trial", data=rows(80))
    project.run("build", "study.yaml", "trial", "./study.yaml", *HTML)
    assert [one["folder"] for one in summary(project)["reports"]] == ["study", "study-trial"]
    assert "2 unchanged" in project.run("build", "trial", "study.yaml", *HTML).out
    assert project.read()["n"] == 120


def test_someone_elses_index_is_left_alone(tmp_path):
    project = with_specs(tmp_path, a=SPEC)
    theirs = project.write("reports/index.html", "<h1>Our department</h1>")
    assert "logitreport-index.html" in project.run("build", "specs", *HTML).out
    assert theirs.read_text() == "<h1>Our department</h1>"


def test_a_parameter_goes_to_the_specs_that_declare_it_and_a_slip_is_refused(tmp_path):
    project = with_specs(tmp_path, a=SPEC, b=SPEC + "params: {least: -9}\nfilter: x > ${least}\n")
    project.report = tmp_path / "reports"
    assert project.run("build", "specs", *HTML, "--param", "least=-1").status == 0
    assert project.read("b/results.json")["n"] < project.read("a/results.json")["n"]
    ran = project.run("build", "specs", *HTML, "--param", "laest=-1")
    assert ran.status == 2
    assert 'Did you mean "least"?' in ran.err
    assert "may be out of date" in project.read("index.html")


def test_workers_can_be_spawned_as_on_macos_and_windows(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "_CONTEXT", multiprocessing.get_context("spawn"))
    project = with_specs(tmp_path, a=SPEC)
    assert "1 built" in project.run("build", "specs", *HTML).out
    assert not project.run("build", "study.yaml", *HTML, "--jobs", "2").skipped


@pytest.mark.parametrize(("lifetime", "processes"), [(0, 3), (1000, 1)])
def test_a_worker_is_replaced_after_its_lifetime_so_that_leaks_cannot_add_up(lifetime, processes):
    with workers.Workers(lifetime=lifetime) as pool:
        pool.start(1)
        assert len(set(pool.answers([("", os.getpid)] * 3))) == processes


@pytest.mark.parametrize(
    ("data", "more", "place"),
    [
        (rows() + "1,Jane Doe,A,north,j\n", "", 'rows.csv, line 122: column "x"'),
        ("yes,Jane Doe,left,north,j\n" + rows().partition("\n")[2], "", ""),
        (rows() + "1,1,Jane Doe,north,j\n", "variables: {arm: {reference: C}}", "a.yaml, line 5"),
        (rows() + "Jane Doe,1,A,north,j\n", "by: site", ""),
    ],
    ids=["a bad cell", "a lost header", "a list of levels", "in a group"],
)
def test_a_failure_shows_cells_on_the_terminal_and_only_its_place_on_shared_pages(
    tmp_path, data, more, place
):
    project = with_specs(tmp_path, a=SPEC + more)
    project.write("specs/rows.csv", data)
    assert "Jane Doe" in project.run("build", "specs", *HTML).err
    assert place in (summary(project)["reports"][0]["error"] or "")
    for name, content in contents(tmp_path / "reports").items():
        assert b"Jane" not in content, name


def test_a_spec_built_on_its_own_brings_the_index_up_to_date(tmp_path):
    project = with_specs(tmp_path, a=SPEC, b=SPEC)
    project.run("build", "specs", *HTML)
    before = summary(project)["reports"]
    project.write("specs/a.yaml", SPEC + "event: winning a prize\n")
    project.build(spec="specs/a.yaml")
    first, second = summary(project)["reports"]
    assert "winning a prize" in first["headline"]
    assert "winning a prize" in (tmp_path / "reports/index.html").read_text()
    assert second == before[1]
    project.write("specs/a.yaml", SPEC + "require: {min_rows: 500}\n")
    project.build(spec="specs/a.yaml")
    assert summary(project)["exit_code"] == 4
