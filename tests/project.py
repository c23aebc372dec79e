"""An analyst's folder with made-up data, and the command run in it."""

import contextlib
import io
import json
import math
import os
import random
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from logitreport import cli

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "logitreport"]
SPEC = "data: rows.csv\nformula: y ~ x + arm\nfamily: binary\nintervals: wald\n"
HTML = ("--format", "html")


def rows(count=120, slope=1.2, sites=("north", "south"), seed=1):
    chance = random.Random(seed)
    lines = ["y,x,arm,site,id"]
    for row in range(count):
        x, arm = round(chance.gauss(0, 1), 2), chance.choice("AB")
        y = int(chance.random() < 1 / (1 + math.exp(-slope * x - 0.3 * (arm == "B"))))
        lines.append(f"{y},{x},{arm},{sites[row % len(sites)]},person-{row}")
    return "\n".join(lines) + "\n"


def contents(folder):
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def skipped(self):
        assert self.status == 0, self.err
        return "Up to date" in self.out


class Project:
    def __init__(self, folder, more="", data=None):
        self.folder, self.report = folder, folder / "reports" / "study"
        self.environment = {"XDG_STATE_HOME": str(folder / ".state"), "LOGITREPORT_DEBUG": ""}
        self.write("rows.csv", data or rows())
        self.write("study.yaml", SPEC + more)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def read(self, name="results.json"):
        text = (self.report / name).read_text(encoding="utf-8")
        return json.loads(text) if name.endswith(".json") else text

    def run(self, *arguments):
        """In this process, which is a hundred times quicker than in a new one."""
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in "12")
        with (
            contextlib.chdir(self.folder),
            contextlib.redirect_stdout(out),
            contextlib.redirect_stderr(err),
            mock.patch.dict(os.environ, self.environment),
        ):
            try:
                status = cli.run(list(map(str, arguments)))
            except SystemExit as stop:
                status = stop.code
        return Ran(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())

    def build(self, *options, spec="study.yaml"):
        return self.run("build", spec, "--jobs", "1", *options, *HTML * ("--format" not in options))

    def start(self, *arguments, env=None, command=COMMAND, **settings):
        streams = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        }
        return subprocess.Popen(
            [*command, *map(str, arguments)],
            env=os.environ | self.environment | (env or {}),
            encoding="utf-8",
            **{"cwd": self.folder} | streams | settings,
        )


def finish(process):
    out, err = process.communicate(timeout=300)
    return Ran(process.returncode, out, err)
