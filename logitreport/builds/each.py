"""`each`: one spec with several values of its parameters, whose reports share the data."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING

from logitreport.errors import LogitReportError
from logitreport.privacy import shown_path

if TYPE_CHECKING:
    from logitreport.analysis.study import Study
    from logitreport.builds.job import Watch
    from logitreport.builds.sources import Sources
    from logitreport.design.sharing import Wanted
    from logitreport.spec import Spec


def combinations(spec: Spec, given: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """The parameters of each report, by its name. `given` are those of the command."""
    for name in spec.each.keys() & given.keys():
        raise spec.error(("each", name), "--param cannot set this. Change the list instead.")
    found: dict[str, dict[str, str]] = {}
    for values in product(*spec.each.values()):
        name = ", ".join(map(shown_path, values))
        if name in found:
            raise spec.error(("each",), f'two reports would be named "{name}". Rename a value.')
        found[name] = {**given, **dict(zip(spec.each, values, strict=True))}
    return found


class SharedReading(ExitStack):
    """It holds one reading of the data at a time, made for as many of the reports as it can."""

    def __init__(self, parts: Mapping[str, Sources], watch: Watch | None) -> None:
        super().__init__()
        self._waiting, self._watch = dict(parts), watch
        self._held: tuple[Sources, Study, Wanted] | None = None

    def study(self, name: str) -> Study:
        from logitreport.design.planning import make_plan
        from logitreport.design.sharing import narrowed

        part = self._waiting.pop(name, None)
        assert part is not None
        if self._held and self._held[0].origin == part.origin:
            first, study, wanted = self._held
            plan = make_plan(part.spec, study.source.names)
            if wanted.serves(plan):
                part.used["data"] = first.used["data"]
                return replace(study, spec=part.spec, plan=plan, table=narrowed(study.table, plan))
        study = self._read(part)
        return replace(study, table=narrowed(study.table, study.plan))

    def _read(self, part: Sources) -> Study:
        from logitreport.design.sharing import wanted_by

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
