"""The spec as a report may quote it."""

import json
from collections.abc import Mapping
from typing import Any

import yaml

from logitreport.privacy import shown_database, shown_path, without_comments, without_passwords
from logitreport.spec import Spec
from logitreport.spec.fields import as_list


def _keys(value: object) -> Mapping[str, object]:
    """A source may be given as its path alone."""
    return value if isinstance(value, Mapping) else {"path": value}


def _replacements(values: Mapping[str, object]) -> dict[str, str]:
    """Only `data` and `params` can hold a password. Elsewhere `pwd` is a name like any other."""
    data, second = _keys(values.get("data")), _keys(_keys(values.get("validate")).get("data"))
    paths = [data.get("path"), second.get("path"), *_keys(values.get("params")).values()]
    paths += map(values.get, ("template", "word_template", "logo", "compare_with"))
    for several in _keys(values.get("each")).values():
        paths += as_list(several)
    shown = {text: without_passwords(text) for text in data.values() if isinstance(text, str)}
    shown |= {str(path): shown_path(str(path)) for path in paths if path}
    if url := data.get("database"):
        shown[str(url)] = shown_database(str(url))
    return {given: safe for given, safe in shown.items() if given != safe}


def written_text(text: str, values: Mapping[str, object]) -> str:
    """The file as it was typed, but for its comments and what is private."""
    replacements = _replacements(values)
    tokens: Any = yaml.scan(text, yaml.BaseLoader) if replacements else ()
    for token in reversed([one for one in tokens if one.id == "<scalar>"]):
        if (safe := replacements.get(token.value)) is not None:
            start, end = token.start_mark.index, len(text[: token.end_mark.index].rstrip())
            text = text[:start] + json.dumps(safe, ensure_ascii=False) + text[end:]
    return without_comments(text)


def dumped_text(spec: Spec) -> str:
    """YAML for a spec that was given as a dict."""
    values = spec.model_dump(mode="json", exclude_defaults=True)
    replacements = _replacements(values)

    def safe(value: object) -> object:
        if isinstance(value, dict):
            return {key: safe(entry) for key, entry in value.items()}
        if isinstance(value, list):
            return list(map(safe, value))
        return replacements.get(value, value) if type(value) is str else value

    return yaml.safe_dump(safe(values), sort_keys=False, allow_unicode=True, width=100)
