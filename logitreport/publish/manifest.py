"""manifest.json: what a report was made from, and the files that it consists of.

An unchanged rebuild reads this and little else, so it imports only the standard library.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from types import UnionType
from typing import Any, Literal, NotRequired, TypedDict, Union, get_args, get_origin, is_typeddict

from logitreport.errors import OutputError

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
RESULTS = "results.json"

Hashes = dict[str, str]  # name -> SHA-256
GroupStatus = Literal["built", "failed", "too-small", "departed"]


class Place(TypedDict):
    """Where a file lies, seen from the report folder."""

    name: str
    path: str | None  # None if it would show a user's name or a path from the root
    path_sha256: str


class Inputs(TypedDict):
    spec: Hashes
    params: Hashes  # those given to the command
    data: Hashes
    templates: Hashes
    logo: Hashes
    compared: Hashes
    validation: NotRequired[Hashes]  # the file of `validate.data`


class Settings(TypedDict):
    formats: list[str]
    engine: str
    source_date_epoch: str | None


class Group(TypedDict):
    value: str
    status: GroupStatus
    folder: str | None  # unless built, that of the last good report if there is one
    exit_code: int
    error: str | None  # fit for a shared page: the place of the fault, and no cell of the data
    headline: str | None
    cautions: list[str]


class Recipe(TypedDict):
    spec: Place | None  # None for a dict
    data: Place | None  # only if a path was given in place of the spec's data
    data_given: bool
    paths: dict[str, str]  # those that the spec names, so that a skip need not parse it
    absolute_paths: Hashes  # in the same way, but see `places.conceal`
    params: dict[str, str]
    group: str | None
    index: NotRequired[str | None]  # the relative URL of the page that lists the report
    inputs: Inputs
    settings: Settings
    software: dict[str, str]


class Manifest(TypedDict):
    format_version: int
    built_from: Recipe | None  # None if the files were only rendered from saved results
    headline: str
    cautions: list[str]
    groups: list[Group]
    outputs: Hashes


class NewerFormat(OutputError):
    """Unlike a damaged manifest, this is no reason to build the folder again."""


def new(
    recipe: Recipe | None,
    outputs: Hashes,
    headline: str,
    cautions: Sequence[str] = (),
    groups: Sequence[Group] = (),
) -> Manifest:
    return {
        "format_version": FORMAT_VERSION,
        "built_from": recipe,
        "headline": headline,
        "cautions": list(cautions),
        "groups": list(groups),
        "outputs": dict(sorted(outputs.items())),
    }


def sha256(content: bytes | str) -> str:
    encoded = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    return hashlib.sha256(encoded).hexdigest()


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def dumps(value: Mapping[str, object]) -> bytes:
    text = json.dumps(value, indent=2, ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace")


def _fits(value: object, shape: type) -> bool:
    """What pydantic would do, if importing it did not take longer than a skipped build."""
    if is_typeddict(shape):
        return isinstance(value, dict) and all(
            _fits(value[key], part) if key in value else get_origin(part) is NotRequired
            for key, part in shape.__annotations__.items()
        )
    origin, parts = get_origin(shape), get_args(shape)
    if origin in (Union, UnionType, NotRequired):
        return any(_fits(value, part) for part in parts)
    if origin is Literal:
        return value in parts
    if origin is list:
        return isinstance(value, list) and all(_fits(entry, parts[0]) for entry in value)
    if origin is dict:
        return isinstance(value, dict) and all(_fits(entry, parts[1]) for entry in value.values())
    return isinstance(value, shape)


def _stays_inside(name: str) -> bool:
    path = PureWindowsPath(name)  # which knows both kinds of slash
    return not path.anchor and ".." not in path.parts and "\0" not in name


def versioned(content: bytes, name: str, newest: int = FORMAT_VERSION) -> Any:
    """The value in one of our JSON files, or None if it is not JSON."""
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError):
        return None
    version = stored.get("format_version") if isinstance(stored, dict) else None
    if isinstance(version, int) and version > newest:
        raise NewerFormat(
            f"{name} has format version {version}, which is newer than this logitreport reads "
            f"({newest}). Upgrade logitreport."
        )
    return stored


def load(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        stored = versioned(path.read_bytes(), str(path))
    except OSError as error:
        raise OutputError(f"{path}: {error.strerror}. Give the folder of a report.") from None
    with suppress(TypeError, LookupError, AttributeError):  # damage is found below
        for group in stored["groups"]:  # the first release gave them no status
            group.setdefault("status", "failed" if group["error"] else "built")
    if not _fits(stored, Manifest) or not all(
        _stays_inside(name)
        for name in [*stored["outputs"], *(group["folder"] or "" for group in stored["groups"])]
    ):
        raise OutputError(f"{path} is not a whole logitreport manifest. Build the report again.")
    manifest: Manifest = stored
    return manifest


def find(folder: Path) -> Manifest | None:
    try:
        return load(folder)
    except NewerFormat:
        raise
    except OutputError:
        return None


def written(folder: Path, manifest: Manifest) -> Hashes:
    """The files that we wrote. A group's own manifest also knows what `render` added there."""
    outputs = dict(manifest["outputs"])
    for name in filter(None, (group["folder"] for group in manifest["groups"])):
        if inner := find(folder / name):
            outputs |= {f"{name}/{file}": digest for file, digest in inner["outputs"].items()}
            outputs[f"{name}/{MANIFEST}"] = file_sha256(folder / name / MANIFEST)
    return outputs


def damage(folder: Path, manifest: Manifest) -> dict[str, str]:
    """Each file that is not as we wrote it: "edited" or "missing"."""
    found = {}
    for name, digest in written(folder, manifest).items():
        if not (folder / name).is_file():
            found[name] = "missing"
        elif file_sha256(folder / name) != digest:
            found[name] = "edited"
    return found
