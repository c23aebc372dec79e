"""`each`: one spec with several values of its parameters, whose reports share the data."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace

from logitreport.analysis.study import Study
from logitreport.builds.job import Watch
from logitreport.builds.sources import Sources
from logitreport.design.plan import make_plan
from logitreport.design.sharing import Wanted, narrowed, wanted_by
from logitreport.errors import LogitReportError


class SharedReading(ExitStack):
    """It holds one reading of the data at a time, made for as many of the reports as it can."""

    def __init__(self, parts: Mapping[str, Sources], watch: Watch | None) -> None:
        super().__init__()
        self._waiting, self._watch = dict(parts), watch
        self._held: tuple[Sources, Study, Wanted] | None = None

    def study(self, name: str) -> Study:
        part = self._waiting.pop(name)
        if self._held and self._held[0].origin == part.origin:
            first, study, wanted = self._held
            plan = make_plan(part.spec, study.source.names)
            if wanted.serves(plan):
                part.used["data"] = first.used["data"]
                return replace(study, spec=part.spec, plan=plan, table=narrowed(study.table, plan))
        study = self._read(part)
        return replace(study, table=narrowed(study.table, study.plan))

    def _read(self, part: Sources) -> Study:
        self._held = None
        self.close()
        others = [one.spec for one in self._waiting.values() if one.origin == part.origin]
        try:
            study = self.enter_context(part.study(self._watch, others))
        except LogitReportError:
            if not others:
                raise
            others = []  # the fault may lie in a column that only another report uses
            study = self.enter_context(part.study(self._watch))
        self._held = part, study, wanted_by(study.plan, others, study.source.names)
        return study
