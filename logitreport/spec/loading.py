"""A spec file or dict to a checked Spec, or to one error that lists all of its problems."""

import codecs
import copy
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from logitreport.errors import SpecError
from logitreport.privacy import shown_path
from logitreport.spec import DataSpec, Spec, rules
from logitreport.spec.complaints import explain
from logitreport.spec.document import MOST_BYTES, MOST_PROBLEMS, TOO_LARGE, Document, parse
from logitreport.spec.params import fill
from logitreport.spec.shown import dumped_text, written_text

# With a fault in one of these, the data would be read wrongly and the messages would mislead.
_NEEDED_TO_READ = {"data", "formula", "family", "levels", "variables", "params"}


def load_spec(
    source: str | Path | Mapping[str, object] | Spec, params: Mapping[str, str] | None = None
) -> Spec:
    if isinstance(source, Spec):
        if not source.text:
            return load_spec(source.model_dump(exclude_defaults=True), params)
        if not params:
            return source
        document = Document(source._name, source._given, source._lines)
        spec = _checked(document, {**source.params, **params})
        spec._folder, spec._text = source.folder, source.text
    elif isinstance(source, Mapping):
        spec = _checked(Document("the spec", source), params or {})
        spec._text = dumped_text(spec)
    elif isinstance(source, str | Path):
        name = shown_path(source)
        text = _read(Path(source), name)
        document = parse(text, name)
        spec = _checked(document, params or {})
        spec._folder = Path(source).absolute().parent
        spec._text = written_text(text, document.values)
    else:
        raise SpecError(f"A spec is a path or a dict, not a {type(source).__name__}.")
    return spec


def without_faulty_keys(path: Path, params: Mapping[str, str]) -> Spec | None:
    """Enough of a spec that does not load to check it against its data, if there is enough."""
    name = shown_path(path)
    with suppress(SpecError):
        document = parse(_read(path, name), name)
        with suppress(SpecError):
            _checked(document, params)
        if document.faulty and document.faulty.isdisjoint(_NEEDED_TO_READ):
            kept = {key: one for key, one in document.values.items() if key not in document.faulty}
            spec = _checked(Document(name, kept, document.lines), params)
            spec._folder, spec._text = path.absolute().parent, dumped_text(spec)
            return spec
    return None


def reading_options(given: Mapping[str, object]) -> DataSpec:
    """For a command that reads a file with no spec. `given` are keys of `data`."""
    document, options = Document("the options"), DataSpec()
    try:
        options = DataSpec.model_validate(given)
    except ValidationError as failure:
        for error in failure.errors():
            document.note(*explain({**error, "loc": ("data", *error["loc"])}))
    for key, problem in rules.data_problems(options):
        document.note(("data", *key), problem)
    document.raise_problems()
    return options


def _read(path: Path, name: str) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise SpecError(f"{name}: {TOO_LARGE}")
        # PowerShell's > writes UTF-16.
        is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = content.decode("utf-16" if is_wide else "utf-8-sig")
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        # Text pasted from a web page has no-break spaces where YAML needs plain ones.
        return re.sub(r"(?m)(^|[:,-])[ \xa0]+", lambda gap: gap[0].replace("\xa0", " "), text)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise SpecError(f"{name}, line {line}: save the spec with the UTF-8 encoding.") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise SpecError(f"{name}: {cause}. Give the path of a YAML spec.") from None


def _checked(document: Document, params: Mapping[str, str]) -> Spec:
    if not isinstance(document.values, Mapping):
        raise document.error(
            (), "a spec is lines of `key: value`. `logitreport init DATA` writes one to start from."
        )
    values = fill(document, params)
    try:
        spec: Spec | None = Spec.model_validate(values)
    except ValidationError as failure:
        errors = failure.errors()
        for error in errors[:MOST_PROBLEMS]:
            document.note(*explain(error))
        spec = _sound_part(values, {error["loc"][0] for error in errors})
    for key, problem in rules.problems(spec) if spec else ():
        document.note(key, problem)
    if "accent" in values and values["accent"] is None and document.lines:
        problem = 'YAML takes a # for the start of a comment. Quote the colour: "#1f5f8b".'
        document.note(("accent",), problem)
    document.raise_problems()
    assert spec is not None
    spec._name, spec._lines = document.name, document.lines
    spec._given = copy.deepcopy(dict(document.values))
    return spec


def _sound_part(values: dict[str, object], faulty: set[str | int]) -> Spec | None:
    """The spec without its faulty keys, so that the rest can be checked in the same run."""
    if "family" in faulty:
        return None
    sound = {key: values[key] for key in Spec.model_fields if key in values and key not in faulty}
    return Spec.model_validate({"formula": ""} | sound)
