"""`logitreport.bundle`. A bundle holds files, so a data frame is first saved as one."""

import os
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from logitreport.builds.job import Job, checked_formats
from logitreport.bundles.packing import write_bundle
from logitreport.data.frames import as_column, frame_reader
from logitreport.data.reader import as_arrow
from logitreport.spec import DataSpec
from logitreport.spec.loading import load_spec


def bundle(
    spec: str | os.PathLike[str] | Mapping[str, object],
    out: str | os.PathLike[str],
    data: object = None,
    *,
    with_data: bool = False,
    formats: str | Iterable[str] | None = None,
    params: Mapping[str, object] | None = None,
    reports: str | os.PathLike[str] = "reports",
    engine: str = "auto",
    scheduler: str | None = None,
) -> Path:
    """Pack the report, and all that rebuilds it, into the zip file `out`.

    `data`, a path or a data frame, replaces the spec's. No row is packed unless `with_data`.
    `reports` is the `out` of earlier builds, from which "What changed" is kept.
    """
    given = {name: str(value) for name, value in (params or {}).items()}
    source = Path(spec) if isinstance(spec, str | os.PathLike) else load_spec(spec, given)
    with tempfile.TemporaryDirectory() as scratch:
        if isinstance(data, str | os.PathLike):
            data = Path(data)
        elif data is not None:
            table = _as_table(data, load_spec(source, given).data or DataSpec())
            pq.write_table(table, data := Path(scratch, "data.parquet"))
        job = Job(
            source, Path(out), checked_formats(formats), data, given, False, engine, scheduler
        )
        write_bundle(job, Path(out), with_data, Path(reports), cores=1)
    return Path(out)


def _as_table(data: object, options: DataSpec) -> pa.Table:
    if hasattr(type(data), "dask") and hasattr(data, "compute"):
        data = data.compute()
    names = frame_reader(data, options).names  # which refuses what is no frame
    if isinstance(data, pd.DataFrame):
        columns = [as_arrow(as_column(one.array, options.decimal)) for _, one in data.items()]
    else:
        # The order of a plain dictionary is only that in which its values were met.
        columns = [
            one.cast(pa.string())
            if pa.types.is_dictionary(one.type) and not one.type.ordered
            else one
            for one in pa.table(data).columns
        ]
    return pa.table(columns, names=names)
