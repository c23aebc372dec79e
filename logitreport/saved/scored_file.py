"""`predict`: the rows of a file as they are written, each with its probabilities."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from logitreport.analysis.new_rows import Predicting, Unseen
from logitreport.builds.history import results_file
from logitreport.data.source import Source
from logitreport.errors import DataError, OutputError
from logitreport.names import match, suggestion
from logitreport.publish import disk
from logitreport.results import file as saved
from logitreport.saved import row_files
from logitreport.saved.column_types import column_types, typed
from logitreport.spec.loading import reading_options

_ENDINGS = (".csv", ".xlsx", ".parquet")


@dataclass(frozen=True)
class Scored:
    source: Source
    kept: list[int]  # the places of the columns that are copied
    answers: pa.Table  # any tenths, the chances with their limits, then `note`

    @property
    def rows(self) -> int:
        return len(self.answers)

    @property
    def unanswered(self) -> int:
        return self.answers.column(0).null_count

    @property
    def noted(self) -> int:
        """Answered, but with a caution."""
        return pc.not_equal(self.answers["note"], "").combine_chunks().true_count - self.unanswered

    def _names(self) -> list[str]:
        """Each is different. The added columns keep theirs, which other programs look for."""
        given, added = [self.source.names[place] for place in self.kept], self.answers.column_names
        names: list[str] = []
        for name in given:
            is_taken = name in added or (name != "" and name in names)
            while is_taken:
                name += "_input"
                is_taken = name in given or name in added or name in names
            names.append(name)
        return [*names, *added]

    def _copied(self) -> Iterator[pa.Table]:
        return (part.select(self.kept) for part in self.source.text_rows())

    def _parts(self, types: Sequence[pa.DataType] | None = None) -> Iterator[pa.Table]:
        done, names = 0, self._names()
        for part in self._copied():
            copied = part.columns if types is None else map(typed, part.columns, types)
            yield pa.table([*copied, *self.answers.slice(done, len(part)).columns], names=names)
            done += len(part)

    @property
    def csv(self) -> Iterator[bytes]:
        return row_files.csv_file(self._names(), self._parts())

    def save(self, out: Path) -> None:
        ending, names = out.suffix.lower(), self._names()
        if ending not in (".xlsx", ".parquet"):
            disk.replace_file(out, self.csv)
            return
        if ending == ".xlsx" and (
            self.rows > row_files.EXCEL_ROWS or len(names) > row_files.EXCEL_COLUMNS
        ):
            raise OutputError(f"{out}: the table is too large for Excel. Write .csv or .parquet.")
        given = [self.source.names[place] for place in self.kept]
        types = column_types(given, self._copied(), self.source.files)
        with disk.replacing_file(out) as file:
            if ending == ".xlsx":
                first = next(at for at in range(len(given), len(names)) if names[at][:2] == "p_")
                chances = range(first, len(names) - 1)
                row_files.write_excel(file, names, self._parts(types), chances)
            else:
                schema = pa.schema(zip(names, types + self.answers.schema.types, strict=True))
                row_files.write_parquet(file, schema, self._parts(types))


def _is_scored(path: Path) -> bool:
    """Whether `predict` wrote the file, as far as that shows."""
    try:
        if path.suffix.lower() == ".xlsx":
            return row_files.is_own_excel(path)
        if path.suffix.lower() == ".parquet":
            from pyarrow.parquet import read_schema

            names = read_schema(path).names
        else:
            with path.open(encoding="utf-8", newline="") as file:
                names = next(csv.reader(file))
    except (OSError, ValueError, csv.Error):
        return False
    return names[-1:] == ["note"] and [name[:2] for name in names[-7:-1]] == ["p_"] * 6


def _check_out(out: Path, inputs: Sequence[Path], force: bool) -> None:
    if out.exists() and not out.is_file():
        return  # a pipe or a device takes CSV
    if out.exists() and any(out.samefile(path) for path in inputs):
        raise OutputError(f"{out} is an input, and would be lost. Give another --out.")
    if out.suffix.lower() not in _ENDINGS:
        raise OutputError(f"{out} must end in .csv, .xlsx or .parquet, which sets its format.")
    if out.exists() and out.stat().st_size and not (force or _is_scored(out)):
        raise OutputError(
            f"{out} was not written by `predict`, or has been changed since, and is kept. Give "
            "another --out, or add --force to replace it."
        )


def _kept(source: Source, keep: Sequence[str] | None) -> list[int]:
    """Each entry of `keep` is a column's name, or names with commas between them."""
    if keep is None:
        return list(range(len(source.names)))
    places = []
    for entry in keep:
        for typed_name in filter(None, [entry] if match(entry, source.names) else entry.split(",")):
            if (name := match(typed_name, source.names)) is None:
                nearest = suggestion(typed_name, list(filter(None, source.names)))
                raise DataError(f'--keep: {source.name} has no column "{typed_name}". {nearest}')
            places.append(source.names.index(name))
    return list(dict.fromkeys(places))


def score(
    results: Path,
    data: Path,
    out: Path | None,
    reading: Mapping[str, object],
    keep: Sequence[str] | None = None,
    force: bool = False,
    unseen: Unseen = "error",
    tenths: bool = False,
) -> Scored:
    """`reading` holds keys of a spec's `data`, such as `encoding`. `out` is only checked."""
    path = results_file(results)
    model = Predicting.of(saved.load(path))
    source = model.open(data, reading_options(reading))
    kept = _kept(source, keep)
    if out:
        _check_out(out, [path, *source.files], force)
    predicted = model(source, unseen)
    predicted = model.with_tenths(predicted) if tenths else predicted
    answers = pa.Table.from_pandas(predicted, preserve_index=False)
    note = answers["note"].cast(pa.string())
    return Scored(source, kept, answers.drop_columns("note").append_column("note", note))
