"""A build that could not be skipped at a glance: read, fit, render and publish.

The imports come in the order of need, so that a worker can load the renderer meanwhile.
"""

from __future__ import annotations

import logging
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from logitreport.builds import inputs, rendering
from logitreport.builds.job import Built, Job, Watch
from logitreport.builds.sources import Sources
from logitreport.builds.turns import Turn
from logitreport.builds.workers import Workers
from logitreport.errors import LogitReportError
from logitreport.publish.manifest import Manifest
from logitreport.render.formats import require_extras
from logitreport.sums.memory import MOST_THREADS, usable_cores

if TYPE_CHECKING:
    from logitreport.analysis.study import Study
    from logitreport.builds.history import History


def produce(
    job: Job,
    turn: Turn,
    stored: Manifest | None,
    data: inputs.DataFiles | None,
    cores: int | None,
    watch: Watch | None,
) -> Built:
    """`stored` stands if the inputs turn out the same. `data` is given if already hashed."""
    cores = cores or usable_cores()
    with Workers(partial(rendering.preload, job.formats)) as workers:
        workers.start(min(cores - 1, 1))
        sources = Sources(job, data)
        require_extras(job.formats)  # now, and not after a long fit
        if stored and sources.are_those_of(stored):
            return Built.of(job.folder, stored, skipped=True)
        if sources.spec.by and cores > 1:
            workers.start(min(cores, MOST_THREADS))
        try:
            built = (_by_group if sources.spec.by else _alone)(sources, turn, workers, watch)
        except LogitReportError:
            sources.data.refuse_if_changed()  # the likelier cause of whatever went wrong
            raise
    spec = sources.spec
    labels = (one.label or one.groups for one in spec.variables.values())
    return built._replace(lacks_words=not (spec.subject or spec.event or any(labels)))


def _fit(
    sources: Sources, study: Study, history: History, group: str | None, folder: Path
) -> partial[rendering.Report]:
    from logitreport.builds.require import enforce

    results, recipe = study.analyze(group), sources.recipe(folder, group)
    results["changes"] = history.changes(results, recipe)
    enforce(sources.spec, results, history.last(group))
    return partial(rendering.report, results, recipe)


def _alone(sources: Sources, turn: Turn, workers: Workers, watch: Watch | None) -> Built:
    from logitreport.builds.history import History

    job, history = sources.job, History(sources.job, sources.spec)
    with sources.study(watch) as study:
        task = _fit(sources, study, history, None, job.folder)
    sources.data.refuse_if_changed()
    (report,) = workers.answers([("", task)])
    if isinstance(report, LogitReportError):
        raise report
    with turn.replacing(sources) as draft:
        draft.write(report.files)
    return Built.of(job.folder, report.manifest, skipped=False)


def _by_group(sources: Sources, turn: Turn, workers: Workers, watch: Watch | None) -> Built:
    from logitreport.builds.groups import GroupFolders
    from logitreport.builds.history import History
    from logitreport.design.groups import SMALLEST_GROUP, group_sizes

    job, spec = sources.job, sources.spec
    history = History(job, spec)
    with sources.study(watch) as study:
        sizes, ungrouped = group_sizes(study.plan, study.table)
        if ungrouped:
            notice = "%s is missing in %s of the rows, which are in no group's report."
            logging.getLogger("logitreport").warning(notice, spec.by, f"{ungrouped:,}")
        fits = {
            value: partial(_fit, sources, study, history, value) if size >= SMALLEST_GROUP else None
            for value, size in sizes.items()
        }
        with turn.replacing(sources) as draft:
            recipe = sources.recipe(job.folder, None)
            folders = GroupFolders(draft, spec, study.plan.roles["by"], fits)
            built = folders.write(recipe, ungrouped, workers, watch)
            sources.data.refuse_if_changed()
    return built
