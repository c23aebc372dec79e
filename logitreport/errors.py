"""Every error that a user can cause. Each class carries the exit status of the command."""

from collections.abc import Sequence


class LogitReportError(Exception):
    """The message names the place, the cause and the fix."""

    exit_code = 2


class SpecError(LogitReportError):
    """The spec, its formula or an argument is wrong."""


class DataError(LogitReportError):
    """The data cannot be read, or do not suit the spec."""


class OutputError(LogitReportError):
    """A report cannot be rendered or written."""


class NoPango(OutputError):
    """The system lacks the library that sets a PDF's text."""


class FitError(LogitReportError):
    """The model has no finite answer, or none was found."""

    exit_code = 3


class TooFewToShow(DataError):
    """Under `min_cell`, any report would give a small count away."""


class RequirementError(LogitReportError):
    """A `require` condition failed."""

    exit_code = 4


def raise_all(problems: Sequence[LogitReportError]) -> None:
    """Raise the problems, if there are any, as one error with a line for each."""
    if problems:
        raise type(problems[0])("\n".join(dict.fromkeys(str(problem) for problem in problems)))


def missing_extra(purpose: str, extra: str) -> LogitReportError:
    return SpecError(
        f"{purpose} needs the `{extra}` extra. In the logitreport folder, run: "
        f'pip install ".[{extra}]"'
    )
