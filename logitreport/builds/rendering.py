"""Results to the files of a report folder. This runs in a worker process where there is one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from logitreport import render
from logitreport.publish import manifest
from logitreport.publish.manifest import MANIFEST, RESULTS, Group, Manifest, Recipe
from logitreport.render.location import TEMPLATES

if TYPE_CHECKING:
    from logitreport.results import Results


class Report(NamedTuple):
    files: dict[str, bytes]
    manifest: Manifest


def manifest_of(
    recipe: Recipe | None,
    outputs: Mapping[str, str],
    headline: str,
    cautions: Sequence[str] = (),
    groups: Sequence[Group] = (),
) -> Manifest:
    return {
        "format_version": manifest.FORMAT_VERSION,
        "built_from": recipe,
        "headline": headline,
        "cautions": list(cautions),
        "groups": list(groups),
        "outputs": dict(sorted(outputs.items())),
    }


def preload(formats: Sequence[str]) -> None:
    """The work that does not wait for the results."""
    from logitreport.render import document, sentences  # noqa: F401
    from logitreport.render.environment import environment

    sentences.built_in()
    for pattern in ("*.html.j2", "sections/*.j2"):
        for path in TEMPLATES.glob(pattern):
            environment().get_template(path.relative_to(TEMPLATES).as_posix())
    if "pdf" in formats:
        from logitreport.render.formats import pdf

        pdf.preload()


def report(results: Results, recipe: Recipe) -> Report:
    from logitreport.results.file import dumps

    files = render.render(results, recipe["settings"]["formats"], recipe.get("index"))
    files[RESULTS] = dumps(results).encode(errors="backslashreplace")
    hashes = {name: manifest.sha256(content) for name, content in files.items()}
    made = manifest_of(recipe, hashes, *render.summary(results))
    return Report(files | {MANIFEST: manifest.dumps(made)}, made)
