"""The files that a path stands for."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path
from urllib.parse import unquote

from logitreport.errors import DataError
from logitreport.names import listing, suggestion

COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst", ".zip")
_SUFFIXES = {
    "text": (".csv", ".tsv", ".tab"),
    "parquet": (".parquet", ".parq", ".pq"),
    "workbook": (".xlsx", ".xlsm", ".xls", ".ods"),
    "labelled": (".sav", ".zsav", ".por", ".dta", ".sas7bdat", ".xpt"),
}
_LAKES = {"a Delta": "_delta_log", "an Iceberg": "metadata/*.metadata.json", "a Hudi": ".hoodie"}


class NotFound(DataError):
    """No file is at the path."""


def expanded(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises for ~nobody)


def inner_suffix(path: Path) -> str:
    """The ending that says what kind of file it is, as .csv does in a.csv.gz."""
    suffix = path.suffix.lower()
    return Path(path.stem).suffix.lower() if suffix in COMPRESSIONS else suffix


def format_of(path: Path) -> str | None:
    suffix = inner_suffix(path)
    return next((name for name, suffixes in _SUFFIXES.items() if suffix in suffixes), None)


def base_folder(path: Path) -> Path:
    """The folder below which the files are looked for."""
    if path.is_dir():
        return path
    return next(folder for folder in path.parents if folder.is_dir())


def data_files(path: Path) -> list[Path]:
    """A file itself, the tables in a folder and its subfolders, or the matches of a glob."""
    try:
        if path.is_file():
            return [path]
        base = base_folder(path)
        pattern = path.relative_to(base).as_posix()
        if base == path:
            files = _visible(base, "**/*")
            tables = [file for file in files if format_of(file)]
            files = tables or [file for file in files if file.suffix.lower() == ".txt"]
        elif re.search(r"[*?\[]", pattern):
            files = _visible(base, pattern)
        else:
            raise _not_found(path, base)
    except (OSError, ValueError, StopIteration) as error:
        cause = getattr(error, "strerror", None) or "this is not a usable path"
        raise DataError(f"{path.name}: {cause}.") from None
    if not files:
        raise NotFound(f"{path.name or '.'}: there are no data files here. Check the path.")
    _refuse_lakes(files)
    formats = {format_of(file) or "text": file.name for file in files}
    if len(formats) > 1:
        raise DataError(
            f"{path.name}: these files are of unlike kinds, such as {listing(formats.values())}. "
            f"Choose one kind with a glob, such as {base.name}/*{files[0].suffix}."
        )
    return files


def _matches(folder: Path, parts: Sequence[str], above: frozenset[Path]) -> Iterator[Path]:
    """Files and broken links. Path.glob would pass over both those and linked folders."""
    part, rest = parts[0], parts[1:]
    if part == "**":
        if (real := folder.resolve()) in above:
            return
        above |= {real}
        yield from _matches(folder, rest or ["*"], above)
        part, rest = "*", parts
    for child in sorted(folder.iterdir()):
        if fnmatch(child.name, part) and not child.name.startswith("."):
            if rest and child.is_dir():
                yield from _matches(child, rest, above)
            elif (child.is_file() and not rest) or not (child.exists() or parts[0] == "**"):
                yield child


def _refuse_broken(files: Iterable[Path], base: Path) -> None:
    for file in files:
        if not file.exists():
            name = file.relative_to(base).as_posix()
            raise DataError(f"{name} is a link to something that is not there. Mend or remove it.")


def _visible(base: Path, pattern: str) -> list[Path]:
    """Spark, Excel, macOS and our own reports leave their files beside the data."""
    files = [
        file
        for file in _matches(base, pattern.split("/"), frozenset())
        if not any(part.startswith(("_", "~$")) for part in file.relative_to(base).parts)
        and not _is_in_a_report(file)
    ]
    _refuse_broken(files, base)
    # A link such as latest.csv must not count its rows twice. A file's own name goes before it.
    real_base, once = base.resolve(), {}
    for file in files:
        if (real := file.resolve()) not in once or real == real_base / file.relative_to(base):
            once[real] = file
    return sorted(once.values(), key=Path.as_posix)


def _refuse_lakes(files: Iterable[Path]) -> None:
    """Only the log of such a table says which of its files have been replaced."""
    parents = {file.parent for file in files if format_of(file) == "parquet"}
    real = [parent.resolve() for parent in parents]
    for folder in sorted({above for one in real for above in (one, *one.parents)}):
        for kind, sign in _LAKES.items():
            if any(folder.glob(sign)):
                raise DataError(
                    f"{folder.name} is {kind} table, whose folder also keeps rows that were "
                    "replaced or deleted. Export its current rows as Parquet, or read it with "
                    "its own library and pass it as `data=` in Python."
                )


def _is_in_a_report(file: Path) -> bool:
    return file.parent.name == "tables" and (file.parent.parent / "results.json").is_file()


def catalogues(files: Iterable[Path]) -> list[Path]:
    """SAS keeps value labels in a file beside the data."""
    found: list[Path] = []
    for file in files:
        if file.suffix.lower() == ".sas7bdat":
            beside = file.with_suffix(".sas7bcat"), file.with_name("formats.sas7bcat")
            found += [path for path in beside if path.is_file()][:1]
    return found


def _not_found(path: Path, base: Path) -> DataError:
    if path.exists():
        return DataError(f"{path.name} is a pipe or a device. Save the data in a file.")
    absent = path.relative_to(base).parts
    beside = sorted(file.name for file in base.iterdir() if format_of(file) or file.is_dir())
    nearest = suggestion(absent[0], [name for name in beside if not name.startswith(".")])
    return NotFound(f"{'/'.join(absent[-3:])}: there is no such file. {nearest}")


def partition_values(relative: Path) -> dict[str, str]:
    """The columns that Hive-style folders such as year=2024 stand for."""
    pairs = (part.partition("=") for part in relative.parent.parts)
    return {
        unquote(name): "" if value == "__HIVE_DEFAULT_PARTITION__" else unquote(value)
        for name, equals, value in pairs
        if equals
    }


def unhidden_files(folder: Path, pattern: str) -> list[Path]:
    return [file for file in _unhidden(folder, pattern) if file.exists()]


def _unhidden(folder: Path, pattern: str) -> list[Path]:
    return sorted(_matches(folder, ["**", pattern], frozenset())) if folder.is_dir() else []


def template_files(folder: Path) -> list[Path]:
    """The folder may also hold data and specs, and those may hold passwords."""
    files = [
        file
        for file in _unhidden(folder, "*")
        if file.suffix in (".j2", ".css", ".js")
        or (
            file.suffix in (".yaml", ".yml")
            and file.relative_to(folder).parts[0].startswith("sentences")
        )
    ]
    _refuse_broken(files, folder)
    return files
