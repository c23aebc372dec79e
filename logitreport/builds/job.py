"""What is asked of one build, and what came of it."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from logitreport.errors import SpecError
from logitreport.publish.manifest import Group, Manifest

FORMATS = ("html", "pdf", "docx", "csv")
GROUPS = "Groups"  # the label of progress through `by`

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


class Built(NamedTuple):
    """A report on disk."""

    folder: Path
    files: list[Path]
    headline: str
    cautions: list[str]
    groups: list[Group]  # under `by`
    skipped: bool  # nothing had changed, so nothing was written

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


def checked_formats(formats: str | Iterable[str]) -> tuple[str, ...]:
    typed = formats.split(",") if isinstance(formats, str) else formats
    asked = [str(name).strip().lower() for name in typed]
    for name in asked:
        if name not in FORMATS:
            from logitreport.names import suggestion

            raise SpecError(f'There is no format "{name}". {suggestion(name, FORMATS)}')
    return tuple(name for name in FORMATS if name in asked)
