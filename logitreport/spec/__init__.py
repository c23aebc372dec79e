"""What an analyst asks for. Each key's description is also its reference and its schema."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import PrivateAttr

from logitreport.errors import SpecError
from logitreport.privacy import shown_path
from logitreport.spec.fields import Key
from logitreport.spec.inner_keys import DataSpec, ImputeSpec, RequireSpec, VariableSpec
from logitreport.spec.keys import Keys

__all__ = ["DataSpec", "ImputeSpec", "Key", "RequireSpec", "Spec", "VariableSpec"]

NEED_ROBUST_ERRORS = ("cluster", "sampling_weights", "strata", "population_size")


class Spec(Keys):
    _name: str = PrivateAttr("the spec")
    _folder: Path = PrivateAttr(Path())
    _text: str = PrivateAttr("")
    _lines: dict[Key, int] = PrivateAttr({})
    _under: Key = PrivateAttr(())  # where its keys stand, if it is one of `models`
    _given: dict[str, Any] = PrivateAttr({})  # as written, before parameters were filled in

    @property
    def folder(self) -> Path:
        """What the spec's paths are relative to."""
        return self._folder

    @property
    def text(self) -> str:
        """The spec as YAML that is safe to show: no password and no absolute path."""
        return self._text

    @property
    def shown_params(self) -> dict[str, str]:
        """The parameters' values, with no password and no absolute path."""
        return {name: shown_path(value) for name, value in self.params.items()}

    def error(self, key: Key, problem: str) -> SpecError:
        return placed_error(self._name, self._lines, (*self._under, *key), problem)

    def variant(self, name: str) -> "Spec":
        """One of `models`. It asks nothing itself: the main model's questions are put to it."""
        own = self.models[name].differences
        asks: dict[str, object] = {"models": {}, "subgroups": [], "focus": [], "profiles": {}}
        asks |= {"inverse": None, "validate": None, "thresholds": []}
        if any(own.get(key) for key in NEED_ROBUST_ERRORS) or own.get("errors") == "robust":
            asks |= {"intervals": None} | ({"errors": "auto"} if self.errors == "model" else {})
        variant = self.model_copy(update=asks | own)
        variant._under = ("models", name)
        return variant


def line_of(lines: Mapping[Key, int], key: Key) -> int:
    """The line of `key`, or of the nearest enclosing key that the file has, or 0."""
    return next(filter(None, (lines.get(key[:depth]) for depth in range(len(key), 0, -1))), 0)


def placed_error(name: str, lines: Mapping[Key, int], key: Key, problem: str) -> SpecError:
    line = line_of(lines, key)
    place = f"{name}, line {line}" if line else name
    path = ".".join(part for part in key if isinstance(part, str))
    return SpecError(f"{place}: `{path}`: {problem}" if path else f"{place}: {problem}")
