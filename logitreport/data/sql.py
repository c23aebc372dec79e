"""The result of a query, as rows."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import pyarrow as pa

from logitreport.data.databases import Cursor, DatabaseError, bind, database_at
from logitreport.data.reader import (
    RawRows,
    Reader,
    RowsPiece,
    column_name,
    combined,
    from_objects,
    row_numbers,
)
from logitreport.errors import DataError
from logitreport.privacy import without_secrets
from logitreport.spec import DataSpec, Spec
from logitreport.table import FRAME_ROWS

# Cells come as Python objects, which are large.
_CELLS_IN_A_FETCH = 2_000_000


class Query(Reader):
    def __init__(self, spec: Spec) -> None:
        options = spec.data or DataSpec()
        self.decimal = options.decimal
        key = ("data", "database_env" if options.database_env else "database")
        text = options.database or os.environ.get(options.database_env or "")
        if not text:
            raise spec.error(key, f"the environment variable {options.database_env} is not set.")
        try:
            self.database = database_at(text.strip(), spec.folder)
        except ValueError as error:
            raise spec.error(key, str(error)) from None
        self.origin = f"the query to {self.database.name}"
        try:
            self.statement = bind(options.query or "", spec.params, self.database.marker)
        except ValueError as error:
            raise spec.error(("data", "query"), str(error)) from None
        self.place = str(spec.error(("data", "query"), ""))
        with self._result(rows=False) as result:
            self.names = _names(result)

    @contextmanager
    def _result(self, rows: bool) -> Iterator[Cursor]:
        try:
            with self.database.run(self.statement, rows) as result:
                yield result
        except DatabaseError as error:
            raise DataError(self.place + self._cause(str(error))) from None

    def _cause(self, text: str) -> str:
        if self.database.password:
            text = text.replace(self.database.password, "***")
        text = without_secrets(text).removesuffix(".")
        if any(words in text for words in ("readonly", "read-only", "READ ONLY")):
            return f"a query may only read ({text})."
        return f"the database says: {text}{'' if text.endswith('?') else '.'}"

    def pieces(self, places: Sequence[int]) -> list[RowsPiece]:
        return [partial(self._rows, list(places))]

    def _rows(self, places: list[int]) -> Iterator[RawRows]:
        with self._result(rows=True) as result:
            if _names(result) != self.names:
                raise DataError(f"The columns of {self.origin} changed while it was being read.")
            before, size = 0, min(FRAME_ROWS, _CELLS_IN_A_FETCH // max(len(self.names), 1))
            while rows := result.fetchmany(size):
                arrays = [from_objects(column, self.decimal) for column in zip(*rows, strict=True)]
                batch = pa.record_batch(arrays, names=self.names)
                columns = [batch.column(place) for place in places]
                digest = hashlib.sha256(ascii((self.names, batch.schema.types)).encode())
                digest.update(batch.serialize())
                lines = row_numbers(before, batch.num_rows)
                self.held = self.held or RawRows(batch.columns, lines, self.origin)
                yield RawRows(columns, lines, self.origin, digest=digest.hexdigest())
                before += batch.num_rows

    def digest(self) -> str:
        return combined(rows.digest for rows in self._rows([]))


def _names(result: Cursor) -> list[str]:
    return [column_name(column[0]) for column in result.description or ()]
