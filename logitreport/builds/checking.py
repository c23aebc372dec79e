"""`check`: every problem that can be found without fitting."""

from functools import partial

from logitreport.analysis.study import load
from logitreport.builds.failures import attempt
from logitreport.builds.history import History
from logitreport.builds.job import Job
from logitreport.builds.sources import combinations
from logitreport.design.by_group import all_too_small
from logitreport.errors import LogitReportError
from logitreport.spec import Spec
from logitreport.spec.loading import load_spec, without_faulty_keys


def _in_the_data(job: Job, spec: Spec) -> list[LogitReportError]:
    with load(spec, job.data, job.engine, job.scheduler) as study:
        if not spec.by:
            study.check()
            return []
        # A fault of the spec shows in every group, and is told once.
        groups_with: dict[str, tuple[LogitReportError, list[str]]] = {}
        groups = study.groups()
        if not groups:
            return [all_too_small(spec)]
        for group in groups:
            try:
                study.check(group)
            except LogitReportError as error:
                groups_with.setdefault(str(error), (error, []))[1].append(group)
    return [
        error if some == groups else type(error)(f"Where {spec.by} is {', '.join(some)}: {error}")
        for error, some in groups_with.values()
    ]


def _under_each(job: Job, spec: Spec) -> list[LogitReportError]:
    faults: dict[str, LogitReportError] = {}
    for params in combinations(spec, job.params).values():
        found = attempt(partial(_in_the_data, job, load_spec(spec, params)))
        if isinstance(found, LogitReportError):
            faults.setdefault(str(found), found)
    return list(faults.values())


def problems(job: Job) -> list[LogitReportError]:
    path, params = job.spec, job.params
    loaded = attempt(lambda: load_spec(path, params))
    found = [loaded] if isinstance(loaded, LogitReportError) else []
    spec = loaded if isinstance(loaded, Spec) else without_faulty_keys(path, params)
    if spec is None:
        return found
    in_data = attempt(lambda: _under_each(job, spec) if spec.each else _in_the_data(job, spec))
    found += in_data if isinstance(in_data, list) else [in_data]
    history = attempt(lambda: History(job, spec))
    return [*found, history] if isinstance(history, LogitReportError) else found
