"""What a saved model keeps of its columns. Results are shared, and cells may be names."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from logitreport.design import syntax
from logitreport.design.syntax import Node
from logitreport.design.values import constant_text
from logitreport.names import match
from logitreport.table import Column

OTHER = "(any other)"
# Up to here a level that the model has not seen is more likely a slip, and worth an error.
_MOST_KEPT = 20


def _tests(node: Node, name: str) -> Iterator[list[Node] | None]:
    """For each use of the column, the constants that it is matched with; None for another use."""
    others = [part for part in node.parts if (part.kind, part.value) != ("column", name)]
    is_test = node.is_call("is.na") or node.kind in ("==", "!=", "%in%")
    if node.kind == "column" and node.value == name:
        yield None
    elif is_test and len(others) < len(node.parts) and not any(one.columns for one in others):
        yield others
    else:
        for part in node.parts:
            yield from _tests(part, name)


def sole_factor(name: str, nodes: Sequence[Node], coded: Collection[Node]) -> Node | None:
    """The category that stands for the column in a report. Without one, its own levels do."""
    if (bare := syntax.column(name)) in coded:
        return bare
    node = next(node for node in nodes if name in node.columns)
    sharing = [one for one in nodes if not set(one.columns).isdisjoint(node.columns)]
    return node if node in coded and len(sharing) == 1 else None


def as_saved(column: Column, nodes: Sequence[Node], coded: Collection[Node]) -> Column:
    """A category that one factor only tests, as is.na(email) does, keeps the levels named there."""
    node = sole_factor(column.name, nodes, coded) if column.kind == "category" else None
    if node is None or None in (tests := list(_tests(node, column.name))):
        return column
    typed = [inner for test in tests for one in test or () for inner in one.walk()]
    if typed and len(column.levels) <= _MOST_KEPT:
        return column
    if any(one.kind != "constant" and not one.is_call("c") for one in typed):
        return column
    texts = (constant_text(one.value) for one in typed if one.kind == "constant")
    named = dict.fromkeys(filter(None, (match(text, column.levels) for text in texts)))
    merged = {text: level for text, level in column.merged.items() if level in named}
    return replace(column, levels=(*named, OTHER), labels={}, merged=merged, undeclared=0)
