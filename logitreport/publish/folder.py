"""Replacing a report folder whole, while keeping every file in it that is not ours.

The new report is drafted in `.logitreport/` beside the folder, under a lock. Other people's files
are linked into the draft, and the two folders then change places.
"""

import logging
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from logitreport.errors import OutputError
from logitreport.publish import disk, manifest
from logitreport.publish.manifest import MANIFEST, RESULTS, Hashes, Manifest

_OUR_RESULTS = b'{\n  "format_version"'
_QUIET_SECONDS, _MOST_SECONDS = 2, 1800  # of waiting for another build
_log = logging.getLogger("logitreport")


class Draft:
    """The next content of a report folder."""

    def __init__(self, folder: Path, path: Path) -> None:
        self.folder, self.path = folder, path
        self.before = manifest.find(folder)
        self.ours = manifest.written(folder, self.before) if self.before else {}
        self.outputs: Hashes = {}

    def write(self, files: Mapping[str, bytes], under: str = "") -> None:
        with disk.writing_to(self.folder):
            for name, content in files.items():
                inside = f"{under}/{name}" if under else name
                with disk.new_file(self.path / inside) as file:
                    file.write(content)
                self.outputs[inside] = manifest.sha256(content)

    def keep(self, subfolder: str) -> bool:
        """Carry over a group's last report, if it has one that is whole."""
        kept = {name: hash for name, hash in self.ours.items() if name.startswith(f"{subfolder}/")}
        if not kept or not all(_has_hash(self.folder / name, kept[name]) for name in kept):
            return False
        self.write({name: (self.folder / name).read_bytes() for name in kept})
        return True


def _has_hash(path: Path, digest: str | None) -> bool:
    return digest is not None and path.is_file() and manifest.file_sha256(path) == digest


def _leaves(folder: Path) -> Iterator[Path]:
    """Files, links and empty folders."""
    for path in list(folder.iterdir()):
        if path.is_dir() and not path.is_symlink() and any(path.iterdir()):
            yield from _leaves(path)
        else:
            yield path


def _link(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_symlink():
        target.symlink_to(source.readlink())
    elif source.is_dir():
        target.mkdir(exist_ok=True)
    else:
        try:
            target.hardlink_to(source)
        except OSError:  # some file systems have no hard links
            shutil.copy2(source, target)


def _not_ours(path: Path) -> OutputError:
    return OutputError(
        f"{path} is in the way, and logitreport did not write it. Move it, or give another --out."
    )


def _set_aside(path: Path, into: Path) -> None:
    name = f"{path.stem}.edited-{manifest.file_sha256(path)[:8]}{path.suffix}"
    if not path.with_name(name).exists():
        _link(path, into / name)
    _log.warning("%s was not as it was built, so a copy is kept as %s.", path.name, name)


def _lost_its_manifest(folder: Path) -> bool:
    results = folder / RESULTS
    return results.is_file() and results.read_bytes().startswith(_OUR_RESULTS)


def _carry_over(draft: Draft) -> set[Path]:
    """Link into the draft all that is not ours to remove. Gives every path that was seen."""
    unlisted_are_ours = draft.before is None and _lost_its_manifest(draft.folder)
    seen = set()
    for path in _leaves(draft.folder):
        inside = path.relative_to(draft.folder)
        name, target = inside.as_posix(), draft.path / inside
        seen.add(inside)
        if name in draft.outputs and path.is_file():
            disk.copy_access(path, target)
        if name == MANIFEST and (draft.before or unlisted_are_ours):
            continue
        if _has_hash(path, draft.ours.get(name)) or _has_hash(path, draft.outputs.get(name)):
            continue
        in_the_way = target.exists() and not (target.is_dir() and path.is_dir())
        if path.is_file() and (name in draft.ours or (in_the_way and unlisted_are_ours)):
            _set_aside(path, target.parent)
        elif in_the_way:
            raise _not_ours(path)
        else:
            _link(path, target)
    for inside in {parent for path in seen for parent in path.parents}:
        if (draft.path / inside).is_dir():
            disk.copy_access(draft.folder / inside, draft.path / inside)
    return seen


def _commit(draft: Draft, folder: Path, retired: Path) -> None:
    if not folder.exists():
        draft.path.rename(folder)
        return
    seen = _carry_over(draft)
    if disk.exchange(draft.path, folder):
        draft.path.rename(retired)
    else:
        folder.rename(retired)
        draft.path.rename(folder)
    for path in _leaves(retired):
        inside = path.relative_to(retired)
        if inside not in seen and not os.path.lexists(folder / inside):
            _link(path, folder / inside)  # it arrived during the swap


def _tidy(folder: Path, new: Path, retired: Path) -> None:
    """Clear up after a build, or after one that was killed at any point."""
    if retired.exists() and not folder.exists():
        retired.rename(folder)
    for path in (new, retired):
        shutil.rmtree(path, ignore_errors=True)


@contextmanager
def locked(folder: Path) -> Iterator[Path]:
    """One writer at a time. Gives the folder beside it in which drafts are made."""
    real = folder.resolve()
    work = real.parent / ".logitreport"
    lock = FileLock(work / f"{real.name}.lock")
    with disk.writing_to(folder):
        work.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(_QUIET_SECONDS)
        except Timeout:
            _log.warning("Waiting for another build that is writing %s.", folder)
            try:
                lock.acquire(_MOST_SECONDS)
            except Timeout:
                raise OutputError(
                    f"Another build has been writing {folder} for {_MOST_SECONDS / 60:g} minutes. "
                    "Let it finish or stop it, and build again."
                ) from None
    try:
        yield work
    finally:
        lock.release()


@contextmanager
def replacing(folder: Path) -> Iterator[Draft]:
    """The draft takes the folder's place if the block ends without an error."""
    real = folder.resolve()
    if real.is_file():
        raise _not_ours(folder)
    with locked(folder) as work, ExitStack() as stack:
        new, retired = work / f"{real.name}.new", work / f"{real.name}.old"
        with disk.writing_to(folder):
            _tidy(real, new, retired)
            stack.callback(_tidy, real, new, retired)
            new.mkdir()
            if real.exists():
                disk.copy_access(real, new)  # a private report is private as a draft too
            draft = Draft(folder, new)
        yield draft
        with disk.writing_to(folder):
            _commit(draft, real, retired)


def add_files(folder: Path, files: Mapping[str, bytes], fresh: Manifest) -> None:
    """Put files in any folder, the working one included, each of them whole.

    They are listed in the folder's manifest, or in `fresh` if it has none.
    """
    before = manifest.find(folder)
    if before is None and (folder / MANIFEST).exists():
        raise _not_ours(folder / MANIFEST)
    listed = before or fresh
    hashes = {name: manifest.sha256(content) for name, content in files.items()}
    with disk.writing_to(folder):
        for name, digest in hashes.items():
            path, known = folder / name, listed["outputs"].get(name)
            if path.exists() and not _has_hash(path, digest) and not _has_hash(path, known):
                if known is None:
                    raise _not_ours(path)
                _set_aside(path, path.parent)
    for name, content in files.items():
        disk.replace_file(folder / name, [content])
    listed["outputs"] = dict(sorted((listed["outputs"] | hashes).items()))
    disk.replace_file(folder / MANIFEST, [manifest.dumps(listed)])
