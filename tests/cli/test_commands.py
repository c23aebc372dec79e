import io
import json
import sys

import pytest

import logitreport
from logitreport.analysis import study
from logitreport.cli import commands, console
from tests.project import SPEC, Project


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.mark.parametrize("command", commands.COMMANDS)
def test_each_commands_help_has_an_example(project, command):
    ran = project.run(command, "--help")
    assert ran.status == 0
    assert f"examples:\n  logitreport {command} " in ran.out


def test_the_version_is_printed(project):
    assert project.run("--version").out == f"logitreport {logitreport.__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("biuld study.yaml", 'Did you mean "build"?'),
        ("build study.yaml --forc", 'Did you mean "--force"?'),
        ("build study.yaml --format html,pfd", 'Did you mean "pdf"?'),
        ("build study.yaml --engine steam", 'Did you mean "stream"?'),
        ("build study.yaml --jobs 0", "a whole number"),
        ("build study.yaml --param region", "NAME=VALUE"),
        ("build study.yaml --param a=1 --param a=2", "given 2 times"),
        ("build study.yaml --param a=1 --jobs 1", 'no parameter "a"'),
        ("build absent.yaml --jobs 1", "absent.yaml"),
        ("build study.yaml --data absent.csv --jobs 1", "absent.csv"),
        ("build study.yaml --out rows.csv --format html --jobs 1", "cannot be written"),
        ("verify .", "Give the folder of a report"),
        ("render study.yaml", "not JSON"),
        ("diff . .", "results.json"),
        ("predict absent.json rows.csv", "absent.json"),
        ("bundle . --out all.zip", "one spec"),
        ("init absent.csv", "absent.csv"),
    ],
)
def test_a_slip_exits_2_with_its_cause(project, arguments, words):
    ran = project.run(*arguments.split())
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err


def test_a_model_without_an_answer_exits_3(tmp_path):
    data = "y,x,arm\n" + "".join(f"{int(x > 5)},{x},{'AB'[x % 2]}\n" for x in range(12))
    project = Project(tmp_path, "method: ml\n", data)
    assert project.build().status == 3
    assert not (tmp_path / "reports").exists()


def test_a_bug_exits_1_without_a_traceback(project, monkeypatch):
    monkeypatch.setattr(study.Study, "analyze", lambda *_: 1 / 0)
    ran = project.build()
    assert ran.status == 1
    assert "bug in logitreport: ZeroDivisionError" in ran.err
    assert "Traceback" not in ran.err


def test_the_spec_that_init_prints_builds(project):
    project.write("study.yaml", project.run("init", "rows.csv", "--response", "y").out)
    assert project.build().status == 0


def test_the_schema_is_json(project):
    assert "formula" in json.loads(project.run("schema").out)["properties"]


def test_check_lists_the_problems_of_every_spec_and_writes_nothing(project):
    project.write("a.yaml", SPEC + "confidance: 0.9\nmethod: best\n")
    project.write("b.yaml", SPEC.replace("x + arm", "xx + arms"))
    ran = project.run("check", ".")
    assert ran.status == 2
    for words in ("a.yaml, line 5", "a.yaml, line 6", '"xx"', '"arms"'):
        assert words in ran.err
    assert "study.yaml: no problems found." in ran.out
    assert not (project.folder / "reports").exists()


def test_check_goes_on_to_the_data_after_a_slip_in_the_spec(project):
    project.write("study.yaml", SPEC.replace("x + arm", "xx + arm") + "confidance: 0.9\n")
    ran = project.run("check", "study.yaml")
    assert "line 5: `confidance`" in ran.err
    assert "line 2: `formula`" in ran.err


@pytest.mark.parametrize("command", [("init",), ("build", "study.yaml", "--data")])
def test_a_url_given_as_a_file_is_not_repeated(project, command):
    ran = project.run(*command, "postgresql://me:hunter2@host/db")
    assert "not a URL" in ran.err
    assert "hunter2" not in ran.err


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("screen", [Terminal, io.StringIO])
def test_colour_and_the_time_left_are_for_a_terminal_only(monkeypatch, screen):
    monkeypatch.setattr(sys, "stderr", screen())
    monkeypatch.setattr(console, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(console, "_REDRAW_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    with console.Progress("Specs") as progress:
        for done in range(3):
            progress.watch("Fitting", done, 10)
    console.error("a level \x1b]0;title")
    shown = sys.stderr.getvalue()
    assert "\x1b]" not in shown
    signs = ("Fitting", "20%", "00:0", "left", "\x1b[1;31merror:")
    assert [sign in shown for sign in signs] == [screen is Terminal] * len(signs)


def test_init_writes_a_spec_that_builds_from_another_folder_and_replaces_nothing(project):
    init = ("init", "rows.csv", "--response", "y", "--out")
    assert project.run(*init, "specs/first.yaml").status == 0
    assert project.build(spec="specs/first.yaml").status == 0
    assert project.run(*init, "study.yaml").status == 2
    assert (project.folder / "study.yaml").read_text() == SPEC
