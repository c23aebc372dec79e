"""One report's results: the fit, what it says of its past, and the conditions that it must meet."""

from logitreport.analysis.study import Study
from logitreport.builds.history import History, Past
from logitreport.builds.job import Built, Watch
from logitreport.builds.rendering import Rendering
from logitreport.builds.require import enforce
from logitreport.builds.sources import Sources
from logitreport.builds.turns import Turn
from logitreport.builds.workers import Workers
from logitreport.errors import LogitReportError
from logitreport.publish.manifest import Recipe
from logitreport.results.hiding import hide


def fitted(study: Study, past: Past, recipe: Recipe) -> Rendering:
    spec = study.spec
    earlier = past.compared or (past.last if spec.history else None)
    whole = study.keeping(earlier).unhidden().analyze(recipe["group"])
    results = hide(whole, spec.min_cell) if spec.min_cell else whole
    past.add_to(results, spec, recipe)
    enforce(spec, {**whole, "changes": results["changes"]}, past.last)
    return Rendering(results, recipe)


def write_report(sources: Sources, turn: Turn, workers: Workers, watch: Watch | None) -> Built:
    """Of a spec with neither `by` nor `each`."""
    folder, past = sources.job.folder, History(sources.job, sources.spec).past(None)
    with sources.study(watch) as study:
        rendering = fitted(study, past, sources.recipe(folder, None))
    sources.refuse_if_changed()
    if watch:
        watch("Writing", 0, None)
    ((_, report),) = workers.answers([("", rendering)])
    if isinstance(report, LogitReportError):
        raise report
    with turn.replacing(sources) as draft:
        draft.write(report.files)
    return Built.of(folder, report.manifest, skipped=False)
