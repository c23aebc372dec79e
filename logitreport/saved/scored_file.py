"""`predict`: the rows of a file as they are written, each with its probabilities, as CSV."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from logitreport.analysis.study import predict
from logitreport.builds.history import results_file
from logitreport.data import open_source
from logitreport.errors import OutputError
from logitreport.render.csv_tables import spreadsheet_text
from logitreport.results import file as saved
from logitreport.spec.loading import declared_missing, reading_spec

# The cells that `spreadsheet_text` need not see, so that a million rows take seconds.
_HARMLESS = r"^(-?[0-9.]+(e[-+]?[0-9]+)?|[0-9-]{10}|[0-9A-Za-z _.,:/()]*)$"


class Scored(NamedTuple):
    csv: Iterator[bytes]
    rows: int
    unanswered: int
    noted: int  # answered, but with a caution


def _guarded(cells: Any) -> Any:
    doubtful = pc.unique(cells.filter(pc.invert(pc.match_substring_regex(cells, _HARMLESS))))
    if not len(doubtful):
        return cells
    safe = pa.array(map(spreadsheet_text, doubtful.to_pylist()), cells.type)
    return pc.coalesce(safe.take(pc.index_in(cells, doubtful)), cells)


def csv_lines(columns: Iterable[Any]) -> bytes:
    """Arrow's own writer would put quotes round every cell."""
    fields = []
    for cells in columns:
        quoted = pc.binary_join_element_wise('"', pc.replace_substring(cells, '"', '""'), '"', "")
        fields.append(pc.if_else(pc.match_substring_regex(cells, '[",;\t\r\n]'), quoted, cells))
    return "".join(
        f"{line}\n" for line in pc.binary_join_element_wise(*fields, ",").to_pylist()
    ).encode()


def _header(given: Sequence[str], added: Sequence[str]) -> list[str]:
    """The added columns keep their names, which other programs look for."""
    names = []
    for name in given:
        is_taken = name in added
        while is_taken:
            name += "_input"
            is_taken = name in given or name in added
        names.append(name)
    return [*names, *added]


def _joined(names: Sequence[str], rows: Iterable[pa.Table], answers: pa.Table) -> Iterator[bytes]:
    header = _header(names, answers.column_names)
    yield csv_lines(pa.array([spreadsheet_text(name)]) for name in header)
    done = 0
    for table in rows:
        added = answers.slice(done, len(table)).columns
        columns = [*table.columns, *(cells.cast(pa.string()).fill_null("") for cells in added)]
        yield csv_lines(map(_guarded, columns))
        done += len(table)


def score(results: Path, data: Path, out: Path | None, reading: Mapping[str, Any]) -> Scored:
    """`reading` holds keys of a spec's `data`, such as `encoding`."""
    path = results_file(results)
    if out and out.resolve() in (data.resolve(), path.resolve()):
        raise OutputError(f"{out} is an input, and would be lost. Give another --out.")
    model = saved.load(path)
    about = model["about"]
    marks = [*declared_missing(about["spec_text"], about["params"]), *reading.get("missing", ())]
    # The formula chooses the sheet and the header, which must be those that are scored.
    spec = reading_spec({**reading, "missing": marks or None}, about["formula"])
    source = open_source(spec, data)
    answers = predict(model, data, spec.data)
    is_answered = answers.iloc[:, 0].notna()
    has_note = answers["note"].fillna("") != ""
    table = pa.Table.from_pandas(answers, preserve_index=False)
    return Scored(
        _joined(source.names, source.text_rows(), table),
        len(answers),
        int((~is_answered).sum()),
        int((is_answered & has_note).sum()),
    )
