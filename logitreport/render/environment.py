"""The Jinja environment: always escaping, strict about names, and sandboxed."""

import functools
import re
import traceback
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from types import MappingProxyType
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined, TemplateNotFound
from jinja2.exceptions import TemplateSyntaxError
from jinja2.loaders import split_template_path
from jinja2.sandbox import ImmutableSandboxedEnvironment

from logitreport.errors import OutputError
from logitreport.render import numbers
from logitreport.render.location import TEMPLATES

BUILT_IN = "built-in/"
# Jinja shows this as the file of a user's template in a traceback.
_USERS = "<template>/"


def source(name: str, overrides: Mapping[str, str]) -> str | None:
    """The user's file of that name, else ours. `built-in/NAME` is always ours."""
    if name in overrides:
        return overrides[name]
    path = TEMPLATES.joinpath(*split_template_path(name.removeprefix(BUILT_IN)))
    return path.read_text(encoding="utf-8") if path.is_file() else None


def environment(overrides: Mapping[str, str] = MappingProxyType({})) -> Environment:
    """`overrides` maps template names to a user's text for them."""
    return _environment(tuple(sorted(overrides.items())))


class _Sandbox(ImmutableSandboxedEnvironment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return {**self.globals, **(d or {})}  # a ChainMap is slow to copy for each sentence


@functools.lru_cache(maxsize=8)
def _environment(files: tuple[tuple[str, str], ...]) -> Environment:
    overrides = dict(files)

    def load(name: str) -> tuple[str, str, None] | None:
        text = source(name, overrides)
        return None if text is None else (text, _USERS + name if name in overrides else name, None)

    jinja = _Sandbox(
        loader=FunctionLoader(load),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        optimized=False,  # folding constants takes longer than it saves
    )
    jinja.filters.update(
        ratio=numbers.ratio,
        digits=numbers.digits,
        fixed=numbers.fixed,
        number=numbers.plain,
        whole=numbers.count,
        percent=numbers.percent,
        p_value=numbers.p_value,
        listing=numbers.listing,
        opening=_opening,
        a=_with_article,
    )
    return jinja


def _opening(text: str) -> str:
    """With a capital, unless its first word has one already, as pH and iPhone do."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text


def _with_article(noun: str, is_wanted: bool = True) -> str:
    starts_with_vowel = re.match(r"(?!uni|us|eu|one)[aeiou]|hour|x-?ray", noun, re.IGNORECASE)
    return f"{'an' if starts_with_vowel else 'a'} {noun}" if is_wanted else noun


def broken(name: str, line: int | None, problem: str) -> OutputError:
    place = f"{name}, line {line}" if line else name
    return OutputError(
        f"In the `template` folder, {place}: {problem.rstrip('.')}. "
        "Correct it, or remove it to use the built-in one."
    )


@contextmanager
def blaming_templates() -> Iterator[None]:
    """Turn whatever a user's template raises into an error with its file and line."""
    try:
        yield
    except OutputError:
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        frame = next((one for one in reversed(frames) if one.filename.startswith(_USERS)), None)
        if frame is None:
            raise
        raise broken(frame.filename.removeprefix(_USERS), frame.lineno, explain(error)) from None


def explain(error: Exception) -> str:
    if isinstance(error, TemplateNotFound):
        return f'there is no template "{error.name}"'
    if isinstance(error, RecursionError):
        return f'it includes or extends itself; ours of the same name is "{BUILT_IN}NAME"'
    if isinstance(error, TemplateSyntaxError):
        return error.message or "this is not valid Jinja"
    return str(error)
