"""What only a real process can show."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from logitreport.publish import manifest
from tests.project import HTML, SPEC, Project, contents, finish, rows

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses signals and resource limits")

BUILD = ("build", "study.yaml", *HTML)
HEAVY = {"numpy", "pandas", "pydantic", "jinja2", "rich", "yaml", "pyarrow", "filelock"}


def assert_whole(project):
    stored = manifest.load(project.report)
    assert manifest.damage(project.report, stored) == {}
    assert set(contents(project.report)) == {*stored["outputs"], "manifest.json"}


def wait_until(condition, process):
    while not condition():
        assert process.poll() is None, finish(process)
        time.sleep(0.002)


def test_the_bytes_are_the_same_at_a_desk_and_under_cron(tmp_path):
    everything = ("--format", "html,pdf,docx,csv")
    more, data = "title: Größer ≥ kleiner?\n", rows(9000)
    desk, cron = (Project(tmp_path / name, more, data) for name in ("desk", "deep/er/cron"))
    settings = {"TZ": "Pacific/Kiritimati", "PYTHONHASHSEED": "1", "OPENBLAS_NUM_THREADS": "4"}
    at_desk = desk.start("build", "study.yaml", *everything, env=settings | {"LC_ALL": "C.UTF-8"})
    bare = {"LC_ALL": "C", "PYTHONUTF8": "0", "TZ": "America/Adak", "PYTHONHASHSEED": "2"}
    no_home = dict.fromkeys(("HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"), f"{os.devnull}/home")
    one_core = (
        ["taskset", "-c", str(min(os.sched_getaffinity(0)))] if shutil.which("taskset") else []
    )
    by_cron = cron.start(
        *("build", cron.folder / "study.yaml", "--out", cron.report.parent, *everything),
        env=bare | no_home,
        cwd="/",
        command=[*one_core, sys.executable, "-m", "logitreport"],
    )
    for ran in map(finish, (at_desk, by_cron)):
        assert (ran.status, ran.err) == (0, "")
        assert "\x1b" not in ran.out
    assert {"report.pdf", "report.docx"} < set(contents(desk.report))
    assert contents(desk.report) == contents(cron.report)


@pytest.mark.parametrize("arguments", [["--help"], ["--version"], BUILD, ["build", ".", *HTML]])
def test_help_and_an_unchanged_rebuild_import_nothing_heavy(tmp_path, arguments):
    project = Project(tmp_path)
    project.write("absolute.yaml", SPEC.replace("rows.csv", str(tmp_path / "rows.csv")))
    project.run("build", ".", *HTML)
    ran = finish(project.start(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}))
    imported = {line.rpartition("|")[2].strip() for line in ran.err.splitlines()}
    assert ran.status == 0
    assert "logitreport.cli" in imported
    assert not imported & HEAVY


def test_builds_at_once_leave_one_whole_report(tmp_path):
    project = Project(tmp_path)
    sizes = (60, 70, 80)
    files = [project.write(f"{size}.csv", rows(size)) for size in sizes]
    builds = [project.start(*BUILD, "--data", file) for file in files]
    assert [finish(build).status for build in builds] == [0, 0, 0]
    assert_whole(project)
    assert project.read()["n"] in sizes
    assert project.run("verify", project.report).status == 0


def test_a_full_disk_leaves_the_last_good_report(tmp_path):
    import resource

    project = Project(tmp_path)
    project.build()
    good = contents(project.report)
    project.write("rows.csv", rows(80))

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    ran = finish(project.start(*BUILD, preexec_fn=fill_the_disk))
    assert ran.status == 2
    assert "cannot be written: File too large" in ran.err
    assert contents(project.report) == good
    assert list(contents(tmp_path / "reports/.logitreport")) == ["study.lock"]


def in_mid_build(tmp_path, *arguments):
    """A streaming build of many groups, caught with its first group drafted."""
    project = Project(tmp_path, "by: site\n", rows(120))
    project.write("second.yaml", SPEC)
    project.build()
    project.write("rows.csv", rows(8000, sites=[f"s{number}" for number in range(200)]))
    (tmp_path / "scratch").mkdir()
    process = project.start(
        *BUILD[:2],
        *(*arguments, *HTML, "--engine", "stream", "--jobs", "2"),
        env={"TMPDIR": str(tmp_path / "scratch")},
        start_new_session=True,
        # Tests that run in a shell's background would hand down a deaf ear for Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: list(tmp_path.glob("reports/.logitreport/study.new/*")), process)
    return project, process


@pytest.mark.parametrize(
    ("number", "send", "more"),
    [(signal.SIGINT, "killpg", []), (signal.SIGTERM, "kill", ["second.yaml"])],
    ids=["Ctrl-C", "SIGTERM in a batch"],
)
def test_a_stopped_build_leaves_no_worker_and_no_temporary_file(tmp_path, number, send, more):
    project, process = in_mid_build(tmp_path, *more)
    getattr(os, send)(process.pid, number)
    ran = finish(process)
    assert ran.status == 128 + number
    assert "Traceback" not in ran.err
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
    assert not list((tmp_path / "scratch").iterdir())
    assert not list(tmp_path.glob("reports/.logitreport/study.new"))
    assert len(project.read("summary.json")["groups"]) == 2
    assert_whole(project)


def test_after_a_kill_the_workers_end_and_the_next_build_works(tmp_path):
    project, process = in_mid_build(tmp_path)
    process.kill()
    finish(process)  # the pipes close only when every worker has gone
    assert not list((tmp_path / "scratch").iterdir())
    assert_whole(project)
    project.write("rows.csv", rows(100))
    assert not project.build().skipped
    assert_whole(project)
    assert not list(tmp_path.glob("reports/.logitreport/study.new"))


def test_a_reader_that_has_seen_enough_causes_no_error(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    process = Project(tmp_path).start("schema", stdout=writing)
    os.close(writing)
    assert finish(process).err == ""


def test_a_spec_from_a_pipe_is_never_taken_for_the_last_one(tmp_path):
    project = Project(tmp_path)
    for formula, coefficients in (("y ~ x", 2), ("y ~ x + arm", 3)):
        process = project.start(
            "build", "/dev/stdin", *HTML, "--data", "rows.csv", stdin=subprocess.PIPE
        )
        process.communicate(f"formula: {formula}\nfamily: binary\n")
        results = json.loads((tmp_path / "reports/stdin/results.json").read_bytes())
        assert len(results["coefficients"]) == coefficients


WITHOUT_PANGO = """\
import cffi
def absent(*_):
    raise OSError("cannot load library")
cffi.FFI.dlopen = absent
from logitreport.cli import main
main()
"""


def test_without_pango_the_html_is_written_unless_a_pdf_was_asked_for(tmp_path):
    project = Project(tmp_path)

    def run(*arguments):
        return finish(project.start(*arguments, command=[sys.executable, "-c", WITHOUT_PANGO]))

    first, again = run("build", "study.yaml"), run("build", "study.yaml")
    assert (first.skipped, again.skipped) == (False, True)
    assert set(contents(project.report)) == {"report.html", "results.json", "manifest.json"}
    for words in ("No PDF was written", "brew install pango", "WEASYPRINT_DLL_DIRECTORIES"):
        assert first.err.count(words) == 1
    assert run("render", "reports/study", "--out", "again").status == 0
    assert run("build", "study.yaml", "--format", "html,pdf").status == 2


def test_dask_needs_no_main_guard(tmp_path):
    pytest.importorskip("distributed")
    project = Project(tmp_path)
    project.write(
        "fit.py", "from logitreport import fit\nprint(fit('study.yaml', engine='dask').n)"
    )
    assert finish(project.start("fit.py", command=[sys.executable])) == (0, "120\n", "")
