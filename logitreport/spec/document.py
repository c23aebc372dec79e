"""YAML text to plain values, with every scalar as typed and the line of every key."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from logitreport.errors import SpecError, raise_all
from logitreport.privacy import without_passwords
from logitreport.spec import Key, line_of, placed_error

MOST_BYTES = 1_000_000
MOST_DEPTH = 20
MOST_PROBLEMS = 50
TOO_LARGE = "the spec is larger than the limit of 1 MB, with aliases expanded. Shorten it."
TOO_DEEP = f"the spec has more than {MOST_DEPTH} levels of nesting, which is the limit."

# Under these keys `null` is a word like any other.
_LEVEL_KEYS = {"target", "reference", "levels", "labels", "missing", "profiles", "params", "at"}


@dataclass
class Document:
    name: str
    values: Any = None
    lines: dict[Key, int] = field(default_factory=dict)
    problems: list[tuple[int, SpecError]] = field(default_factory=list)  # each with its line
    faulty: set[str | int] = field(default_factory=set)  # the top-level keys that they are under

    def error(self, key: Key, problem: str) -> SpecError:
        return placed_error(self.name, self.lines, key, without_passwords(problem))

    def error_at(self, line: int, problem: str) -> SpecError:
        return SpecError(f"{self.name}, line {line}: {without_passwords(problem)}")

    @property
    def is_full(self) -> bool:
        return len(self.problems) >= MOST_PROBLEMS

    def note(self, key: Key, problem: str) -> None:
        self.faulty.update(key[:1])
        if not self.is_full:
            self.problems.append((line_of(self.lines, key), self.error(key, problem)))

    def raise_problems(self) -> None:
        in_order = sorted(self.problems[:MOST_PROBLEMS], key=lambda problem: problem[0])
        raise_all([error for _, error in in_order])


def parse(text: str, name: str) -> Document:
    document = Document(name)
    try:
        # Events, not nodes, so that the limits apply before anything large or deep is built.
        events = yaml.parse(text, yaml.BaseLoader)
        builder = _Builder(document, events)
        for event in events:
            if isinstance(event, yaml.NodeEvent):
                value = builder.value(event, ())
                if value is not None and document.values is not None:
                    raise document.error_at(_line(event), "a second spec starts here. Remove it.")
                document.values = document.values if value is None else value
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(document, text, error) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise document.error_at(line, "there is a control character here. Remove it.") from None
    except (ValueError, OverflowError):
        raise document.error((), r"a \U escape names no character. Use single quotes.") from None
    return document


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1


def _syntax_error(document: Document, text: str, error: yaml.MarkedYAMLError) -> SpecError:
    """PyYAML's own message quotes the line, which may hold a password."""
    mark = error.problem_mark or error.context_mark
    line = mark.line + 1 if mark else 1
    start = error.context_mark.line + 1 if error.context_mark else line
    within = f", {error.context} that starts on line {start}" if start != line else ""
    if "\t" in "".join(text.splitlines()[line - 1 : line]):
        fix = "Use spaces, not tabs."
    else:
        fix = (
            "Check the indentation and brackets, and put single quotes round a value that "
            "holds a colon, a backslash or ${…}, or starts with a sign such as ` % * or @."
        )
    return document.error_at(line, f"this is not valid YAML ({error.problem}{within}). {fix}")


class _Builder:
    def __init__(self, document: Document, events: Iterator[yaml.Event]) -> None:
        self.document, self.events = document, events
        self.size = 0
        self.anchors: dict[str, tuple[object, int]] = {}

    def value(self, event: Any, key: Key) -> object:
        before = self.size
        if len(key) > MOST_DEPTH:
            raise self.document.error_at(_line(event), TOO_DEEP)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                problem = "this alias has no anchor above it. Quote a value that starts with *."
                raise self.document.error_at(_line(event), problem)
            value, size = self.anchors[event.anchor]
        elif event.tag:
            problem = "YAML takes a leading ! for a tag. Put the value in single quotes."
            raise self.document.error_at(_line(event), problem)
        elif isinstance(event, yaml.ScalarEvent):
            value, size = self._scalar(event, key), len(event.value) + 1
        elif isinstance(event, yaml.SequenceStartEvent):
            value, size = self._sequence(key), 1
        else:
            value, size = self._mapping(key), 1
        self.size += size
        if self.size > MOST_BYTES:
            raise self.document.error_at(_line(event), TOO_LARGE)
        if event.anchor:
            self.anchors[event.anchor] = value, self.size - before
        return value

    def _scalar(self, event: Any, key: Key) -> str | None:
        if re.search("[\0\ud800-\udfff]", event.value):
            raise self.document.error_at(_line(event), "an escape here names no character.")
        nothing = ("", "~", "null") if _LEVEL_KEYS.isdisjoint(key) else ("",)
        return None if event.style is None and event.value in nothing else str(event.value)

    def _members(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def _sequence(self, key: Key) -> list[object]:
        values = []
        for place, event in enumerate(self._members()):
            self.document.lines[*key, place] = _line(event)
            values.append(self.value(event, (*key, place)))
        return values

    def _mapping(self, key: Key) -> dict[str, object]:
        values: dict[str, object] = {}
        inherited: dict[str, object] = {}
        lines = self.document.lines
        for event in self._members():
            if not isinstance(event, yaml.ScalarEvent):
                problem = "a key must be plain text. Quote text that starts with { or [."
                raise self.document.error_at(_line(event), problem)
            self.value(event, key)
            name, line = event.value, _line(event)
            if name in values:
                problem = f"`{name}` is given twice, on line {lines[*key, name]} and line {line}."
                error = self.document.error_at(line, f"{problem} Keep one.")
                self.document.problems.append((line, error))
            lines[*key, name] = line
            value = self.value(next(self.events), (*key, name))
            merged: list = value if isinstance(value, list) else [value]
            if name == "<<" and all(isinstance(other, dict) for other in merged):
                for other in merged:
                    inherited = other | inherited
            else:
                values[name] = value
        return inherited | values
