"""Reading a source in a test, and looking at the result."""

import pickle
from math import isnan

import pytest
from hypothesis import HealthCheck, settings

from logitreport.data.source import open_source
from logitreport.errors import LogitReportError
from logitreport.spec.loading import load_spec
from logitreport.sums.memory import MemoryEngine

quick = settings(
    max_examples=200,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


class PicklingEngine:
    """Sends all work and parts through pickle, as an engine on other machines does."""

    in_memory = False

    def each(self, pieces, work):
        return MemoryEngine().each(*pickle.loads(pickle.dumps((pieces, work))))

    def store(self, pieces, work):
        return MemoryEngine().store(*pickle.loads(pickle.dumps((pieces, work))))


def source(data=None, options=None, **keys):
    spec = load_spec({"formula": "y ~ x", "family": "binary", "data": options, **keys})
    return open_source(spec, data), spec


def read(data=None, wanted=None, options=None, engine=None, **keys):
    opened, spec = source(data, options, **keys)
    wanted = dict.fromkeys(filter(None, opened.names)) if wanted is None else wanted
    return opened.read(wanted, spec.variables, engine or PicklingEngine())


def refusal(*arguments, **keys):
    with pytest.raises(LogitReportError) as caught:
        read(*arguments, **keys)
    return str(caught.value)


def frames(table):
    return table.frames.total(_listed)


def _listed(frame):
    return [frame]


def lines(table):
    return [line for frame in frames(table) for line in frame.lines.tolist()]


def cells(table):
    """Each column as numbers or level names, with None for a missing cell."""
    found = {}
    for name, column in table.columns.items():
        values = [value for frame in frames(table) for value in frame.cells[name].tolist()]
        if column.kind == "category":
            found[name] = [None if code < 0 else column.levels[code] for code in values]
        else:
            found[name] = [None if isnan(value) else value for value in values]
    return found


def notes(table):
    return {note["code"]: note for note in table.reading}
