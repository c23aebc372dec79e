"""What is asked of one build, and what came of it."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypedDict, TypeVar

from logitreport.errors import NoPango, SpecError
from logitreport.publish.manifest import Group, Manifest

FORMATS = ("html", "pdf", "docx", "xlsx", "csv", "md")
DEFAULT_FORMATS = ("html", "pdf")
GROUPS = "Groups"  # the label of progress through `by`

T = TypeVar("T")
Watch = Callable[[str, float, float | None], None]  # label, done, total


class Job(NamedTuple):
    spec: Any  # a Path, a dict or a Spec
    folder: Path
    formats: tuple[str, ...] = ()
    data: Any = None  # a Path or a DataFrame, in place of the spec's
    params: Mapping[str, str] = {}
    force: bool = False
    engine: str = "auto"
    scheduler: str | None = None
    formats_given: bool = True
    listed_on: str | None = None  # in a batch, the relative URL of its index


class Built(NamedTuple):
    """A report on disk."""

    folder: Path
    files: list[Path]
    headline: str
    cautions: list[str]
    groups: list[Group]  # under `by`
    skipped: bool  # nothing had changed, so nothing was written
    overtaken: bool = False  # skipped because a build that began later had written the folder
    lacks_words: bool = False  # the spec has no words of its own for the report's sentences
    messages: Mapping[str, str] = {}  # why each group failed, in full; unknown if skipped

    @classmethod
    def of(cls, folder: Path, manifest: Manifest, skipped: bool) -> "Built":
        files = [folder / name for name in manifest["outputs"]]
        return cls(
            folder, files, manifest["headline"], manifest["cautions"], manifest["groups"], skipped
        )

    @property
    def exit_code(self) -> int:
        return gravest(group["exit_code"] for group in self.groups)


class Entry(TypedDict):
    """A spec's line in the summary.json of a batch."""

    spec: str | None
    folder: str
    link: str | None
    exit_code: int
    status: str
    error: str | None
    headline: str | None
    cautions: list[str]
    groups: list[Group]


def gravest(exit_codes: Iterable[int]) -> int:
    """A bug comes before bad input, that before a failed fit, and that before a failed gate."""
    return min(filter(None, exit_codes), default=0)


def html_if_no_pango(write: Callable[[tuple[str, ...]], T]) -> T:
    """For when no format was asked for: a missing library must not cost the whole report."""
    try:
        return write(DEFAULT_FORMATS)
    except NoPango as error:
        import logging

        logging.getLogger("logitreport").warning("No PDF was written. %s", error)
        return write(("html",))


def checked_formats(formats: str | Iterable[str]) -> tuple[str, ...]:
    typed = formats.split(",") if isinstance(formats, str) else formats
    asked = [str(name).strip().lower() for name in typed]
    for name in asked:
        if name not in FORMATS:
            from logitreport.names import suggestion

            raise SpecError(f'There is no format "{name}". {suggestion(name, FORMATS)}')
    return tuple(name for name in FORMATS if name in asked)
