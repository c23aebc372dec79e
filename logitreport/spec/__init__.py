"""What an analyst asks for. Each key's description is also its reference and its schema."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import PrivateAttr

from logitreport.errors import SpecError
from logitreport.privacy import shown_path
from logitreport.spec.document_keys import DocumentKeys
from logitreport.spec.fields import Key
from logitreport.spec.model_keys import ModelKeys
from logitreport.spec.pipeline_keys import PipelineKeys
from logitreport.spec.source_keys import DataSpec, VariableSpec

__all__ = ["DataSpec", "Key", "Spec", "VariableSpec"]


class Spec(PipelineKeys, DocumentKeys, ModelKeys):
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


def line_of(lines: Mapping[Key, int], key: Key) -> int:
    """The line of `key`, or of the nearest enclosing key that the file has, or 0."""
    return next(filter(None, (lines.get(key[:depth]) for depth in range(len(key), 0, -1))), 0)


def placed_error(name: str, lines: Mapping[Key, int], key: Key, problem: str) -> SpecError:
    line = line_of(lines, key)
    place = f"{name}, line {line}" if line else name
    path = ".".join(part for part in key if isinstance(part, str))
    return SpecError(f"{place}: `{path}`: {problem}" if path else f"{place}: {problem}")
