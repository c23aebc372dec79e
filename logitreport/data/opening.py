"""Choosing the reader for a spec's data."""

import os
import re

from logitreport.data.files import Files
from logitreport.data.locate import NotFound, expanded
from logitreport.data.source import Source
from logitreport.errors import DataError
from logitreport.spec import DataSpec, Spec


def open_source(spec: Spec, data: object = None) -> Source:
    options = spec.data or DataSpec()
    if isinstance(data, str | os.PathLike):
        if re.match(r"[\w+]{2,}:/", str(data)):  # A Path keeps only one of a URL's slashes.
            raise DataError("The data must be a file's path, not a URL. Download the file first.")
        return Source(spec, Files(expanded(data), spec))
    if data is not None:
        from logitreport.data.frames import frame_reader

        return Source(spec, frame_reader(data, options))
    if options.query:
        from logitreport.data.sql import Query

        return Source(spec, Query(spec))
    if not options.path:
        raise spec.error(("data",), "say where the data are, as in `data: trial.csv`.")
    try:
        files = Files(spec.folder / expanded(options.path), spec)
    except NotFound as error:
        problem = f"{error} The path is relative to the spec's folder."
        raise DataError(str(spec.error(("data",), problem))) from None
    files.refuse_idle_options()
    return Source(spec, files)
