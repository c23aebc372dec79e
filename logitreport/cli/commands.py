"""Each command: the call that does its work, and what it prints. Each imports what it needs."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from logitreport.builds.destination import find_specs
from logitreport.builds.job import checked_formats, gravest, in_formats
from logitreport.cli import building, console
from logitreport.cli.arguments import READING
from logitreport.cli.console import GREEN, RED
from logitreport.errors import OutputError
from logitreport.publish import manifest


def _reading(options: Namespace) -> dict[str, object]:
    return {key: value for key in READING if (value := getattr(options, key)) is not None}


def init(options: Namespace) -> int:
    from logitreport.starter.first_spec import starter_spec

    if options.out and options.out.exists():
        raise OutputError(f"{options.out} exists, and is kept. Give another --out.")
    home = options.out.parent if options.out else Path()
    text = starter_spec(options.data, options.response, _reading(options), home).encode()
    if options.out:
        from logitreport.publish.disk import replace_file

        replace_file(options.out, [text])
        console.say(f"{options.out}. Read its lines marked CHECK, and build it.", "Wrote:", GREEN)
    else:
        console.emit([text])
    return 0


def check(options: Namespace) -> int:
    from logitreport.builds.batch import params_for
    from logitreport.builds.checking import problems

    specs, exit_codes = find_specs(options.specs), []
    for spec, params in zip(specs, params_for(specs, building.params(options)), strict=True):
        job = building.job_for(spec, Path("reports", spec.stem), options)
        found = problems(job._replace(params=params))
        for problem in found:
            console.error(str(problem))
        exit_codes += [problem.exit_code for problem in found]
        if found:
            console.say("see the errors above.", f"{spec}:", RED)
        else:
            console.say("no problems found.", f"{spec}:", GREEN)
    return gravest(exit_codes)


def schema(options: Namespace) -> int:
    from logitreport.spec import editors

    console.emit([manifest.dumps(editors.schema())])
    return 0


def render(options: Namespace) -> int:
    from logitreport.saved.reports import render_saved

    write = partial(render_saved, options.results, options.out)
    built = in_formats(checked_formats(options.format), write)
    building.show_findings(built.headline, built.cautions)
    console.say(lead="Wrote:", colour=GREEN)
    for path in built.files:
        console.say(f"  {path}")
    return 0


def predict(options: Namespace) -> int:
    from logitreport.saved.scored_file import score

    scored = score(
        options.results,
        options.data,
        options.out,
        _reading(options),
        options.keep,
        options.force,
        options.unseen,
        options.tenths,
    )
    if options.out:
        scored.save(options.out)
        console.say(f"{scored.rows:,} rows to {options.out}", "Wrote:", GREEN)
    else:
        console.emit(scored.csv)
    for count, what in ((scored.unanswered, "got no answer"), (scored.noted, "have a caution")):
        if count:
            console.note(f"{count:,} of {scored.rows:,} rows {what}. The last column says why.")
    return 0


def verify(options: Namespace) -> int:
    from logitreport.bundles.verify import findings

    found = findings(options.folder, options.spec, options.data, building.params(options))
    for finding in found:
        console.say(finding.text, f"{finding.subject}:", RED if finding.differs else GREEN)
    differs = any(finding.differs for finding in found)
    console.say(lead="Not verified." if differs else "Verified.", colour=RED if differs else GREEN)
    return int(differs)


def diff(options: Namespace) -> int:
    from logitreport.saved.reports import describe_changes

    console.say(describe_changes(options.old, options.new))
    return 0


def bundle(options: Namespace) -> int:
    from logitreport.bundles.packing import write_bundle

    job = building.job_for(options.spec, options.out, options)
    built = write_bundle(job, options.out, options.with_data, options.reports)
    building.show_findings(built.headline, built.cautions)
    holds = "with the data" if options.with_data else "without the data (--with-data adds them)"
    console.say(f"{options.out}, {holds}", "Wrote:", GREEN)
    return built.exit_code


COMMANDS: dict[str, Callable[[Namespace], int]] = {
    command.__name__: command
    for command in (building.build, init, check, schema, render, predict, verify, diff, bundle)
}
