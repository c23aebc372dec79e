"""A spec's query as one statement for a driver, with its parameters as bound values."""

import re
from collections.abc import Mapping
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<comment>--[^\n]*|/\*.*?\*/)
    | (?P<quote>'?)\$\{(?P<name>[^${}]*)\}(?P=quote)(?!')
    | (?P<text>\b[Ee]'(?:[^'\\]|\\.|'')*+'|'(?:[^']|'')*+'|"[^"]*"|`[^`]*`|\$\$.*?\$\$)
    | ;""",
    re.VERBOSE | re.DOTALL,
)


class Parameter(NamedTuple):
    text: str
    quoted: bool  # written as '${name}'
    follows: str  # the query up to it


class Statement(NamedTuple):
    text: str
    parameters: list[Parameter]


def bind(query: str, params: Mapping[str, str], marker: str) -> Statement:
    """`marker` stands for each parameter, with its number for any `{}`. Raises ValueError."""
    parameters: list[Parameter] = []
    ends = []

    def rewrite(token: re.Match[str]) -> str:
        if token["name"] is not None:
            value, before = params[token["name"]], query[: token.start()]
            parameters.append(Parameter(value, bool(token["quote"]), before))
            return marker.format(len(parameters))
        if token["text"] and re.search(r"\$\{.*\}", token["text"]):
            raise ValueError(
                "a parameter is a whole value, and cannot be part of a name or of quoted text. "
                "Join it to the text, as in '%' || ${name} or, in MySQL, CONCAT('%', ${name})."
            )
        if token[0] == ";":
            ends.append(token.end())
        return token["text"] or " "

    text = _TOKEN.sub(rewrite, query).strip()
    if ends and re.sub(r"(?s)--[^\n]*|/\*.*?\*/|[;\s]", "", query[ends[0] :]):
        raise ValueError("give one SELECT statement, not several.")
    if not re.match(r"(?i)[(\s]*(select|with|values|table)\b", text):
        raise ValueError("a query may only read. Give a SELECT statement.")
    return Statement(text, parameters)
