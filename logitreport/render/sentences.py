"""The book of sentences: YAML files that map a key to a whole sentence with named slots.

Each sentence is a Jinja template of its own, compiled when first said, so a report pays only for
the sentences that it uses. They give plain text, which the page then escapes.
"""

import functools
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import yaml
from jinja2 import Template

from logitreport.names import suggestion
from logitreport.render.environment import broken, environment, explain
from logitreport.render.location import TEMPLATES

_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader


class _Sentence(NamedTuple):
    text: str
    file: str
    line: int


def _entries(node: yaml.Node, file: str, prefix: str = "") -> Iterator[tuple[str, _Sentence]]:
    if not isinstance(node, yaml.MappingNode):
        raise broken(file, node.start_mark.line + 1, "write each sentence as `key: its words`")
    for key, value in node.value:
        line = key.start_mark.line + 1
        if not isinstance(key, yaml.ScalarNode):
            raise broken(file, line, "put quotes around a sentence that starts with {{")
        if isinstance(value, yaml.ScalarNode):
            yield prefix + key.value, _Sentence(value.value, file, line)
        elif prefix.count(".") < 4:
            yield from _entries(value, file, f"{prefix}{key.value}.")


def _read(file: str, text: str) -> dict[str, _Sentence]:
    try:
        root = yaml.compose(text, _LOADER)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or "a character that YAML does not allow"
        advice = f"{problem} (put quotes around a sentence that starts with {{{{ or holds a colon)"
        raise broken(file, mark and mark.line + 1, advice) from None
    return dict(_entries(root, file)) if root else {}


@functools.cache
def built_in() -> dict[str, _Sentence]:
    entries: dict[str, _Sentence] = {}
    for path in sorted((TEMPLATES / "sentences").glob("*.yaml")):
        entries |= _read(path.name, path.read_text(encoding="utf-8"))
    return entries


@functools.lru_cache(maxsize=2048)
def _compile(text: str) -> Template:
    return environment().overlay(autoescape=False).from_string(text)


def overriding(overrides: Mapping[str, str]) -> dict[str, _Sentence]:
    """The sentences of a user's `sentences*.yaml`."""
    entries: dict[str, _Sentence] = {}
    for name in sorted(overrides):
        if name.startswith("sentences") and name.endswith((".yaml", ".yml")):
            entries |= _read(name, overrides[name])
    return entries


class Sentences:
    """The built-in sentences, and over them those of a user's `sentences*.yaml`."""

    def __init__(self, overrides: Mapping[str, str], style: str = "") -> None:
        """`style` is a prefix: a sentence with that before its key takes the plain one's place."""
        self._style = style
        self._users = overriding(overrides)
        for key, entry in self._users.items():
            if key not in built_in():
                problem = f'there is no sentence "{key}". {suggestion(key, list(built_in()))}'
                raise broken(entry.file, entry.line, problem.partition(" The choices")[0])
            try:
                _compile(entry.text)
            except Exception as error:
                raise broken(entry.file, entry.line, explain(error)) from None

    def say(self, key: str, slots: Mapping[str, object]) -> str:
        if key not in self._users and self._style + key in built_in():
            key = self._style + key
        entry = self._users.get(key)
        if entry is None:
            if key not in built_in():
                raise LookupError(f'there is no sentence "{key}"')
            text = built_in()[key].text
            return _compile(text).render(slots).strip() if "{" in text else text
        try:
            return _compile(entry.text).render(slots).strip()
        except Exception as error:
            problem = f"{explain(error)}. The slots of `{key}` are {', '.join(sorted(slots))}"
            raise broken(entry.file, entry.line, problem) from None
