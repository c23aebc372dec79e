"""The stages in order: read, prepare, fit, analyse."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from logitreport.analysis.about import about
from logitreport.analysis.assemble import assemble
from logitreport.analysis.other_models import OtherModels, check_other_models
from logitreport.analysis.refitter import Refitter, main_sample
from logitreport.analysis.second_file import second_file
from logitreport.analysis.validating import add_validation
from logitreport.checks.identifiers import Identifier, find_identifiers
from logitreport.data.source import Source, open_source
from logitreport.design.by_group import find_groups, group_table
from logitreport.design.holding_out import fitting_rows
from logitreport.design.plan import Plan, make_plan
from logitreport.design.sample import Sample
from logitreport.design.sharing import wanted_by
from logitreport.errors import SpecError
from logitreport.estimators.choosing import fit_model
from logitreport.estimators.model import Model
from logitreport.questions.agenda import Agenda, settle_agenda
from logitreport.results import Results
from logitreport.results.about import About
from logitreport.results.hiding import hide
from logitreport.spec import Spec
from logitreport.sums import ENGINES
from logitreport.sums.blas import one_blas_thread
from logitreport.sums.memory import MemoryEngine
from logitreport.sums.parts import Engine
from logitreport.sums.progress import Watch, Watched
from logitreport.table import Table

# `auto` streams once the columns in use would take more than this.
_MOST_BYTES_IN_MEMORY = 300_000_000
# About how many passes each stage takes, for the estimate of the time left.
_FIT_PASSES, _ANALYSIS_PASSES = 14, 12


@dataclass(frozen=True)
class Study:
    spec: Spec
    source: Source
    plan: Plan
    table: Table
    engine: Watched

    def _with(self, **changes: Any) -> "Study":
        """What was read beside the table is not read again, as it would be for each group."""
        other = replace(self, **changes)
        vars(other).update(identifiers=self.identifiers, _second_file=self._second_file)
        return other

    def keeping(self, earlier: Results | None) -> "Study":
        """With the defaults that those results settled."""
        return self._with(plan=replace(self.plan, earlier=earlier))

    def detached(self, group: str) -> "Study | None":
        """With that group's rows alone and no source, so that another process can analyse it.

        None for a survey, whose variance needs all rows, and for a group that threads will share.
        """
        if self.plan.is_survey or not self.engine.in_memory:
            return None
        engine = Watched(MemoryEngine(), None)

        def own_rows(table: Table) -> Table:
            own = group_table(self.plan, table, group)
            return replace(own, frames=replace(own.frames, engine=engine))

        other = self._with(source=None, table=own_rows(self.table), engine=engine)
        vars(other)["_second_file"] = self._second_file and own_rows(self._second_file)
        return other if len(other.table.frames.pieces) == 1 else None

    @cached_property
    def identifiers(self) -> list[Identifier]:
        return find_identifiers(self.source, self.plan, self.table.rows)

    def unhidden(self) -> "Study":
        """For a build, whose gates need the true counts. It hides them itself."""
        if not self.spec.min_cell:
            return self
        return self._with(spec=self.spec.model_copy(update={"min_cell": None}))

    def groups(self) -> list[str]:
        return find_groups(self.plan, self.table)

    def all_rows(self, group: str | None) -> Table:
        return self.table if group is None else group_table(self.plan, self.table, group)

    def _prepared(self, table: Table) -> Sample:
        return main_sample(self.plan, table, self.table)

    def _refitter(self, group: str | None) -> Refitter:
        rows = fitting_rows(self.plan, self.all_rows(group))
        return Refitter(self._prepared(rows), rows, self.table)

    @cached_property
    def _second_file(self) -> Table | None:
        return second_file(self.plan, self.source, self.table, self.engine)

    def _validate(self, results: Results, model: Model, group: str | None) -> None:
        second = self._second_file
        if second and group is not None:
            second = group_table(self.plan, second, group)
        add_validation(results, model, self.all_rows(group), second, self._prepared)

    def _asked(self, group: str | None) -> tuple[Refitter, Agenda, About]:
        self._second_file  # noqa: B018 (its faults are better known before the fit)
        refitter = self._refitter(group)
        agenda = settle_agenda(refitter.main)
        return refitter, agenda, about(self.plan, agenda.focus, group)

    def check(self, group: str | None = None) -> None:
        with one_blas_thread():
            refitter, agenda, _ = self._asked(group)
            check_other_models(refitter, agenda)

    def fit(self, group: str | None = None) -> Model:
        self.engine.begin("Fitting", _FIT_PASSES)
        with one_blas_thread():
            return fit_model(self._refitter(group).main)

    def analyze(self, group: str | None = None) -> Results:
        is_imputed = self.spec.impute or self.spec.imputations
        self.engine.begin("Imputing" if is_imputed else "Fitting", _FIT_PASSES + 6)
        with one_blas_thread():
            refitter, agenda, words = self._asked(group)
            model = fit_model(agenda.sample)
            stage = "Profiling" if model.intervals == "profile" else "Checking"
            self.engine.begin(stage, _ANALYSIS_PASSES)
            results = assemble(model, agenda, words, self.identifiers)
            if self.spec.validate or self.spec.models or self.spec.subgroups:
                self.engine.begin("Refitting", None)
            if self.spec.validate or self.spec.thresholds:
                self._validate(results, model, group)
            OtherModels(refitter, model, agenda, results).add()
        return hide(results, self.spec.min_cell) if self.spec.min_cell else results


def _start_engine(name: str, scheduler: str | None, stack: ExitStack) -> Engine:
    if name == "dask":
        from logitreport.sums.on_dask import dask_engine

        return stack.enter_context(dask_engine(scheduler))
    if name == "stream":
        from logitreport.sums.stream import stream_engine

        return stack.enter_context(stream_engine())
    return MemoryEngine()


def _choose_engine(name: str, scheduler: str | None, data: object, size: int | None) -> str:
    if name not in ENGINES:
        raise SpecError(f'There is no engine "{name}". Choose one of {", ".join(ENGINES)}.')
    if scheduler and name not in ("auto", "dask"):
        raise SpecError(f"A scheduler is for the dask engine, not {name}. Leave one of them out.")
    if name != "auto":
        return name
    if scheduler or hasattr(type(data), "dask"):
        return "dask"
    is_small = size is not None and size <= _MOST_BYTES_IN_MEMORY
    return "memory" if is_small or isinstance(data, pd.DataFrame) else "stream"


def _numbered_sets(plan: Plan, data: object) -> Iterator[str]:
    """Columns of a frame that can stay whole numbers. Spelling each set costs more than the fit."""
    if plan.formula.grouping and plan.is_matched and isinstance(data, pd.DataFrame):
        for name in set(plan.formula.grouping.columns) - set(plan.formula.columns):
            values = np.asarray(data.get(name))
            if values.dtype.kind in "iu" and np.abs(values).max(initial=0) < 2**53:
                yield name


@contextmanager
def load(
    spec: Spec,
    data: object = None,
    engine: str = "auto",
    scheduler: str | None = None,
    watch: Watch | None = None,
    beside: Sequence[Spec] = (),
) -> Iterator[Study]:
    """Reads the data once. Leaving the block stops any workers and removes temporary files.

    The columns of the specs `beside` are read too, where they can be.
    """
    source = open_source(spec, data)
    plan = make_plan(spec, source.names)
    wanted, options = wanted_by(plan, beside, source.names)
    wanted |= dict.fromkeys(_numbered_sets(plan, data))
    size = None if source.size is None else source.size * len(wanted)
    with ExitStack() as stack:
        chosen = _choose_engine(engine, scheduler, data, size)
        watched = Watched(_start_engine(chosen, scheduler, stack), watch)
        table = source.read(wanted, options, watched)
        is_small = 8 * table.rows * len(wanted) <= _MOST_BYTES_IN_MEMORY / 2
        if (engine, chosen) == ("auto", "stream") and is_small:  # a query's size is known only now
            watched.engine = MemoryEngine()
            table = replace(table, frames=table.frames.keep())
        yield Study(spec, source, plan, table, watched)
