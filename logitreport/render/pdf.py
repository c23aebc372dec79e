"""Moved to formats/."""

from logitreport.render.formats.pdf import preload, write_pdf

__all__ = ["preload", "write_pdf"]
