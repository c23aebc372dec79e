"""Choosing the reader for some data."""

import os
import re
from collections.abc import Iterable

from logitreport.data.files import Files
from logitreport.data.locate import NotFound, expanded
from logitreport.data.reader import Instructions
from logitreport.data.source import Source
from logitreport.errors import DataError
from logitreport.spec import DataSpec, Spec


def open_source(spec: Spec, data: object = None) -> Source:
    options = spec.data or DataSpec()
    has_counts = bool(spec.frequency) or "cbind" in spec.formula
    how = Instructions(options, spec.formula, spec.error, bool(spec.filter), has_counts)
    if data is not None:
        return _given(data, how)
    if options.query:
        from logitreport.data.sql import Query

        return Source(how, Query(spec))
    if not options.path:
        raise spec.error(("data",), "say where the data are, as in `data: trial.csv`.")
    try:
        files = Files(spec.folder / expanded(options.path), how)
    except NotFound as error:
        problem = f"{error} The path is relative to the spec's folder."
        raise DataError(str(spec.error(("data",), problem))) from None
    files.refuse_idle_options()
    return Source(how, files)


def open_data(data: object, options: DataSpec, columns: Iterable[str] = ()) -> Source:
    """A path or a data frame, with no spec. `columns` help to find the header and the sheet."""
    return _given(data, Instructions(options, " + ".join(columns)))


def _given(data: object, how: Instructions) -> Source:
    if isinstance(data, str | os.PathLike):
        if re.match(r"[\w+]{2,}:/", str(data)):  # A Path keeps only one of a URL's slashes.
            raise DataError("The data must be a file's path, not a URL. Download the file first.")
        return Source(how, Files(expanded(data), how))
    from logitreport.data.frames import frame_reader

    return Source(how, frame_reader(data, how.options))
