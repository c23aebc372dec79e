"""The terms that put rows in groups: `strata(set)` and `(1 | site)`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from logitreport.design.syntax import FormulaError, Node
from logitreport.spec import Spec
from logitreport.spec.rules import NEED_CHANCES, NO_CHANCES, Problems

_ONE_INTERCEPT = "Only one random intercept is fitted"


@dataclass(frozen=True)
class GroupingTerm:
    kind: Literal["matched", "random"]
    columns: tuple[str, ...]  # a group is one combination of their values
    text: str


def is_grouping(node: Node) -> bool:
    return node.is_call("strata") or (node.kind == "group" and node.parts[0].kind == "|")


def _named(node: Node, term: Node) -> list[str]:
    node = node.bare()
    if node.kind == "column":
        return [node.value]
    if node.kind == ":" or (node.is_call("factor", "as.factor") and len(node.parts) == 1):
        return [name for part in node.parts for name in _named(part, term)]
    if node.kind in ("/", "sum", "*") and not term.is_call("strata"):
        inner = ":".join(part.text for part in node.parts)
        raise FormulaError(
            f"`{term.text}` asks for a second grouping. {_ONE_INTERCEPT}: write (1 | {inner}) "
            "for the smallest groups, and make the other grouping a predictor."
        )
    raise FormulaError(f"`{term.text}` must name the column that says which group a row is in.")


def _random(term: Node) -> GroupingTerm:
    varying, groups = term.parts[0].parts
    if varying.bare().text != "1":
        raise FormulaError(
            f"`{term.text}` asks for a random slope, which is not supported. {_ONE_INTERCEPT}: "
            f"write (1 | {groups.text}). For a condition, write I{term.text}."
        )
    return GroupingTerm("random", tuple(dict.fromkeys(_named(groups, term))), term.text)


def find_grouping(terms: Sequence[tuple[Node, ...]]) -> GroupingTerm | None:
    for term in terms:
        if len(term) > 1 and (found := next(filter(is_grouping, term), None)):
            advice = "To let a ratio vary, cross the predictor with a column that the sets share."
            if not found.is_call("strata"):
                _random(found)
                advice = "Random slopes are not supported."
            raise FormulaError(f"`{found.text}` must be a term of its own. {advice}")
    nodes = [term[0] for term in terms if is_grouping(term[0])]
    random = [_random(node) for node in nodes if not node.is_call("strata")]
    if random and len(nodes) > 1:
        raise FormulaError(
            f"`{nodes[1].text}` is a second grouping beside `{nodes[0].text}`, which is not "
            "supported. Keep one, and make the other a predictor."
        )
    if random or not nodes:
        return random[0] if random else None
    names = [name for node in nodes for part in node.parts for name in _named(part, node)]
    if not names or any(keyword for node in nodes for keyword in node.keywords):
        raise FormulaError("strata() takes the columns that say which set a row is in.")
    return GroupingTerm("matched", tuple(dict.fromkeys(names)), nodes[0].text)


def grouping_problems(spec: Spec, grouping: GroupingTerm) -> Problems:
    """The keys that cannot work with these groups, each with the reason."""
    term, is_matched = f"`{grouping.text}`", grouping.kind == "matched"
    families = ["binary"] if is_matched else ["binary", "ordinal"]
    if spec.family not in families:
        advice = "Compare two outcomes at a time, with `filter`."
        if not is_matched:
            advice = f"For a nominal one, use `cluster: {grouping.columns[-1]}` in its place."
        yield ("family",), f"{term} is for {' and '.join(families)} models. {advice}"
    if spec.method == "firth":
        yield ("method",), f"Firth's penalty is not supported with {term}. Remove this."
    if spec.cluster:
        yield ("cluster",), f"{term} already allows for rows that come in groups. Keep one."
    if spec.errors == "robust":
        yield ("errors",), f"with {term} the errors are the model's own. Remove this."
    for key in ("sampling_weights", "strata", "population_size"):
        if getattr(spec, key):
            yield (
                (key,),
                f"a survey's weights and design have no one meaning with {term}. Remove this, "
                "or name the groups in `cluster` and not in the formula.",
            )
    if is_matched:
        yield from (((key,), NO_CHANCES) for key in NEED_CHANCES if getattr(spec, key))
