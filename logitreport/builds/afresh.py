"""A build that could not be skipped at a glance: read, fit, render and publish.

The imports come in the order of need, so that a worker can load the renderer meanwhile.
"""

from __future__ import annotations

import logging
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from logitreport.builds import inputs, rendering
from logitreport.builds.each import SharedReading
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
    from logitreport.builds.history import Past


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
        sources = Sources.of(job, data)
        require_extras(job.formats)  # now, and not after a long fit
        if stored and sources.are_those_of(stored):
            return Built.of(job.folder, stored, skipped=True)
        write = _by_group if sources.spec.by else _each if sources.parts else _alone
        if write is not _alone and cores > 1:
            workers.start(min(cores, MOST_THREADS))
        try:
            built = write(sources, turn, workers, watch)
        except LogitReportError:
            sources.refuse_if_changed()  # the likelier cause of whatever went wrong
            raise
    spec = sources.spec
    labels = (one.label or one.groups for one in spec.variables.values())
    return built._replace(lacks_words=not (spec.subject or spec.event or any(labels)))


def _fit(
    sources: Sources, study: Study, past: Past, group: str | None, folder: Path
) -> partial[rendering.Report]:
    from logitreport.builds.require import enforce
    from logitreport.results.hiding import hide

    earlier = past.compared or (past.last if sources.spec.history else None)
    whole, least = study.keeping(earlier).unhidden().analyze(group), sources.spec.min_cell
    results = hide(whole, least) if least else whole
    recipe = sources.recipe(folder, group)
    past.add_to(results, sources.spec, recipe)
    enforce(sources.spec, {**whole, "changes": results["changes"]}, past.last)
    return partial(rendering.report, results, recipe)


def _alone(sources: Sources, turn: Turn, workers: Workers, watch: Watch | None) -> Built:
    from logitreport.builds.history import History

    job, past = sources.job, History(sources.job, sources.spec).past(None)
    with sources.study(watch) as study:
        task = _fit(sources, study, past, None, job.folder)
    sources.refuse_if_changed()
    if watch:
        watch("Writing", 0, None)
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

    history = History(sources.job, sources.spec)

    def fit(value: str, folder: Path) -> partial[rendering.Report]:
        return _fit(sources, study, history.past(value), value, folder)

    with sources.study(watch) as study:
        by, (sizes, ungrouped) = study.plan.roles["by"], group_sizes(study.plan, study.table)
        if ungrouped:
            notice = "%s is missing in %s of the rows, which are in no group's report."
            logging.getLogger("logitreport").warning(notice, by, f"{ungrouped:,}")
        least = max(SMALLEST_GROUP, sources.spec.min_cell or 0)
        fits = {
            value: partial(fit, value) if size >= least else None for value, size in sizes.items()
        }
        with turn.replacing(sources) as draft:
            return GroupFolders(draft, sources, by, fits).write(ungrouped, workers, watch)


def _each(sources: Sources, turn: Turn, workers: Workers, watch: Watch | None) -> Built:
    from logitreport.builds.groups import GroupFolders
    from logitreport.builds.history import History

    def fit(name: str, folder: Path) -> partial[rendering.Report]:
        part = sources.parts[name]
        return _fit(
            part, reading.study(name), History(part.job, part.spec).past(name), None, folder
        )

    fits = {name: partial(fit, name) for name in sources.parts}
    with SharedReading(sources.parts, watch) as reading, turn.replacing(sources) as draft:
        return GroupFolders(draft, sources, None, fits).write(0, workers, watch)
