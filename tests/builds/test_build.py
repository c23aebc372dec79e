import os
import sqlite3
from contextlib import closing

import pandas as pd
import pytest

import logitreport
from logitreport.analysis import study
from logitreport.builds import run as build
from logitreport.builds.inputs import DataFiles
from logitreport.errors import RequirementError
from tests.project import SPEC, Project, contents, rows

LOGO = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


def test_a_build_writes_its_files_and_prints_the_finding_and_the_paths(tmp_path):
    project = Project(tmp_path)
    ran = project.build()
    assert set(contents(project.report)) == {"report.html", "results.json", "manifest.json"}
    assert ran.out.startswith(project.read("manifest.json")["headline"])
    assert "chance of" in ran.out
    assert os.path.join("reports", "study", "report.html") in ran.out  # noqa: PTH118


def test_a_skipped_build_writes_nothing_and_still_prints_finding_and_cautions(tmp_path):
    project = Project(tmp_path, data=rows(16))
    first = project.build()
    written = project.report.stat().st_ino
    os.utime(tmp_path / "rows.csv", (0, 0))
    again = project.build()
    assert again.skipped
    assert project.report.stat().st_ino == written
    assert "Caution:" in again.out
    assert again.out.partition("Up to date")[0] == first.out.partition("Wrote")[0]
    assert not project.build("--force").skipped


def edit_in_secret(project):
    """The same size and the same time: only the content tells."""
    path = project.folder / "parts/one.csv"
    before = path.stat()
    path.write_text(path.read_text().replace(",A,", ",B,", 1))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


CHANGES = {
    "data": edit_in_secret,
    "new file": lambda project: project.write("parts/two.csv", rows(seed=2)),
    "spec": lambda project: project.write(
        "study.yaml", (project.folder / "study.yaml").read_text() + "# a comment\n"
    ),
    "template": lambda project: project.write("house/extra.css", "p { color: navy }"),
    "logo": lambda project: project.write("logo.svg", LOGO + "\n"),
    "compared": lambda project: project.build("--data", "rows.csv", "--force", spec="base.yaml"),
    "date": lambda project: project.environment.update(SOURCE_DATE_EPOCH="86400"),
    "deleted output": lambda project: (project.report / "report.html").unlink(),
    "edited output": lambda project: project.write("reports/study/report.html", "edited"),
    "damaged manifest": lambda project: project.write("reports/study/manifest.json", "[]"),
    "parameter": lambda project: ("--param", "who=people"),
    "format": lambda project: ("--format", "html,csv"),
    "other data": lambda project: ("--data", "rows.csv"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_to_anything_that_went_in_or_came_out_is_built_again(tmp_path, change):
    project = Project(tmp_path)
    project.write("parts/one.csv", rows(seed=3))
    project.write("house/extra.css", "")
    project.write("logo.svg", LOGO)
    base = SPEC.replace("rows.csv", "parts/*.csv")
    project.write("base.yaml", base)
    more = "template: house\nlogo: logo.svg\ncompare_with: reports/base\n"
    project.write("study.yaml", base + more + "params: {who: cats}\nsubject: ${who}\n")
    project.build(spec="base.yaml")
    assert [project.build().skipped for _ in "12"] == [False, True]
    options = CHANGES[change](project)
    options = options if type(options) is tuple else ()
    assert [project.build(*options).skipped for _ in "12"] == [False, True]


def test_other_software_is_built_again(tmp_path, monkeypatch):
    project = Project(tmp_path)
    project.build()
    upgraded = build.software() | {"numpy": "99"}
    monkeypatch.setattr(build, "software", lambda: upgraded)
    assert not project.build().skipped


def test_a_query_is_judged_by_its_result_and_its_parameters_are_values(tmp_path):
    project = Project(tmp_path, data=rows(sites=("O'Brien; --", "south")))
    query = "select * from visits where site = ${site}"
    source = f"\n  database: sqlite:///clinic.db\n  query: {query}"
    project.write("study.yaml", SPEC.replace("rows.csv", source) + "params: {site: south}\n")
    with closing(sqlite3.connect(tmp_path / "clinic.db", isolation_level=None)) as database:
        pd.read_csv(tmp_path / "rows.csv").to_sql("visits", database)
        site = ("--param", "site=O'Brien; --")
        assert not project.build(*site).skipped
        assert project.read()["n"] == 60
        database.execute("delete from visits where site = 'south'")
        assert project.build(*site).skipped
        database.execute("delete from visits where id = 'person-0'")
        assert not project.build(*site).skipped
    assert project.read()["n"] == 59
    assert project.run("verify", "reports/study").status == 0


def test_python_builds_from_a_dict_and_a_frame_and_skips_by_their_content(tmp_path):
    frame = pd.read_csv(Project(tmp_path).folder / "rows.csv")

    def built(formula, data):
        spec = {"formula": formula, "family": "binary"}
        return logitreport.build(spec, out=tmp_path / "out", formats=["html"], data=data)

    first = built("y ~ x", frame)
    assert [path.name for path in first.files] == ["report.html", "results.json"]
    assert built("y ~ x", frame.copy()).skipped
    assert not built("y ~ x", frame.head(100)).skipped
    assert built("y ~ arm", frame).folder != first.folder


def test_data_that_change_during_a_build_give_an_error_and_no_report(tmp_path, monkeypatch):
    project, analyze = Project(tmp_path), study.Study.analyze

    def analyze_while_saving(*arguments):
        project.write("rows.csv", rows(seed=2))
        return analyze(*arguments)

    monkeypatch.setattr(study.Study, "analyze", analyze_while_saving)
    ran = project.build()
    assert ran.status == 2
    assert "rows.csv changed during the build" in ran.err
    assert not project.report.exists()


def test_two_specs_with_one_stem_keep_their_own_folders_across_commands(tmp_path):
    project = Project(tmp_path)
    other = Project(tmp_path / "trial", data=rows(80))
    project.build()
    assert "is taken" in project.build(spec="trial/study.yaml").err
    assert project.read()["n"] == 120
    assert project.read("../study-trial/results.json")["n"] == 80
    assert project.build(spec=other.folder / "study.yaml").skipped
    assert project.build().skipped


def test_a_spec_that_has_moved_keeps_its_folder(tmp_path):
    project = Project(tmp_path)
    project.build()
    (tmp_path / "study.yaml").unlink()
    Project(tmp_path / "moved", data=rows(80))
    project.build(spec="moved/study.yaml")
    assert project.read()["n"] == 80


def test_no_output_holds_a_path_or_a_row(tmp_path):
    project = Project(tmp_path)
    more = f"params: {{file: {tmp_path}/rows.csv}}\ncluster: id\n"
    project.write("study.yaml", SPEC.replace("rows.csv", "${file}") + more)
    given = ("--format", "html,csv", "--param", f"file={tmp_path}/rows.csv")
    assert not project.build(*given, spec=tmp_path / "study.yaml").skipped
    assert project.build(*given).skipped
    for name, content in contents(project.report).items():
        assert tmp_path.name.encode() not in content, name
        assert b"person-" not in content, name


EVENTS = rows().count("\n1,")
GAPS = "".join(f"1,,A,north,gap-{row}\n" for row in range(40))


@pytest.mark.parametrize(
    ("met", "unmet", "words"),
    [
        ("min_rows: 120", "min_rows: 121", "120 observations were used, of the 121"),
        (f"min_events: {EVENTS}", f"min_events: {EVENTS + 1}", f'{EVENTS} have the outcome "1"'),
        ("max_dropped: 0.25", "max_dropped: 0.24", "40 of 160 observations (25%)"),
        ("no_warnings: [separation]", "no_warnings: [dropped-rows]", '"dropped-rows"'),
    ],
)
def test_a_failed_requirement_exits_4_and_leaves_the_last_good_report(tmp_path, met, unmet, words):
    project = Project(tmp_path, f"require: {{{met}}}\n", data=rows() + GAPS)
    assert project.build().status == 0
    good = contents(project.report)
    project.write("study.yaml", f"{SPEC}require: {{{unmet}}}\n")
    ran = project.build()
    assert ran.status == 4
    assert "study.yaml, line 5" in ran.err
    assert words in ran.err
    assert contents(project.report) == good
    with pytest.raises(RequirementError):
        logitreport.build(tmp_path / "study.yaml", out=tmp_path / "reports", formats="html")


def test_a_sas_catalogue_of_labels_counts_as_data(tmp_path):
    for name in ("trial.sas7bdat", "formats.sas7bcat"):
        (tmp_path / name).write_text(name)
    hashes = DataFiles(tmp_path / "trial.sas7bdat").hashes
    assert list(hashes) == ["formats.sas7bcat", "trial.sas7bdat"]


def test_the_individuals_may_shrink_only_so_far_since_the_last_build(tmp_path):
    project = Project(tmp_path, "require: {max_shrink: 0.25}\n")
    for count, status in ((120, 0), (90, 0), (67, 4), (200, 0)):
        project.write("rows.csv", rows(count))
        ran = project.build()
        assert ran.status == status
        assert project.read()["n"] == (90 if status else count)
        assert ("fell from 90 to 67 (25.6%)" in ran.err) == bool(status)


def meanwhile(monkeypatch, work):
    """Do the work in the middle of the next build."""
    analyze = study.Study.analyze

    def analyze_late(*arguments):
        monkeypatch.setattr(study.Study, "analyze", analyze)
        work()
        return analyze(*arguments)

    monkeypatch.setattr(study.Study, "analyze", analyze_late)


def test_a_slow_build_leaves_the_report_of_one_that_began_later(tmp_path, monkeypatch):
    project = Project(tmp_path)
    project.write("newer.csv", rows(80))
    meanwhile(monkeypatch, lambda: project.build("--data", "newer.csv"))
    assert "a build that began later" in project.build().out
    assert project.read()["n"] == 80


def test_a_build_is_compared_with_one_that_began_earlier_and_ended_meanwhile(tmp_path, monkeypatch):
    project = Project(tmp_path, "compare_with: previous\n")
    project.write("older.csv", rows(80))

    def end_an_earlier_build():
        project.build("--data", "older.csv")
        os.utime(project.report / "manifest.json", (0, 0))

    meanwhile(monkeypatch, end_an_earlier_build)
    assert not project.build().skipped
    assert project.read()["changes"]["data"]["n"] == [80, 120]


def test_a_build_says_when_it_replaces_the_report_for_other_parameters(tmp_path, caplog):
    project = Project(tmp_path, "params: {site: north}\nfilter: site == ${site}\n")
    project.build()
    project.build("--force")
    assert not caplog.text
    project.build("--param", "site=south")
    assert "held the report for site=north, which is now replaced" in caplog.text


@pytest.mark.parametrize(("more", "tips"), [("", 1), ("by: site", 1), ("subject: cats", 0)])
def test_a_spec_without_words_gets_one_tip(tmp_path, more, tips):
    project = Project(tmp_path, more)
    assert [project.build().out.count("Tip:") for _ in "12"] == [tips, 0]
