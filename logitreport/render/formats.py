"""One HTML document in each format. A writer is imported only if its format is asked for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from logitreport.render import word, workbook

if TYPE_CHECKING:
    from logitreport.render.sheets import Unrounded
    from logitreport.results.about import About


def require_extras(formats: Sequence[str]) -> None:
    if "docx" in formats:
        word.require_extra()
    if "xlsx" in formats:
        workbook.require_extra()


def written(
    html: str, about: About, unrounded: Unrounded, formats: Sequence[str], stem: str = "report"
) -> dict[str, bytes]:
    """Each file's relative path and content."""
    require_extras(formats)
    files = {}
    if "html" in formats:
        files[f"{stem}.html"] = html.encode()
    if "pdf" in formats:
        from logitreport.render.pdf import write_pdf

        files[f"{stem}.pdf"] = write_pdf(html)
    if "docx" in formats:
        from logitreport.render.word.package import word_file

        files[f"{stem}.docx"] = word_file(html, about)
    if "xlsx" in formats:
        from logitreport.render.excel import excel_report

        files[f"{stem}.xlsx"] = excel_report(html, unrounded)
    if "csv" in formats:
        from logitreport.render.csv_tables import csv_tables

        files |= csv_tables(html, unrounded)
    if "md" in formats:
        from logitreport.render.markdown import summary_markdown

        files["summary.md"] = summary_markdown(html)
    return files
