"""All that one report is made from: the spec as loaded, and the hashes of what it names."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

from logitreport.builds import inputs
from logitreport.builds.job import Job, Watch
from logitreport.builds.pages import INDEX
from logitreport.builds.software import software
from logitreport.privacy import shown_path
from logitreport.publish import places
from logitreport.publish.manifest import Hashes, Inputs, Manifest, Recipe

if TYPE_CHECKING:
    from logitreport.analysis.study import Study
    from logitreport.data.source import Source
    from logitreport.spec import Spec


def combinations(spec: Spec, given: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """The parameters of each report under `each`, by its name. `given` are those of the command."""
    for name in spec.each.keys() & given.keys():
        raise spec.error(("each", name), "--param cannot set this. Change the list instead.")
    found: dict[str, dict[str, str]] = {}
    for values in product(*spec.each.values()):
        name = ", ".join(map(shown_path, values))
        if name in found:
            raise spec.error(("each",), f'two reports would be named "{name}". Rename a value.')
        found[name] = {**given, **dict(zip(spec.each, values, strict=True))}
    return found


def _with_values(text: str | None, spec: Spec) -> Hashable:
    """A query or a filter, whose parameters are not filled in, with those that it names."""
    return text, *(value for name, value in spec.params.items() if f"${{{name}}}" in (text or ""))


def _joined(hashes: Mapping[str, Hashes]) -> Hashes:
    """Of the reports under `each`: the hashes that they share, or else those of each."""
    first = next(iter(hashes.values()))
    if all(own == first for own in hashes.values()):
        return first
    return {f"{part}/{name}": own[name] for part, own in hashes.items() for name in own}


class Sources:
    def __init__(
        self, job: Job, spec: Spec, spec_hashes: Hashes, hashed: dict[Path | None, inputs.DataFiles]
    ) -> None:
        """`hashed` holds the data files that are hashed already, and gains these."""
        self.job, self.spec = job, spec
        self._named = inputs.named_paths(job, spec)
        paths = inputs.resolved(job, spec.folder, self._named)
        self.used = inputs.all_but_data(job, spec_hashes, paths)
        if (path := paths.get("data")) not in hashed:
            hashed[path] = inputs.DataFiles(path)
        self.data, self.used["data"] = hashed[path], hashed[path].hashes
        self.parts: dict[str, Sources] = {}  # under `each`, by name

    @classmethod
    def of(cls, job: Job, data: inputs.DataFiles | None) -> Sources:
        """`data` is given if already hashed."""
        from logitreport.spec.loading import load_spec

        # Hashed first: if the spec is edited meanwhile, the next build will not be skipped.
        spec_hashes, hashed = inputs.spec_hash(job), {data.path: data} if data else {}
        spec = load_spec(job.spec, job.params)
        whole = cls(job, spec, spec_hashes, hashed)
        for name, params in combinations(spec, job.params).items() if spec.each else ():
            own = job._replace(params=params, listed_on=f"../{INDEX}")
            whole.parts[name] = cls(own, load_spec(spec, params), spec_hashes, hashed)
        return whole

    @property
    def origin(self) -> Hashable:
        """What decides the rows that are read."""
        data = self.spec.data
        return data and (data.model_dump_json(), _with_values(data.query, self.spec))

    @property
    def share_rows(self) -> bool:
        """Whether any two of the reports under `each` rest on the same rows."""
        rows = {
            (part.origin, _with_values(part.spec.filter, part.spec)) for part in self.parts.values()
        }
        return len(rows) < len(self.parts)

    def _inputs(self) -> Inputs:
        joined: Any = self.used.copy()
        parts: dict[str, Any] = {name: part.used for name, part in self.parts.items()}
        for key in joined.keys() - {"spec", "params"} if parts else ():
            joined[key] = _joined({name: used[key] for name, used in parts.items()})
        return joined

    def _data_hashes(self, source: Source) -> Hashes:
        digest = None if self.data.files else source.digest()
        return {"rows": digest} if digest else self.data.hashes

    def are_those_of(self, stored: Manifest) -> bool:
        from logitreport.data.source import open_source

        before = stored["built_from"]
        if before is None or self._inputs() | {"data": {}} != before["inputs"] | {"data": {}}:
            return False
        asked: dict[Hashable, Hashes] = {}
        for one in self.parts.values() or [self]:
            if not one.data.files:  # a query or a frame
                if one.origin not in asked:
                    asked[one.origin] = one._data_hashes(open_source(one.spec, one.job.data))
                one.used["data"] = asked[one.origin]
        return self._inputs() == before["inputs"]

    def refuse_if_changed(self) -> None:
        for data in {one.data for one in self.parts.values() or [self]}:
            data.refuse_if_changed()

    @contextmanager
    def study(self, watch: Watch | None, beside: Sequence[Spec] = ()) -> Iterator[Study]:
        from logitreport.analysis.study import load

        job = self.job
        with load(self.spec, job.data, job.engine, job.scheduler, watch, beside) as study:
            self.used["data"] = self._data_hashes(study.source)
            yield study

    def recipe(self, folder: Path, group: str | None) -> Recipe:
        job, named = self.job, self._named
        shown = {
            key: path for key, path in named.items() if shown_path(path) == path and path[0] != "~"
        }
        concealed = {key: places.conceal(named[key]) for key in named if key not in shown}
        return {
            "spec": places.describe(job.spec, folder) if isinstance(job.spec, Path) else None,
            "data": places.describe(job.data, folder) if isinstance(job.data, Path) else None,
            "data_given": job.data is not None,
            "paths": shown,
            "absolute_paths": concealed,
            "params": self.spec.shown_params,
            "group": group,
            "index": job.listed_on if group is None else f"../{INDEX}",
            "inputs": self._inputs(),
            "settings": inputs.settings(job),
            "software": software(),
        }
