"""A build that could not be skipped at a glance: read, fit, render and publish.

The heavy imports wait until a worker has started, so that it can load the renderer meanwhile.
"""

from functools import partial

from logitreport.builds.inputs import DataFiles
from logitreport.builds.job import Built, Job, Watch
from logitreport.builds.rendering import preload
from logitreport.builds.sources import Sources
from logitreport.builds.turns import Turn
from logitreport.builds.workers import Workers
from logitreport.errors import LogitReportError
from logitreport.publish.manifest import Manifest
from logitreport.render.formats import require_extras
from logitreport.sums.memory import MOST_THREADS, usable_cores


def produce(
    job: Job,
    turn: Turn,
    stored: Manifest | None,
    data: DataFiles | None,
    cores: int | None,
    watch: Watch | None,
) -> Built:
    """`stored` stands if the inputs turn out the same. `data` is given if already hashed."""
    cores = cores or usable_cores()
    with Workers(partial(preload, job.formats)) as workers:
        workers.start(min(cores - 1, 1))
        sources = Sources.of(job, data)
        spec = sources.spec
        require_extras(job.formats)  # now, and not after a long fit
        if stored and sources.are_those_of(stored):
            return Built.of(job.folder, stored, skipped=True)
        if spec.by or spec.each:
            from logitreport.builds.groups import write_by, write_each

            write = write_by if spec.by else write_each
            workers.start(min(cores, MOST_THREADS) if cores > 1 else 0)
        else:
            from logitreport.builds.one_report import write_report

            write = write_report
        try:
            built = write(sources, turn, workers, watch)
        except LogitReportError:
            sources.refuse_if_changed()  # the likelier cause of whatever went wrong
            raise
    labels = (one.label or one.groups for one in spec.variables.values())
    return built._replace(lacks_words=not (spec.subject or spec.event or any(labels)))
