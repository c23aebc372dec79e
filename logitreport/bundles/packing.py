"""`bundle`: one archive from which a colleague can read and rebuild a report.

The spec goes in as the report quotes it, and each file that it names goes where it then points.
So a rebuild gives the same bytes as the original.
"""

import posixpath
import shlex
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

import pyarrow as pa

from logitreport.analysis.study import Study, load
from logitreport.builds import inputs, pages
from logitreport.builds.destination import folder_for
from logitreport.builds.job import Built, Job
from logitreport.builds.run import run
from logitreport.bundles import pinning
from logitreport.bundles.archive import DESCRIPTION, REPORT, is_bundle
from logitreport.bundles.r_script import ROWS, marked_table, r_script, typed_rows
from logitreport.data.locate import base_folder, format_of
from logitreport.errors import OutputError, SpecError
from logitreport.privacy import shown_path
from logitreport.publish import disk, manifest, places
from logitreport.publish.manifest import MANIFEST, RESULTS, Place, sha256
from logitreport.results import file as saved
from logitreport.saved.row_files import csv_lines
from logitreport.spec import Spec
from logitreport.spec.loading import load_spec
from logitreport.zips import write_zip

EXPORT = "data.csv"
_EXTRAS = {"workbook": "excel", "labelled": "stats"}

Members = dict[str, bytes | Path]


class _Layout:
    """Where the spec and the files that it names lie in the archive."""

    def __init__(self, job: Job, spec: Spec) -> None:
        named = inputs.named_paths(job, spec)
        self.sources = inputs.resolved(job, spec.folder, named)
        self.written = {key: shown_path(path) for key, path in named.items()}
        ways = {
            key: posixpath.normpath(path.replace("\\", "/")) for key, path in self.written.items()
        }
        # The spec lies deep enough that no `..` leaves the archive.
        home = "specs/" * max((way.split("/").count("..") for way in ways.values()), default=0)
        self.spec = home + (job.spec.name if isinstance(job.spec, Path) else "study.yaml")
        self.paths = {key: posixpath.normpath(home + way) for key, way in ways.items()}
        self.data_option = "data" not in named
        if self.data_option:
            self.paths["data"] = f"data/{job.data.absolute().name}" if job.data else EXPORT

    def files(self, key: str) -> dict[str, Path]:
        source = self.sources.get(key)
        found = inputs.members(key, source)
        if source is None or not found:
            return {}
        # A folder stands for its files; a file or a glob, for those below its fixed part.
        depth = len(source.relative_to(base_folder(source)).parts)
        base = PurePosixPath(*PurePosixPath(self.paths[key]).parts[: -depth or None])
        return {str(base / name): file for name, file in found.items()}


def _place(target: str, folder: str) -> Place:
    way = posixpath.relpath(f"/{target}", f"/{folder}")
    return {"name": posixpath.basename(target), "path": way, "path_sha256": sha256(way)}


def _report(built: Built, layout: _Layout, spec_bytes: bytes) -> Members:
    """The report's files, with manifests that point into the archive."""
    members: Members = {
        f"{REPORT}/{path.relative_to(built.folder).as_posix()}": path for path in built.files
    }
    rewritten: dict[str, str] = {}
    for group in [*filter(None, (group["folder"] for group in built.groups)), ""]:
        stored, folder = manifest.load(built.folder / group), posixpath.join(REPORT, group)
        recipe = stored["built_from"]
        assert recipe is not None
        recipe["spec"] = _place(layout.spec, folder)
        recipe["inputs"]["spec"] = {posixpath.basename(layout.spec): sha256(spec_bytes)}
        recipe["inputs"]["params"] = {
            name: sha256(recipe["params"][name]) for name in recipe["inputs"]["params"]
        }
        recipe["paths"], recipe["absolute_paths"] = layout.written, {}
        recipe["data_given"] = layout.data_option
        recipe["data"] = _place(layout.paths["data"], folder) if layout.data_option else None
        if not group:
            stored["outputs"] |= rewritten
        members[posixpath.join(folder, MANIFEST)] = content = manifest.dumps(stored)
        rewritten[f"{group}/{MANIFEST}"] = sha256(content)
    return members


def _export(study: Study) -> Iterator[bytes]:
    yield csv_lines(pa.array([name]) for name in study.source.names)
    yield from (csv_lines(table.columns) for table in study.source.text_rows())


def _written(path: Path, chunks: Iterable[bytes]) -> Members:
    with path.open("wb") as file:
        file.writelines(chunks)
    return {path.name: path}


def _software(job: Job, spec: Spec, layout: _Layout) -> Members:
    kinds = {
        format_of(file) for key in ("data", "validation") for file in layout.files(key).values()
    }
    extras = [extra for kind, extra in _EXTRAS.items() if kind in kinds]
    extras += ["docx"] * ("docx" in job.formats or bool(spec.word_template))
    extras += ["excel"] * ("xlsx" in job.formats)
    name, wheel = pinning.wheel()
    lines = [f"./software/{name}", *pinning.pins(extras), ""]
    return {f"software/{name}": wheel, "requirements.txt": "\n".join(lines).encode()}


def _notes(job: Job, spec: Spec, layout: _Layout, built: Built, with_data: bool) -> Members:
    given = [layout.spec, "--format", ",".join(job.formats)]
    given += ["--data", layout.paths["data"]] * layout.data_option
    for name in sorted(job.params):
        given += ["--param", f"{name}={spec.shown_params[name]}"]
    arguments = ["build", *given, "--out", "rebuilt", "--force"]
    stored = manifest.load(built.folder)
    facts = {
        "format_version": manifest.FORMAT_VERSION,
        "spec": layout.spec,
        "report": REPORT,
        "data": layout.paths["data"],
        "with_data": with_data,
        "rebuild": arguments,
    }
    note = pages.fill(
        "bundle/README.txt.j2",
        **facts,
        title=spec.title,
        headline=built.headline,
        cautions=built.cautions,
        page=pages.link(REPORT, stored["outputs"]),
        command=shlex.join(["logitreport", *arguments]),
        continued=inputs.follows_last_build(job, spec) and f"rebuilt/{Path(layout.spec).stem}",
        r_rows=ROWS,
        second_file=layout.paths.get("validation"),
        repack=shlex.join(["logitreport", "bundle", *given, "--with-data", "--out", "whole.zip"]),
        is_export="data" not in layout.sources,
        recipe=stored["built_from"],
    )
    return {DESCRIPTION: manifest.dumps(facts), "README.txt": note.encode(errors="replace")}


def _merged(*groups: Mapping[str, bytes | Path]) -> Members:
    members: Members = {}
    for group in groups:
        for name, content in group.items():
            if members.setdefault(name, content) != content:
                raise OutputError(
                    f"A bundle has a {name} of its own, and the spec names another. Rename that."
                )
    return members


def _with_last_build(job: Job, spec: Spec, reports: Path, folder: Path) -> Job:
    """A job for `folder`, in which "What changed" comes out as a build into `reports` gives it."""
    last = folder_for(job.spec, reports)
    stored = inputs.follows_last_build(job._replace(folder=last), spec) and manifest.find(last)
    if stored:
        shutil.copytree(last, folder)
        if stored["built_from"] and isinstance(job.spec, Path):
            # The old way to the spec could lead from here to some other file.
            stored["built_from"]["spec"] = places.describe(job.spec, folder)
            (folder / MANIFEST).write_bytes(manifest.dumps(stored))
    return job._replace(folder=folder, force=True)


def _fit_to_pack(job: Job, out: Path, with_data: bool) -> Spec:
    if isinstance(job.spec, Path) and job.spec.is_dir():
        raise SpecError(f"{job.spec} is a folder. A bundle is made from one spec.")
    if out.is_file() and out.stat().st_size and not is_bundle(out):
        raise OutputError(f"{out} is not a logitreport bundle, and is kept. Give another --out.")
    spec = load_spec(job.spec, job.params)
    if spec.each:
        raise spec.error(("each",), "a bundle holds one model. Move the value to `params`.")
    if spec.min_cell and (with_data or spec.compare_with not in (None, "previous")):
        problem = "the data or the earlier results would show what this hides. Bundle without them."
        raise spec.error(("min_cell",), problem)
    return spec


def _for_r(job: Job, spec: Spec, built: Built, scratch: Path | None) -> Members:
    """model.R and, given a folder to hold them meanwhile, its rows and those of any query."""
    folders = {one["value"]: one["folder"] for one in built.groups if one["status"] == "built"}
    results = {
        group: saved.load(built.folder / (folder or "") / RESULTS)
        for group, folder in (folders.items() if folders else [(None, "")])
    }
    with load(spec, job.data, job.engine, job.scheduler) as study:
        members: Members = {"model.R": r_script(study, results).encode()}
        if scratch:
            members |= _written(scratch / ROWS, typed_rows(marked_table(study, results)))
        if scratch and job.data is None and not (spec.data and spec.data.path):
            members |= _written(scratch / EXPORT, _export(study))
    return members


def write_bundle(
    job: Job, out: Path, with_data: bool, reports: Path, cores: int | None = None
) -> Built:
    spec = _fit_to_pack(job, out, with_data)
    with tempfile.TemporaryDirectory() as scratch:
        job = _with_last_build(job, spec, reports, Path(scratch, REPORT))
        layout = _Layout(job, spec)
        data = inputs.DataFiles(layout.sources.get("data"))
        built = run(job, cores)
        recipe = manifest.load(built.folder)["built_from"]
        assert recipe is not None
        job = job._replace(formats=tuple(recipe["settings"]["formats"]))
        named = ["template", "word_template", "logo", "compare_with"]
        members = _merged(
            {layout.spec: spec.text.encode()},
            _report(built, layout, spec.text.encode()),
            _for_r(job, spec, built, Path(scratch) if with_data else None),
            _notes(job, spec, layout, built, with_data),
            _software(job, spec, layout),
            *map(layout.files, [*named, "data", "validation"] if with_data else named),
        )
        with disk.replacing_file(out) as file:
            write_zip(file, members)
            data.refuse_if_changed()
    return built
