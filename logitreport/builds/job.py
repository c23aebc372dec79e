"""What is asked of one build, and what came of it."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from logitreport.errors import NoPango, SpecError
from logitreport.publish.manifest import Group, Manifest

FORMATS = ("html", "pdf", "docx", "xlsx", "csv", "md")
DEFAULT_FORMATS = ("html", "pdf")
GROUPS = "Groups"  # the label of progress through `by`

T = TypeVar("T")
Watch = Callable[[str, float, float | None], None]  # label, done, total


class Job(NamedTuple):
    spec: Any  # a Path or a Spec
    folder: Path
    formats: tuple[str, ...] = ()  # none for the default ones
    data: Any = None  # a Path or a DataFrame, in place of the spec's
    params: Mapping[str, str] = {}
    force: bool = False
    engine: str = "auto"
    scheduler: str | None = None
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


def gravest(exit_codes: Iterable[int]) -> int:
    """A bug comes before bad input, that before a failed fit, and that before a failed gate."""
    return min(filter(None, exit_codes), default=0)


def in_formats(asked: tuple[str, ...], write: Callable[[tuple[str, ...]], T]) -> T:
    """If no format was asked for, a missing library must not cost the whole report."""
    if asked:
        return write(asked)
    try:
        return write(DEFAULT_FORMATS)
    except NoPango as error:
        import logging

        logging.getLogger("logitreport").warning("No PDF was written. %s", error)
        return write(("html",))


def checked_formats(formats: str | Iterable[str] | None) -> tuple[str, ...]:
    """Each text may hold several, with commas between them."""
    texts = [formats] if isinstance(formats, str) else formats or ()
    asked = [name.strip().lower() for text in texts for name in str(text).split(",")]
    for name in asked:
        if name not in FORMATS:
            from logitreport.names import suggestion

            raise SpecError(f'There is no format "{name}". {suggestion(name, FORMATS)}')
    return tuple(name for name in FORMATS if name in asked)
