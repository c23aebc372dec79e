"""`verify`: is a report as it was built, and do its inputs still give its numbers?"""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

from logitreport import render
from logitreport.analysis.study import Study
from logitreport.builds import inputs
from logitreport.builds.job import Job
from logitreport.builds.software import software
from logitreport.builds.sources import Sources
from logitreport.bundles.archive import unpacked_report
from logitreport.errors import LogitReportError, OutputError, SpecError
from logitreport.names import listing
from logitreport.publish import manifest, places
from logitreport.publish.manifest import MANIFEST, RESULTS, Hashes, Manifest, Place, Recipe
from logitreport.results import FORMAT_VERSION
from logitreport.results import file as saved
from logitreport.results.agreement import RELATIVE, Mismatch, lasting_mismatches, mismatches
from logitreport.spec.loading import load_spec

_MOST_SHOWN = 5
_FIRST_FORMAT = (
    "These results are of format 1, so the fit used their own kind of errors and bases, and "
    "only the counts, coefficients and odds ratios were compared. A new build may give other "
    "intervals, chances and cautions."
)


class Verified(NamedTuple):
    subject: str
    text: str
    differs: bool = True


def findings(
    folder: Path, spec: Path | None, data: Path | None, params: Mapping[str, str]
) -> list[Verified]:
    folder = folder.parent if folder.name in (MANIFEST, RESULTS) else folder
    if folder.is_file():
        with unpacked_report(folder) as report:
            return findings(report, spec, data, params)
    stored = manifest.load(folder)
    recipe = stored["built_from"]
    if recipe is None:
        raise OutputError(f"{folder} was only rendered. Verify the folder that `build` wrote.")
    reports = _reports(folder, stored, recipe)
    for place in reports.values():
        if (results := place / RESULTS).is_file():
            manifest.versioned(results.read_bytes(), str(results), FORMAT_VERSION)
    found = [_files(folder, stored, recipe), _software(recipe)]
    if not stored["groups"] or not _are_of_each(reports):
        return found + _rebuilt(_job(folder, recipe, spec, data, params), stored, recipe)
    for name, place in reports.items():
        inner = manifest.load(place)
        if own := inner["built_from"]:
            each = _rebuilt(_job(place, own, spec, data, params), inner, own)
            found += [one._replace(subject=f"{one.subject} ({name})") for one in each]
    return found


def _are_of_each(reports: Mapping[str | None, Path]) -> bool:
    """Under `each`, a subfolder has parameters of its own where under `by` it has a group."""
    recipes = (stored["built_from"] for stored in map(manifest.find, reports.values()) if stored)
    return any(recipe and recipe["group"] is None for recipe in recipes)


def _job(
    folder: Path, recipe: Recipe, spec: Path | None, data: Path | None, params: Mapping[str, str]
) -> Job:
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
    return job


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


def _files(folder: Path, stored: Manifest, recipe: Recipe) -> Verified:
    damage = manifest.damage(folder, stored)
    if not damage and recipe["software"] == software():
        # Hashes alone would miss an edit that was also made to the manifest.
        for place in _reports(folder, stored, recipe).values():
            page = place / "report.html"
            if "html" in recipe["settings"]["formats"] and not _follows_from_results(page):
                damage[page.relative_to(folder).as_posix()] = "edited"
    if not damage:
        return Verified("Report files", "as they were built.", differs=False)
    told = [
        f"{name} {'was edited' if state == 'edited' else 'is missing'}"
        for name, state in damage.items()
    ]
    return Verified("Report files", "; ".join(told) + ".")


def _follows_from_results(page: Path) -> bool:
    recipe = manifest.load(page.parent)["built_from"]
    index = recipe.get("index") if recipe else None
    again = render.render(saved.load(page.with_name(RESULTS)), ["html"], index)
    return page.is_file() and page.read_bytes() == again[page.name]


def _software(recipe: Recipe) -> Verified:
    """Other software is no fault in itself: the numbers decide."""
    then, now = recipe["software"], software()
    told = [
        f"{name} differs" if " " in name else f"{name} was {version}, is {now[name]}"
        for name, version in then.items()
        if version != now.get(name, version)  # an extra that is absent was not needed
    ]
    return Verified("Software", f"changed ({'; '.join(told)})." if told else "the same.", False)


def _compared(subject: str, then: Hashes, now: Hashes) -> Verified:
    if then == now or (len(then) == len(now) == 1 and [*then.values()] == [*now.values()]):
        return Verified(subject, "the same.", differs=False)
    names = sorted({name for name, _ in then.items() ^ now.items()})
    return Verified(subject, f"changed ({listing(names, _MOST_SHOWN)}).")


def _rebuilt(job: Job, stored: Manifest, recipe: Recipe) -> list[Verified]:
    then = recipe["inputs"]
    found: list[Verified] = []
    if recipe["spec"]:
        found.append(_compared("Spec", then["spec"], inputs.spec_hash(job)))
    try:
        sources = Sources(job, load_spec(job.spec, job.params), {}, {})
        now, data = sources.used, sources.data
        others = {
            "Parameters": (then["params"], now["params"]),
            "Templates": (then["templates"], now["templates"]),
            "Validation data": (then.get("validation", {}), now.get("validation", {})),
            "Logo": (then["logo"], now["logo"]),
        }
        found += [_compared(subject, *pair) for subject, pair in others.items() if any(pair)]
        was_file = "rows" not in then["data"]
        if was_file and job.data is None and data.path and not data.files:
            missing = f"The data, {data.path.name}, cannot be found."
            raise SpecError(f"{missing} Give the path with --data.")
        if data.files:
            found.append(
                _compared("Data", then["data"], data.hashes)
                if was_file
                else Verified("Data", "not a file then, so only the numbers can tell.", False)
            )
        with sources.study(None) as study:
            if not data.files:
                found.append(_compared("Data", then["data"], now["data"]))
            found.append(_numbers(study, _reports(job.folder, stored, recipe)))
    except LogitReportError as error:
        if not any(finding.differs for finding in found):
            raise
        found.append(Verified("Numbers", f"cannot be computed again.\n{indent(str(error), '  ')}"))
    return found


def _refitted(study: Study, group: str | None, path: Path) -> tuple[list[Mismatch], bool]:
    """How a new fit differs from the results, and whether they are of the first format."""
    stored = saved.load(path)
    spec = study.spec
    if json.loads(path.read_bytes())["format_version"] > 1:
        earlier = stored if spec.compare_with or spec.history else None
        return mismatches(stored, study.keeping(earlier).analyze(group)), False
    if spec.errors == "auto" and not spec.sampling_weights:
        spec = spec.model_copy(
            update={"errors": "model" if stored["errors"] == "model" else "robust"}
        )
        study = replace(study, spec=spec, plan=replace(study.plan, spec=spec))
    return lasting_mismatches(stored, study.keeping(stored).analyze(group)), True


def _numbers(study: Study, reports: Mapping[str | None, Path]) -> Verified:
    told, is_old = [], False
    for group, folder in reports.items():
        where = "" if group is None else f"{group}: "
        try:
            found, is_old = _refitted(study, group, folder / RESULTS)
        except LogitReportError as error:
            told.append(f"{where}{error}")
            continue
        told += [
            f"{where}{one.place} is stored as {one.stored!r}, now {one.fresh!r}" for one in found
        ]
    if not told:
        agrees = f"a new fit agrees, to 1 part in {1 / RELATIVE:,.0f}."
        return Verified("Numbers", f"{agrees} {_FIRST_FORMAT}" if is_old else agrees, False)
    lines = "".join(f"\n  {line}" for line in told[:_MOST_SHOWN])
    rest = f"\n  and {len(told) - _MOST_SHOWN:,} more" if len(told) > _MOST_SHOWN else ""
    return Verified("Numbers", f"a new fit does not agree.{lines}{rest}")
