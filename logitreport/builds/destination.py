"""Which specs a command means, and which folder each of them gets."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from logitreport.errors import SpecError
from logitreport.publish import manifest, places
from logitreport.publish.filenames import folded, slug
from logitreport.publish.manifest import Manifest, NewerFormat

if TYPE_CHECKING:
    from logitreport.spec import Spec


def find_specs(given: Iterable[Path]) -> list[Path]:
    """A folder stands for the YAML files directly in it. No spec comes twice."""
    found: dict[Path, Path] = {}
    for path in given:
        specs = [path]
        if path.is_dir():
            everything = sorted(path.glob("[!.]*"))
            specs = [file for file in everything if file.suffix.lower() in (".yaml", ".yml")]
        if not specs:
            raise SpecError(f"{path} holds no .yaml file. Give a spec, or a folder of specs.")
        for spec in specs:
            found.setdefault(spec.parent.resolve() / spec.name, spec)
    return list(found.values())


def belongs_to_another(stored: Manifest | None, folder: Path, spec: Path | Spec) -> bool:
    """Whether the folder holds the report of some other spec that still exists."""
    recipe = stored and stored["built_from"]
    if not recipe:
        return False
    place = recipe["spec"]
    if place is None or not isinstance(spec, Path):
        return (place is None) == isinstance(spec, Path)
    if places.leads_to(place, folder, spec):
        return False
    other = places.locate(place, folder)
    if other is None:
        return not spec.is_file() or manifest.file_sha256(spec) != recipe["inputs"]["spec"].get(
            place["name"]
        )
    return other.exists()


def _names(spec: Path | Spec) -> Iterator[str]:
    if isinstance(spec, Path):
        stem = spec.stem if spec.stem.strip(". ") else slug(spec.stem)
        yield stem
        yield f"{stem}-{spec.absolute().parent.resolve().name}"
    else:
        stem = slug(spec.title or spec.formula)
        yield stem
    yield from (f"{stem}-{number}" for number in count(2))


def folder_for(spec: Path | Spec, out: Path, taken: Container[str] = ()) -> Path:
    """`out/<stem>`, or if another spec has that, the stem with the name of the spec's folder.

    `taken` holds the folded names that this command has already given out.
    """
    for name in _names(spec):
        if folded(name) not in taken:
            try:
                if not belongs_to_another(manifest.find(out / name), out / name, spec):
                    break
            except NewerFormat:
                break  # the build itself will say so
    return out / name
