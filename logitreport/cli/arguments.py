"""The commands, their options and their help."""

import argparse
from pathlib import Path
from typing import Any, NoReturn

from logitreport import __version__
from logitreport.sums import ENGINES

_Settings = dict[str, Any]  # of argparse's add_argument
_OVERVIEW = """\
examples:
  logitreport init trial.csv --out trial.yaml  write a spec to start from
  logitreport build trial.yaml                 write reports/trial/report.html and report.pdf
  logitreport build specs --out site           build every spec in a folder, with an index

exit status:
  0  built, perhaps with cautions         3  the model cannot be fitted
  1  a bug, or verify found a difference  4  a `require` condition failed
  2  a bad spec, data or arguments

`logitreport COMMAND --help` has the options of each command.
"""


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        layout = argparse.RawDescriptionHelpFormatter
        super().__init__(formatter_class=layout, allow_abbrev=False, **settings)

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Unknown options are refused by the command itself, which knows the nearest one."""
        options, unknown = super().parse_known_args(args, namespace)
        if unknown and unknown[0].startswith("-"):
            known = [name for action in self._actions for name in action.option_strings]
            self.error(_no_such("option", unknown[0].partition("=")[0], known))
        return options, unknown

    def _check_value(self, action: argparse.Action, value: str) -> None:
        if action.choices is not None and value not in action.choices:
            self.error(_no_such(action.dest, value, list(action.choices)))

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {message}\nSee `{self.prog} --help`.\n")


def _no_such(kind: str, typed: str, known: list[str]) -> str:
    from logitreport.names import suggestion

    return f'There is no {kind} "{typed}". {suggestion(typed, known)}'


def _parameter(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not name.strip():
        raise argparse.ArgumentTypeError(f'"{text}" should be NAME=VALUE, such as region=North')
    return name.strip(), value


def _jobs(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 1024:
        raise argparse.ArgumentTypeError(f'"{text}" should be a whole number from 1 to 1024')
    return int(text)


_OPTIONS: dict[str, _Settings] = {
    "--format": {
        "action": "append",
        "metavar": "LIST",
        "help": "any of html,pdf,docx,xlsx,csv,md (default: html,pdf)",
    },
    "--data": {"type": Path, "metavar": "FILE", "help": "use this in place of the spec's data"},
    "--param": {
        "action": "append",
        "default": [],
        "type": _parameter,
        "metavar": "NAME=VALUE",
        "help": "set one of the spec's params; may be repeated",
    },
    "--jobs": {"type": _jobs, "metavar": "N", "help": "processes to use (default: all cores)"},
    "--force": {"action": "store_true", "help": "write even what would be skipped or kept"},
    "--keep": {
        "action": "append",
        "metavar": "COLUMNS",
        "help": "copy only these, such as id,name",
    },
    "--engine": {
        "choices": ENGINES,
        "default": "auto",
        "help": "where the rows are held (default: auto, which chooses memory or stream by size)",
    },
    "--scheduler": {"metavar": "ADDRESS", "help": "a Dask scheduler, such as tcp://host:8786"},
    "--response": {"metavar": "COLUMN", "help": "the column to explain"},
    "--spec": {"type": Path, "metavar": "FILE", "help": "where the spec is, if it has moved"},
    "--sheet": {"metavar": "NAME", "help": "the sheet of a workbook"},
    "--encoding": {"metavar": "NAME", "help": "of a text file that is not UTF-8"},
    "--separator": {"metavar": "SIGN", "help": "between the cells of a text file"},
    "--decimal": {"choices": (".", ","), "metavar": "SIGN", "help": "a point or a comma"},
    "--missing": {"action": "append", "metavar": "TEXT", "help": "a mark for a missing cell"},
    "--reports": {
        "type": Path,
        "default": "reports",
        "metavar": "DIR",
        "help": 'the --out of earlier builds, for "What changed" (default: reports)',
    },
    "--unseen": {
        "choices": ("error", "blank"),
        "default": "error",
        "help": "for a level that the model has not seen: stop (the default), or give no answer",
    },
    "--tenths": {
        "action": "store_true",
        "help": "add each row's tenth among these rows, from 1 for the highest chances to 10",
    },
    "--header": {"metavar": "LINE", "help": "the line that holds the names, or none"},
    "--first-row": {"metavar": "LINE", "help": "the first line of data"},
    "--last-row": {"metavar": "LINE", "help": "the last line of data"},
    "--with-data": {"action": "store_true", "help": "put the data in the archive too"},
}
_SPECS = {"nargs": "+", "type": Path, "metavar": "SPEC", "help": "a YAML file, or a folder of them"}
_RESULTS = {"type": Path, "metavar": "RESULTS.json", "help": "saved results, or their folder"}
READING = (
    "sheet",
    "encoding",
    "separator",
    "decimal",
    "missing",
    "header",
    "first_row",
    "last_row",
)
_READING_OPTIONS = [f"--{key.replace('_', '-')}" for key in READING]
_INPUT = ("--data", "--param", "--engine", "--scheduler")


def parser() -> argparse.ArgumentParser:
    top = _Parser(
        prog="logitreport",
        description="Logistic regression, from a short YAML spec to a plain-language report.",
        epilog=_OVERVIEW,
    )
    top.add_argument("--version", action="version", version=f"logitreport {__version__}")
    commands = top.add_subparsers(
        title="commands", dest="command", metavar="COMMAND", required=True
    )

    def command(name: str, job: str, examples: list[str], *shared: str, **own: _Settings) -> None:
        """`own` holds the command's positional arguments, and its --out."""
        shown = "".join(f"\n  logitreport {name} {example}" for example in examples)
        description = f"{job[0].upper()}{job[1:]}."
        added = commands.add_parser(
            name, help=job, description=description, epilog=f"examples:{shown}"
        )
        for key, settings in own.items():
            added.add_argument("--out" if key == "out" else key, **settings)
        for option in shared:
            added.add_argument(option, **_OPTIONS[option])

    def path(metavar: str, help: str, **more: object) -> _Settings:
        return {"type": Path, "metavar": metavar, "help": help, **more}

    command(
        "build",
        "fit each spec and write its report",
        [
            "trial.yaml",
            "trial.yaml --format html,docx --data january.csv",
            "specs --out site --param region=North --jobs 4",
        ],
        *("--format", *_INPUT, "--jobs", "--force"),
        specs=_SPECS,
        out=path("DIR", "gets a folder for each spec (default: reports)", default="reports"),
    )
    command(
        "init",
        "write a commented spec for a data file",
        ["trial.csv --response Cured --out trial.yaml"],
        *("--response", *_READING_OPTIONS),
        data=path("DATA", "a CSV, Excel, Parquet, SPSS, Stata or SAS file"),
        out=path("FILE", "the spec to write (default: standard output)"),
    )
    command("check", "find every problem, without fitting", ["specs"], *_INPUT, specs=_SPECS)
    command("schema", "print the spec's JSON Schema, for editors", ["> logitreport.schema.json"])
    command(
        "render",
        "write a report again from saved results, without the data",
        ["reports/trial/results.json --format docx"],
        "--format",
        results=_RESULTS,
        out=path("DIR", "gets the files themselves (default: the folder of the results)"),
    )
    command(
        "predict",
        "add each outcome's probability to new rows",
        [
            "reports/trial new.csv --out scored.csv",
            "reports/trial new.csv --keep id --out ids.xlsx",
        ],
        *("--keep", "--unseen", "--tenths", "--force", *_READING_OPTIONS),
        results=_RESULTS,
        data=path("DATA", "the new rows"),
        out=path("FILE", "a .csv, .xlsx or .parquet file (default: CSV to standard output)"),
    )
    command(
        "verify",
        "fit again, and say whether the numbers and files still match",
        ["reports/trial", "archive/trial --spec trial.yaml --data trial.csv"],
        *("--spec", "--data", "--param"),
        folder=path("FOLDER", "a report's folder, or a bundle"),
    )
    command(
        "diff",
        "say in plain words what changed between two reports",
        ["last-month/trial reports/trial"],
        old=path("OLD", "the earlier report's folder, or its results.json"),
        new=path("NEW", "the later one"),
    )
    command(
        "bundle",
        "pack a report, and all that rebuilds it, for a colleague",
        ["trial.yaml --out trial.zip --with-data"],
        *("--with-data", "--reports", "--format", *_INPUT),
        spec=path("SPEC", "a YAML file"),
        out=path("FILE.zip", "the archive to write", required=True),
    )
    return top
