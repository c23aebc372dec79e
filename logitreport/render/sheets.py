"""Moved to formats/."""

from logitreport.render.formats.sheets import estimates

__all__ = ["estimates"]
