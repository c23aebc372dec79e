"""Filling in `${name}`."""

import re
from collections.abc import Mapping

from logitreport.names import number_text, suggestion
from logitreport.privacy import shown_database
from logitreport.spec import Key
from logitreport.spec.document import MOST_BYTES, MOST_DEPTH, TOO_DEEP, TOO_LARGE, Document
from logitreport.spec.fields import as_list

_PARAMETER = re.compile(r"\$(\$?)\{([^${}]*)\}")
# Here a parameter is bound as a value later, so that it cannot change the meaning of the text.
_BOUND = {("filter",), ("validate", "filter"), ("data", "query")}


def fill(document: Document, overrides: Mapping[str, object]) -> dict[str, object]:
    """The document's values with their parameters filled in, and `params` made final."""
    declared = document.values.get("params")
    params = dict(declared) if isinstance(declared, Mapping) else {}
    each = document.values.get("each")
    for name, values in each.items() if isinstance(each, Mapping) else ():
        params.setdefault(name, next(iter(as_list(values)), ""))
    for name, value in overrides.items():
        if name in params:
            params[name] = value
        else:
            document.note(("params",), _unknown(name, params))
    filler = _Filler(document, params)
    filled = {name: filler.value(one, (str(name),)) for name, one in document.values.items()}
    return filled | {"params": params} if params else filled


def _unknown(name: str, params: Mapping[str, object]) -> str:
    nearest = f" {suggestion(name, list(map(str, params)))}" if params else ""
    return f'there is no parameter "{name}". List it under `params`, with a default.{nearest}'


class _Filler:
    """The walk also applies the limits, since a dict or a parameter can be of any size."""

    def __init__(self, document: Document, params: Mapping[str, object]) -> None:
        self.document, self.params, self.size = document, params, 0

    def value(self, value: object, key: Key) -> object:
        if len(key) > MOST_DEPTH:
            raise self.document.error(key[:1], TOO_DEEP)
        self._count(len(value) + 1 if isinstance(value, str) else 1)
        if isinstance(value, Mapping):
            return {name: self.value(entry, (*key, str(name))) for name, entry in value.items()}
        if isinstance(value, list | tuple):
            return [self.value(entry, (*key, place)) for place, entry in enumerate(value)]
        if not isinstance(value, str) or key[0] in ("params", "each"):
            return value
        filled = _PARAMETER.sub(lambda found: self._parameter(found, key), value)
        if key == ("data", "database") and filled != value:
            self._refuse_secret_parameters(value, filled)
        return value if key in _BOUND or key[::2] == ("models", "filter") else filled

    def _count(self, size: int) -> None:
        self.size += size
        if self.size > MOST_BYTES:
            raise self.document.error((), TOO_LARGE)

    def _parameter(self, found: re.Match[str], key: Key) -> str:
        escaped, name = found.groups()
        if escaped:
            return found[0][1:]
        if name not in self.params:
            if not self.document.is_full:  # The nearest name is slow to find.
                self.document.note(key, _unknown(name, self.params))
            return found[0]
        value = self.params[name]
        text = number_text(value) if isinstance(value, float) else str(value)
        self._count(len(text))
        return text

    def _refuse_secret_parameters(self, url: str, filled: str) -> None:
        hidden = url.count("${") > shown_database(url).count("${")
        if hidden and not filled.startswith("sqlite"):
            problem = (
                "parameters are printed in the report, so only the database's name can be one. "
                "Put the URL in an environment variable, and name that in `database_env`."
            )
            self.document.note(("data", "database"), problem)
