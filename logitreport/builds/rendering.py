"""Results to the files of a report folder. This runs in a worker process where there is one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from logitreport import render
from logitreport.publish import manifest
from logitreport.publish.manifest import MANIFEST, RESULTS, Manifest, Recipe
from logitreport.render.location import TEMPLATES

if TYPE_CHECKING:
    from logitreport.results import Results


class Report(NamedTuple):
    results: Results
    files: dict[str, bytes]
    manifest: Manifest


@dataclass(frozen=True)
class Rendering:
    """A task for a worker."""

    results: Results
    recipe: Recipe

    def __call__(self) -> Report:
        from logitreport.results.file import dumps

        results, recipe = self.results, self.recipe
        files = render.render(results, recipe["settings"]["formats"], recipe.get("index"))
        files[RESULTS] = dumps(results).encode(errors="backslashreplace")
        hashes = {name: manifest.sha256(content) for name, content in files.items()}
        made = manifest.new(recipe, hashes, *render.summary(results))
        return Report(results, files | {MANIFEST: manifest.dumps(made)}, made)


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
