"""A build that could not be skipped at a glance: read, fit, render and publish.

The imports come in the order of need, so that a worker can load the renderer meanwhile.
"""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from logitreport.builds import inputs, rendering
from logitreport.builds.destination import belongs_to_another
from logitreport.builds.job import Built, Job, Watch
from logitreport.builds.software import software
from logitreport.builds.workers import Workers
from logitreport.errors import LogitReportError, OutputError
from logitreport.privacy import shown_path
from logitreport.publish import places
from logitreport.publish.folder import Draft, replacing
from logitreport.publish.manifest import Hashes, Inputs, Manifest, Recipe
from logitreport.sums.memory import MOST_THREADS, usable_cores

if TYPE_CHECKING:
    from logitreport.data import Source
    from logitreport.spec import Spec


def produce(
    job: Job,
    stored: Manifest | None,
    data: inputs.DataFiles | None,
    cores: int | None,
    watch: Watch | None,
) -> Built:
    """`stored` stands if the inputs turn out the same. `data` is given if already hashed."""
    cores = cores or usable_cores()
    with Workers(partial(rendering.preload, job.formats)) as workers:
        workers.start(min(cores - 1, 1))
        from logitreport.spec.loading import load_spec

        # Hashed first: if the spec is edited meanwhile, the next build will not be skipped.
        spec_hashes = inputs.spec_hash(job)
        spec = load_spec(job.spec, job.params)
        if "docx" in job.formats:
            from logitreport.render.word import require_extra

            require_extra()  # now, and not after a long fit
        if spec.by and cores > 1:
            workers.start(min(cores, MOST_THREADS))
        paths = inputs.resolved(job, spec.folder, inputs.named_paths(job, spec))
        used = inputs.all_but_data(job, spec_hashes, paths)
        data = data or inputs.DataFiles(paths.get("data"))
        if stored and _is_unchanged(stored, used, data, job, spec):
            return Built.of(job.folder, stored, skipped=True)
        return Built.of(job.folder, _build(job, spec, used, data, workers, watch), skipped=False)


def data_hashes(data: inputs.DataFiles, source: Source) -> Hashes:
    digest = None if data.files else source.digest()
    return {"rows": digest} if digest else data.hashes


def _is_unchanged(
    stored: Manifest, used: Inputs, data: inputs.DataFiles, job: Job, spec: Spec
) -> bool:
    from logitreport.data import open_source

    before = stored["built_from"]
    if before is None or used != before["inputs"] | {"data": {}}:
        return False
    now = data.hashes or data_hashes(data, open_source(spec, job.data))
    return now == before["inputs"]["data"]


def recipe_for(job: Job, spec: Spec, used: Inputs, folder: Path, group: str | None) -> Recipe:
    named = inputs.named_paths(job, spec)
    shown = {
        key: path for key, path in named.items() if shown_path(path) == path and path[0] != "~"
    }
    return {
        "spec": places.describe(job.spec, folder) if isinstance(job.spec, Path) else None,
        "data": places.describe(job.data, folder) if isinstance(job.data, Path) else None,
        "data_given": job.data is not None,
        "paths": shown,
        "absolute_paths": {key: places.conceal(named[key]) for key in named if key not in shown},
        "params": spec.shown_params,
        "group": group,
        "inputs": used,
        "settings": inputs.settings(job),
        "software": software(),
    }


def _build(
    job: Job,
    spec: Spec,
    used: Inputs,
    data: inputs.DataFiles,
    workers: Workers,
    watch: Watch | None,
) -> Manifest:
    from logitreport.analysis.study import load
    from logitreport.builds.history import History
    from logitreport.builds.require import enforce

    history = History(job, spec)

    def task_for(group: str | None, folder: Path) -> partial[rendering.Report]:
        results = study.analyze(group)
        enforce(spec, results)
        recipe = recipe_for(job, spec, used, folder, group)
        results["changes"] = history.changes(results, recipe)
        return partial(rendering.report, results, recipe)

    try:
        with load(spec, job.data, job.engine, job.scheduler, watch) as study:
            used["data"] = data_hashes(data, study.source)
            if spec.by:
                from logitreport.builds.groups import write_groups

                values = study.groups()
                with replacing(job.folder) as draft:
                    _refuse_anothers(draft, job)
                    recipe = recipe_for(job, spec, used, job.folder, None)
                    made = write_groups(draft, spec, values, task_for, recipe, workers, watch)
                    data.refuse_if_changed()
                return made
            task = task_for(None, job.folder)
    except LogitReportError:
        data.refuse_if_changed()  # the likelier cause of whatever went wrong
        raise
    data.refuse_if_changed()
    (report,) = workers.answers([("", task)])
    if isinstance(report, LogitReportError):
        raise report
    with replacing(job.folder) as draft:
        _refuse_anothers(draft, job)
        draft.write(report.files)
    return report.manifest


def _refuse_anothers(draft: Draft, job: Job) -> None:
    if belongs_to_another(draft.before, job.folder, job.spec):
        raise OutputError(
            f"Another spec of the same name has just been built into {job.folder}. "
            "Build again, and this one will get a folder of its own."
        )
