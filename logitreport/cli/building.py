"""The `build` command, for one spec or many."""

from argparse import Namespace
from collections import Counter
from contextlib import closing
from pathlib import Path

from logitreport.builds import batch_index
from logitreport.builds.destination import find_specs, folder_for
from logitreport.builds.job import GROUPS, Built, Job, checked_formats, gravest
from logitreport.builds.run import run_and_list
from logitreport.cli import console
from logitreport.cli.console import GREEN, YELLOW, Progress
from logitreport.errors import SpecError
from logitreport.publish.manifest import MANIFEST

_WORDS = "for plainer sentences, give a spec `subject`, `event` and a `label` for each variable."
_NO_REPORT = {
    "too-small": "too few individuals for a report.",
    "departed": "no longer in the data. Its last report is kept, and marked as out of date.",
}


def params(options: Namespace) -> dict[str, str]:
    for name, times in Counter(name for name, _ in options.param).items():
        if times > 1:
            raise SpecError(f"--param {name} is given {times} times. Keep one.")
    return dict(options.param)


def job_for(spec: Path, folder: Path, options: Namespace) -> Job:
    """Not every command has --format and --force."""
    formats, force = checked_formats(vars(options).get("format")), vars(options).get("force", False)
    engine, scheduler = options.engine, options.scheduler
    return Job(spec, folder, formats, options.data, params(options), force, engine, scheduler)


def build(options: Namespace) -> int:
    specs = find_specs(options.specs)
    if len(specs) > 1 or options.specs[0].is_dir():
        return _build_many(specs, options)
    job = job_for(specs[0], folder_for(specs[0], options.out), options)
    with Progress(GROUPS) as progress:
        progress.watch("Reading", 0, None)
        built = run_and_list(job, options.jobs, progress.watch)
    _show(job, built)
    if built.lacks_words:
        console.say(_WORDS, "Tip:")
    return built.exit_code


def _build_many(specs: list[Path], options: Namespace) -> int:
    from logitreport.builds import batch

    jobs = batch.plan(specs, options.out, job_for(specs[0], options.out, options))
    entries, tally, lacks_words = [], Counter[str](), False
    with Progress("Specs") as progress, closing(batch.run_all(jobs, options.jobs)) as outcomes:
        progress.watch("Specs", 0, len(jobs))
        for job, outcome in zip(jobs, outcomes, strict=True):
            progress.clear()
            if isinstance(outcome, Built):
                console.say(lead=f"{job.spec}:")
                _show(job, outcome)
                console.say()
                lacks_words |= outcome.lacks_words
                tally["unchanged" if outcome.skipped else "built"] += 1
                tally["with groups that failed"] += bool(outcome.exit_code)
            else:
                named = str(outcome).startswith((str(job.spec), job.spec.name))
                console.error(str(outcome) if named else f"{job.spec}: {outcome}")
                tally["failed"] += 1
            entries.append(batch_index.entry(job, outcome))
            progress.watch("Specs", len(entries), len(jobs))
    console.say(", ".join(f"{count} {word}" for word, count in (+tally).items()) + ".", "Specs:")
    for path in batch_index.write_index(options.out, entries):
        console.say(f"  {path}")
    if lacks_words:
        console.say(_WORDS, "Tip:")
    return gravest(entry["exit_code"] for entry in entries)


def show_findings(headline: str, cautions: list[str], indent: str = "") -> None:
    console.say(indent + headline)
    for caution in cautions:
        console.say(caution, f"{indent}Caution:", YELLOW)


def _show(job: Job, built: Built) -> None:
    if job.folder.name != job.spec.stem:
        console.note(f"The name {job.spec.stem} is taken, so {job.spec} goes in {job.folder}.")
    show_findings(built.headline, built.cautions)
    for group in built.groups:
        if group["headline"]:
            console.say(lead=f'Group "{group["value"]}":')
            show_findings(group["headline"], group["cautions"], indent="  ")
        elif group["error"]:
            in_short = f"{group['error']} To see them again, add --force."
            message = built.messages.get(group["value"], in_short)
            console.error(f'In group "{group["value"]}": {message}')
        else:
            console.say(_NO_REPORT[group["status"]], f'Group "{group["value"]}":')
    if built.overtaken:
        console.say("a build that began later has written the report.", "Up to date:", GREEN)
    elif built.skipped:
        console.say("nothing has changed, so the build was skipped.", "Up to date:", GREEN)
    else:
        console.say(lead="Wrote:", colour=GREEN)
    # A folder of tables, or of a group, is named once.
    tops = (path.relative_to(built.folder).parts[0] for path in built.files)
    only_kept = {group["folder"] for group in built.groups if group["status"] != "built"}
    for name in dict.fromkeys([*tops, MANIFEST]):
        if name not in only_kept:
            console.say(f"  {built.folder / name}")
