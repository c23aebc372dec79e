"""All that one report is made from: the spec as loaded, and the hashes of what it names."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from logitreport.builds import inputs
from logitreport.builds.job import Job, Watch
from logitreport.builds.pages import INDEX
from logitreport.builds.software import software
from logitreport.privacy import shown_path
from logitreport.publish import places
from logitreport.publish.manifest import Hashes, Manifest, Recipe

if TYPE_CHECKING:
    from logitreport.analysis.study import Study
    from logitreport.data import Source


def data_hashes(data: inputs.DataFiles, source: Source) -> Hashes:
    digest = None if data.files else source.digest()
    return {"rows": digest} if digest else data.hashes


class Sources:
    def __init__(self, job: Job, data: inputs.DataFiles | None = None) -> None:
        """`data` is given if already hashed."""
        from logitreport.spec.loading import load_spec

        # Hashed first: if the spec is edited meanwhile, the next build will not be skipped.
        spec_hashes = inputs.spec_hash(job)
        self.job, self.spec = job, load_spec(job.spec, job.params)
        self._named = inputs.named_paths(job, self.spec)
        paths = inputs.resolved(job, self.spec.folder, self._named)
        self.used = inputs.all_but_data(job, spec_hashes, paths)
        self.data = data or inputs.DataFiles(paths.get("data"))

    def are_those_of(self, stored: Manifest) -> bool:
        from logitreport.data import open_source

        before = stored["built_from"]
        if before is None or self.used != before["inputs"] | {"data": {}}:
            return False
        now = self.data.hashes or data_hashes(self.data, open_source(self.spec, self.job.data))
        return now == before["inputs"]["data"]

    @contextmanager
    def study(self, watch: Watch | None) -> Iterator[Study]:
        from logitreport.analysis.study import load

        job = self.job
        with load(self.spec, job.data, job.engine, job.scheduler, watch) as study:
            self.used["data"] = data_hashes(self.data, study.source)
            yield study

    def recipe(self, folder: Path, group: str | None) -> Recipe:
        job, named = self.job, self._named
        shown = {
            key: path for key, path in named.items() if shown_path(path) == path and path[0] != "~"
        }
        return {
            "spec": places.describe(job.spec, folder) if isinstance(job.spec, Path) else None,
            "data": places.describe(job.data, folder) if isinstance(job.data, Path) else None,
            "data_given": job.data is not None,
            "paths": shown,
            "absolute_paths": {
                key: places.conceal(named[key]) for key in named if key not in shown
            },
            "params": self.spec.shown_params,
            "group": group,
            "index": job.listed_on if group is None else f"../{INDEX}",
            "inputs": self.used,
            "settings": inputs.settings(job),
            "software": software(),
        }
