import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.project import ROOT

RECIPES = ROOT / "examples" / "recipes"
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def needs(program):
    return pytest.mark.skipif(not shutil.which(program, path=PATH), reason=f"needs {program}")


def output(*command, **settings):
    ran = subprocess.run(command, capture_output=True, text=True, check=False, **settings)
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout


@needs("sh")
@needs("logitreport")
def test_the_crontab_line_builds_in_silence(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "project/examples")
    (tmp_path / "project/.venv").symlink_to(Path(shutil.which("logitreport", path=PATH)).parents[1])
    line = (RECIPES / "crontab").read_text().splitlines()[-1].split(maxsplit=5)[-1]
    crons = {"HOME": str(tmp_path), "PATH": "/usr/bin:/bin"}
    assert output("/bin/sh", "-c", line, env=crons, cwd="/") == ""
    assert (tmp_path / "reports/nightly/middle/report.pdf").is_file()


@needs("make")
@needs("logitreport")
def test_make_builds_and_verifies(tmp_path):
    settings = os.environ | {"PATH": PATH, "XDG_STATE_HOME": str(tmp_path)}
    targets = ("reports", "verify", f"OUT={tmp_path}", "FORMAT=html")
    assert "Verified." in output("make", "-C", RECIPES, *targets, env=settings)


def test_the_python_step_prints_its_finding(tmp_path):
    assert "chance of" in output(sys.executable, RECIPES / "pipeline.py", tmp_path)
    assert list(tmp_path.glob("*/report.html"))


@needs("actionlint")
def test_the_workflows_pass_actionlint():
    own = RECIPES.parents[1] / ".github/workflows/tests.yml"
    assert output("actionlint", RECIPES / "github/reports.yml", own) == ""
