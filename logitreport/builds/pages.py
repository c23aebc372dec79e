"""Filling the templates that are not part of a report: indexes, notes and text for a terminal."""

from collections.abc import Container, Mapping
from urllib.parse import quote

from logitreport.publish.manifest import RESULTS

INDEX, SUMMARY = "index.html", "summary.json"
# What an index may write beside the folders of its groups.
INDEX_FILES = (INDEX, SUMMARY, "index.pdf", "index.docx", "index.xlsx", "summary.md", "tables")
_FOR_READERS = (INDEX, "report.html", "report.pdf", "report.docx", "summary.md", "report.xlsx")


def fill(name: str, overrides: Mapping[str, str] | None = None, /, **context: object) -> str:
    """Only HTML is escaped; another kind of template quotes text in its own way."""
    from logitreport.render.environment import blaming_templates, environment

    jinja = environment(overrides or {})
    if not name.endswith(".html.j2"):
        jinja = jinja.overlay(autoescape=False)
    with blaming_templates():
        return jinja.get_template(name).render(context)


def link(folder: str, files: Container[str]) -> str:
    """The URL of what a reader would open first, among the files in a report's folder."""
    first = next((name for name in _FOR_READERS if name in files), RESULTS)
    return f"{quote(folder, errors='surrogateescape')}/{first}"
