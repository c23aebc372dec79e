"""Files, databases and data frames to typed rows that remember their line numbers."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from logitreport.data.source import Source
    from logitreport.spec import Spec


def open_source(spec: "Spec", data: object = None) -> "Source":
    """The spec's data, or in their place `data`: a path, or a data frame."""
    # Imported here because an unchanged rebuild uses `locate` and must not load numpy.
    from logitreport.data.opening import open_source

    return open_source(spec, data)
