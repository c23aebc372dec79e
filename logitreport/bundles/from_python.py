"""`logitreport.bundle`. A bundle holds files, so a data frame is first saved as one."""

import os
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

import pyarrow.parquet as pq

from logitreport.builds.job import Job, checked_formats
from logitreport.bundles.packing import write_bundle
from logitreport.data.frames import as_table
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
            table = as_table(data, load_spec(source, given).data or DataSpec())
            pq.write_table(table, data := Path(scratch, "data.parquet"))
        asked = checked_formats(formats)
        job = Job(source, Path(out), asked, data, given, engine=engine, scheduler=scheduler)
        write_bundle(job, Path(out), with_data, Path(reports), cores=1)
    return Path(out)
