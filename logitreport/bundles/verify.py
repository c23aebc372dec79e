"""`verify`: is a report as it was built, and do its inputs still give its numbers?"""

from collections.abc import Mapping
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

from logitreport import render
from logitreport.analysis.study import Study, load
from logitreport.builds import inputs
from logitreport.builds.job import Job
from logitreport.builds.software import software
from logitreport.builds.sources import data_hashes
from logitreport.bundles.archive import unpacked_report
from logitreport.errors import LogitReportError, OutputError, SpecError
from logitreport.names import listing
from logitreport.publish import manifest, places
from logitreport.publish.manifest import MANIFEST, RESULTS, Hashes, Manifest, Place, Recipe
from logitreport.results import FORMAT_VERSION
from logitreport.results import file as saved
from logitreport.results.agreement import RELATIVE, mismatches
from logitreport.spec.loading import load_spec

_MOST_SHOWN = 5


class Checked(NamedTuple):
    subject: str
    text: str
    differs: bool = True


def findings(
    folder: Path, spec: Path | None, data: Path | None, params: Mapping[str, str]
) -> list[Checked]:
    folder = folder.parent if folder.name in (MANIFEST, RESULTS) else folder
    if folder.is_file():
        with unpacked_report(folder) as report:
            return findings(report, spec, data, params)
    stored = manifest.load(folder)
    recipe = stored["built_from"]
    if recipe is None:
        raise OutputError(f"{folder} was only rendered. Verify the folder that `build` wrote.")
    for place in _reports(folder, stored, recipe).values():
        if (results := place / RESULTS).is_file():
            manifest.versioned(results.read_bytes(), str(results), FORMAT_VERSION)
    job = Job(
        spec or _found(recipe["spec"], folder, "spec"),
        folder,
        data=data or (_found(recipe["data"], folder, "data") if recipe["data_given"] else None),
        params={name: recipe["params"].get(name, "") for name in recipe["inputs"]["params"]}
        | dict(params),
        engine="stream" if recipe["settings"]["engine"] == "dask" else recipe["settings"]["engine"],
    )
    if not job.spec.is_file():
        raise SpecError(f"{job.spec} is not a file. Give the path of the report's spec.")
    return [_files(folder, stored, recipe), _software(recipe), *_rebuilt(job, stored, recipe)]


def _found(place: Place | None, folder: Path, option: str) -> Path:
    if place is None:
        raise SpecError(f"{folder} was built with the {option} given from Python. Add --{option}.")
    for path in (places.locate(place, folder), Path(place["name"])):
        if path and inputs.members(option, path):
            return path
    raise SpecError(
        f"The {option} of {folder}, {place['path'] or place['name']}, cannot be found. "
        f"Give the path with --{option}."
    )


def _reports(folder: Path, stored: Manifest, recipe: Recipe) -> dict[str | None, Path]:
    """The folder of each set of results that this build made, by group."""
    if not stored["groups"]:
        return {recipe["group"]: folder}
    built = (group for group in stored["groups"] if group["status"] == "built")
    return {group["value"]: folder / (group["folder"] or "") for group in built}


def _files(folder: Path, stored: Manifest, recipe: Recipe) -> Checked:
    damage = manifest.damage(folder, stored)
    if not damage and recipe["software"] == software():
        # Hashes alone would miss an edit that was also made to the manifest.
        for place in _reports(folder, stored, recipe).values():
            page = place / "report.html"
            if "html" in recipe["settings"]["formats"] and not _follows_from_results(page):
                damage[page.relative_to(folder).as_posix()] = "edited"
    if not damage:
        return Checked("Report files", "as they were built.", differs=False)
    told = [
        f"{name} {'was edited' if state == 'edited' else 'is missing'}"
        for name, state in damage.items()
    ]
    return Checked("Report files", "; ".join(told) + ".")


def _follows_from_results(page: Path) -> bool:
    recipe = manifest.load(page.parent)["built_from"]
    index = recipe.get("index") if recipe else None
    again = render.render(saved.load(page.with_name(RESULTS)), ["html"], index)
    return page.is_file() and page.read_bytes() == again[page.name]


def _software(recipe: Recipe) -> Checked:
    """Other software is no fault in itself: the numbers decide."""
    then, now = recipe["software"], software()
    told = [
        f"{name} differs" if " " in name else f"{name} was {version}, is {now[name]}"
        for name, version in then.items()
        if version != now.get(name, version)  # an extra that is absent was not needed
    ]
    return Checked("Software", f"changed ({'; '.join(told)})." if told else "the same.", False)


def _compared(subject: str, then: Hashes, now: Hashes) -> Checked:
    if then == now or (len(then) == len(now) == 1 and [*then.values()] == [*now.values()]):
        return Checked(subject, "the same.", differs=False)
    names = sorted({name for name, _ in then.items() ^ now.items()})
    return Checked(subject, f"changed ({listing(names, _MOST_SHOWN)}).")


def _rebuilt(job: Job, stored: Manifest, recipe: Recipe) -> list[Checked]:
    then = recipe["inputs"]
    found: list[Checked] = []
    if recipe["spec"]:
        found.append(_compared("Spec", then["spec"], inputs.spec_hash(job)))
    try:
        spec = load_spec(job.spec, job.params)
        paths = inputs.resolved(job, spec.folder, inputs.named_paths(job, spec))
        now = inputs.all_but_data(job, {}, paths)
        others = {
            "Parameters": (then["params"], now["params"]),
            "Templates": (then["templates"], now["templates"]),
            "Logo": (then["logo"], now["logo"]),
        }
        found += [_compared(subject, *pair) for subject, pair in others.items() if any(pair)]
        data = inputs.DataFiles(paths.get("data"))
        was_file = "rows" not in then["data"]
        if was_file and job.data is None and "data" in paths and not data.files:
            raise SpecError(
                f"The data, {paths['data'].name}, cannot be found. Give the path with --data."
            )
        if data.files:
            found.append(
                _compared("Data", then["data"], data.hashes)
                if was_file
                else Checked("Data", "not a file then, so only the numbers can tell.", False)
            )
        with load(spec, job.data, job.engine) as study:
            if not data.files:
                found.append(_compared("Data", then["data"], data_hashes(data, study.source)))
            found.append(_numbers(study, _reports(job.folder, stored, recipe)))
    except LogitReportError as error:
        if not any(finding.differs for finding in found):
            raise
        found.append(Checked("Numbers", f"cannot be computed again.\n{indent(str(error), '  ')}"))
    return found


def _numbers(study: Study, reports: Mapping[str | None, Path]) -> Checked:
    told = []
    for group, folder in reports.items():
        where = "" if group is None else f"{group}: "
        try:
            found = mismatches(saved.load(folder / RESULTS), study.analyze(group))
        except LogitReportError as error:
            told.append(f"{where}{error}")
            continue
        told += [
            f"{where}{one.place} is stored as {one.stored!r}, now {one.fresh!r}" for one in found
        ]
    if not told:
        return Checked("Numbers", f"a new fit agrees, to 1 part in {1 / RELATIVE:,.0f}.", False)
    lines = "".join(f"\n  {line}" for line in told[:_MOST_SHOWN])
    rest = f"\n  and {len(told) - _MOST_SHOWN:,} more" if len(told) > _MOST_SHOWN else ""
    return Checked("Numbers", f"a new fit does not agree.{lines}{rest}")
