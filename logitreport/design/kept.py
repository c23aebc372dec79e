"""Defaults that earlier results have settled, so that an odds ratio keeps its meaning.

Only what the spec leaves open is kept, and only while the data still hold it.
"""

from collections.abc import Sequence

from logitreport.design.plan import Plan
from logitreport.design.syntax import Node
from logitreport.design.values import text_number
from logitreport.results import Variable
from logitreport.results.values import Value
from logitreport.spec import VariableSpec


def _earlier(plan: Plan, name: str) -> Variable | None:
    variables = plan.earlier["variables"] if plan.earlier else []
    return next((variable for variable in variables if variable["name"] == name), None)


def kept_reference(plan: Plan, used: Sequence[str]) -> str | None:
    """Of a nominal outcome."""
    earlier = plan.earlier
    if earlier is None or earlier["family"] != "nominal" or plan.spec.levels:
        return None
    reference = earlier["response"]["reference"]
    return reference if reference in used else None


def with_kept_base(plan: Plan, factor: Node, used: Sequence[str]) -> tuple[str, ...]:
    """The levels, with the base first."""
    name = factor.columns[0]
    is_plain = factor.kind == "column" or (
        factor.is_call("factor", "as.factor") and [part.kind for part in factor.parts] == ["column"]
    )
    earlier = _earlier(plan, name) if is_plain and not plan.options(name).levels else None
    base = earlier["values"][0] if earlier and earlier["kind"] == "category" else None
    return tuple(sorted(used, key=lambda level: level != base))


def with_kept_values(plan: Plan, name: str, kind: str, ends: tuple[float, float]) -> VariableSpec:
    """A number's options, as if the spec named the step and values of the earlier results."""
    options, earlier = plan.options(name), _earlier(plan, name)
    if plan.earlier is None or earlier is None or earlier["kind"] != kind:
        return options

    def if_inside(values: Sequence[Value]) -> list[str] | None:
        typed = list(dict.fromkeys(map(str, values)))
        numbers = [text_number(text) for text in typed]
        are_inside = all(one is not None and ends[0] <= one <= ends[1] for one in numbers)
        return typed if typed and are_inside else None

    kept: dict[str, object] = {}
    if options.step is None and options.compare is None:
        if kind == "curve":
            kept["compare"] = if_inside(earlier["values"])
        elif kind == "linear" or ends[0] > 0:
            kept["step"] = earlier["step"]
    if options.at is None:
        given = (ratio["given"] for ratio in plan.earlier["odds_ratios"])
        kept["at"] = if_inside([values[name] for values in given if name in values])
    return options.model_copy(update=kept)
