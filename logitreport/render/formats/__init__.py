"""One HTML document in each format. A writer is imported only if its format is asked for."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from logitreport.errors import missing_extra

if TYPE_CHECKING:
    from logitreport.render.formats.sheets import Unrounded
    from logitreport.results.about import About


def require_extras(formats: Sequence[str]) -> None:
    if "docx" in formats and not (find_spec("docx") and find_spec("resvg_py")):
        raise missing_extra("A Word report", "docx")
    if "xlsx" in formats and not find_spec("xlsxwriter"):
        raise missing_extra("Writing an Excel file", "excel")


def written(
    html: str, about: About, unrounded: Unrounded, formats: Sequence[str], stem: str = "report"
) -> dict[str, bytes]:
    """Each file's relative path and content."""
    require_extras(formats)
    files = {}
    if "html" in formats:
        files[f"{stem}.html"] = html.encode()
    if "pdf" in formats:
        from logitreport.render.formats.pdf import write_pdf

        files[f"{stem}.pdf"] = write_pdf(html)
    if "docx" in formats:
        from logitreport.render.formats.word.package import word_file

        files[f"{stem}.docx"] = word_file(html, about)
    if "xlsx" in formats:
        from logitreport.render.formats.excel import excel_report

        files[f"{stem}.xlsx"] = excel_report(html, unrounded)
    if "csv" in formats:
        from logitreport.render.formats.csv_tables import csv_tables

        files |= csv_tables(html, unrounded)
    if "md" in formats:
        from logitreport.render.formats.markdown import summary_markdown

        files["summary.md"] = summary_markdown(html)
    return files
