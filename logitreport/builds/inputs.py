"""Hashing all that a report is made from. With a spec's paths known, this needs no library."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from logitreport.builds.job import Job
from logitreport.data.locate import (
    base_folder,
    catalogues,
    data_files,
    expanded,
    template_files,
    unhidden_files,
)
from logitreport.errors import DataError, LogitReportError
from logitreport.privacy import shown_path
from logitreport.publish.manifest import RESULTS, Hashes, Inputs, Settings, file_sha256, sha256

if TYPE_CHECKING:
    from logitreport.spec import Spec

PREVIOUS = "previous"


def named_paths(job: Job, spec: Spec) -> dict[str, str]:
    """The files and folders that the spec names, as it writes them."""
    second = spec.validate and spec.validate.data
    named = {
        "data": spec.data.path if spec.data and job.data is None else None,
        "validation": second.path if second else None,
        "template": spec.template,
        "word_template": spec.word_template,
        "logo": spec.logo,
        "compare_with": None if compares_with_itself(job, spec) else spec.compare_with,
    }
    return {key: path for key, path in named.items() if path}


def compares_with_itself(job: Job, spec: Spec) -> bool:
    if spec.compare_with is None:
        return spec.history is not None
    own = job.folder.resolve()
    other = (spec.folder / expanded(spec.compare_with)).resolve()
    return spec.compare_with == PREVIOUS or other in (own, own / RESULTS)


def follows_last_build(job: Job, spec: Spec) -> bool:
    """Whether the report says anything of the one that it replaces."""
    return compares_with_itself(job, spec) or spec.history is not None


def resolved(job: Job, base: Path, named: Mapping[str, str]) -> dict[str, Path]:
    paths = {key: base / expanded(path) for key, path in named.items()}
    return paths | {"data": expanded(job.data)} if isinstance(job.data, Path) else paths


def members(key: str, path: Path | None) -> dict[str, Path]:
    """The files that a path stands for, by their names below it."""
    if path is None:
        return {}
    if key in ("data", "validation"):
        try:
            files = data_files(path)
        except LogitReportError:
            return {}  # reading the data will say what is wrong, with the spec's line
        files += catalogues(files)
    elif path.is_dir():
        files = template_files(path) if key == "template" else unhidden_files(path, RESULTS)
    else:
        files = [path] if path.is_file() else []
    return dict(sorted((file.relative_to(base_folder(path)).as_posix(), file) for file in files))


def hashes(files: Mapping[str, Path]) -> Hashes:
    try:
        return {name: file_sha256(path) for name, path in files.items()}
    except OSError as error:
        name = shown_path(error.filename or "A file")
        raise DataError(f"{name} cannot be read: {error.strerror}.") from None


def spec_hash(job: Job) -> Hashes:
    if isinstance(job.spec, Path):
        return hashes({job.spec.name: job.spec} if job.spec.is_file() else {})
    return {"dict": sha256(job.spec.model_dump_json(exclude_defaults=True))}


def all_but_data(job: Job, spec_hashes: Hashes, paths: Mapping[str, Path]) -> Inputs:
    """The data come apart and last, since they alone can take long to hash."""
    found: Inputs = {
        "spec": spec_hashes,
        "params": {name: sha256(value) for name, value in sorted(job.params.items())},
        "data": {},
        "templates": hashes(
            members("template", paths.get("template"))
            | members("word_template", paths.get("word_template"))
        ),
        "logo": hashes(members("logo", paths.get("logo"))),
        "compared": hashes(members("compare_with", paths.get("compare_with"))),
    }
    if "validation" in paths:
        found["validation"] = hashes(members("validation", paths["validation"]))
    return found


def settings(job: Job) -> Settings:
    return {
        "formats": list(job.formats),
        "engine": job.engine,
        "source_date_epoch": os.environ.get("SOURCE_DATE_EPOCH") or None,
    }


def _stamps(files: Iterable[Path]) -> list[tuple[int, ...]]:
    stats = (file.stat() for file in files if file.exists())
    return [(stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for stat in stats]


class DataFiles:
    """The data files as they were when the build began."""

    def __init__(self, path: Path | None) -> None:
        self.path, self.files = path, members("data", path)
        self.stamps = _stamps(self.files.values())
        self.hashes = hashes(self.files)

    def refuse_if_changed(self) -> None:
        # File times only spare a second reading of large files here: content still decides.
        now = members("data", self.path)
        if now == self.files and _stamps(now.values()) == self.stamps:
            return
        changed = sorted({name for name, _ in hashes(now).items() ^ self.hashes.items()})
        if changed:
            raise DataError(
                f"{changed[0]} changed during the build, so no report was written. "
                "Build again when the data are complete."
            )
