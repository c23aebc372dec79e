"""Many specs in one command, each built on its own."""

from collections.abc import Generator, Mapping, Sequence
from functools import partial
from pathlib import Path

from logitreport.builds.batch_index import BuildOutcome, index_url
from logitreport.builds.destination import folder_for
from logitreport.builds.failures import attempt
from logitreport.builds.job import Job
from logitreport.builds.pages import INDEX, SUMMARY
from logitreport.builds.run import run
from logitreport.builds.software import software
from logitreport.builds.workers import Workers
from logitreport.errors import LogitReportError
from logitreport.publish.filenames import folded
from logitreport.sums.memory import usable_cores

# Each PDF leaves about 0.3 MB behind in C libraries. A new worker costs about a second.
_WORKER_SECONDS = 20


def params_for(specs: Sequence[Path], given: Mapping[str, str]) -> list[dict[str, str]]:
    """Each spec gets those that it declares. One that none declares goes to all, who refuse it."""
    if not given:
        return [{} for _ in specs]
    from logitreport.spec.loading import load_spec

    loaded = [attempt(partial(load_spec, spec)) for spec in specs]
    declared = [None if isinstance(one, LogitReportError) else one.params for one in loaded]
    known = {name for names in declared for name in names or ()}
    return [
        {name: given[name] for name in given if names is None or name in names or name not in known}
        for names in declared
    ]


def plan(specs: Sequence[Path], out: Path, like: Job) -> list[Job]:
    taken, jobs = {folded(INDEX), folded(SUMMARY)}, []
    index = index_url(out)
    for spec, params in zip(specs, params_for(specs, like.params), strict=True):
        folder = folder_for(spec, out, taken)
        taken.add(folded(folder.name))
        jobs.append(like._replace(spec=spec, folder=folder, params=params, listed_on=index))
    return jobs


def run_all(jobs: Sequence[Job], cores: int | None) -> Generator[BuildOutcome, None, None]:
    """In the order given. Even one at a time they run in a worker, whose death ends only one."""
    software()  # once, for the workers to inherit
    with Workers(lifetime=_WORKER_SECONDS) as workers:
        workers.start(min(cores or usable_cores(), len(jobs)))
        for _, outcome in workers.answers((job.folder.name, partial(run, job)) for job in jobs):
            yield outcome
