"""Results to a report. This module is light to import: Jinja and the writers load when used."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from logitreport.results import Results


def render(results: Results, formats: Sequence[str], index: str | None = None) -> dict[str, bytes]:
    """Each file's relative path and content. Every format starts from the one HTML document.

    `index` is the relative URL of a page that lists the report.
    """
    from logitreport.render.document import write_html
    from logitreport.render.formats import written
    from logitreport.render.formats.sheets import estimates

    return written(write_html(results, index), results["about"], estimates(results), formats)


def summary(results: Results) -> tuple[str, list[str]]:
    """The headline finding and the cautions, as plain text."""
    from logitreport.render.document import headline_and_cautions

    return headline_and_cautions(results)


def notebook_html(results: Results) -> str:
    """The report in a frame, which keeps its styles and ids apart from the notebook's."""
    from logitreport.render.document import write_html
    from logitreport.render.environment import environment

    frame = environment().get_template("notebook.html.j2")
    return frame.render(report=write_html(results))
