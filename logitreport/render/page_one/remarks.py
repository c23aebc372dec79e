"""What page one adds after the answer. Each remark is a function that may have nothing to say."""

from collections.abc import Callable, Sequence

from logitreport.render import grouping, hidden, numbers
from logitreport.render.blocks import paragraph
from logitreport.render.page_one.lead import way, ways
from logitreport.render.wording import Wording
from logitreport.results import InversePrediction
from logitreport.results.findings import Finding

_MOST_INVERSES = 4
_MOST_NAMED = 8


def _inverse(words: Wording, inverse: InversePrediction) -> str:
    name, estimate = inverse["variable"], inverse["estimate"]
    slots = {
        "outcome": words.chance_of(inverse["outcome"] or words.response["target"] or ""),
        "chance": numbers.plain(inverse["probability"] * words.out_of),
        "name": words.name(name),
        "given": words.places(inverse["given"]),
    }
    if estimate is None:
        return words.say("told.inverse.never", **slots)
    ends = [inverse["ci_low"], inverse["ci_high"]]
    if words.variables[name]["is_date"]:
        shown = [None if value is None else numbers.date(value) for value in (estimate, *ends)]
    else:
        shown = numbers.value_with_limits(estimate, *ends)
    return words.say(
        "told.inverse.reached",
        **slots,
        value=words.with_unit(name, shown[0] or ""),
        interval=words.span(*shown[1:]),
        is_outside=inverse["outside_data"],
    )


def inverses(words: Wording) -> str:
    """The values at which the chance reaches those that the analyst asked for."""
    asked = words.results["inverse_predictions"]
    return paragraph(*(_inverse(words, one) for one in asked[:_MOST_INVERSES]))


def the_rest(words: Wording, findings: Sequence[Finding]) -> str:
    """The findings that get no sentence of their own: by direction, or as without a clear link."""
    said = []
    clear = [one for one in findings if one["verdict"] == "clear"]
    directed = [one for one in clear if words.family != "nominal" and way(words, one)][:_MOST_NAMED]
    if directed:
        said.append(words.say("told.rest.ways", ways=ways(words, directed)))
    for verdict in ("clear", "suggestive", "open"):
        own = [one for one in findings if one["verdict"] == verdict and one not in directed]
        if names := [one["variable"] for one in own]:
            last = words.say("name.or" if verdict == "open" else "sign.and")
            shown = words.some([words.name(name) for name in names], _MOST_NAMED, last)
            said.append(words.say(f"told.rest.{verdict}", names=shown))
    return paragraph(*said)


def without_predictors(words: Wording) -> str:
    """The answer of a model that compares nothing."""
    baseline = words.results["baseline"]
    if words.predictors or baseline is None:
        return words.say("summary.undetermined" if words.predictors else "summary.nothing")
    chances = baseline["chances"]
    top = max(chances, key=lambda chance: round(chance["estimate"] or 0, 9))
    return words.say(
        "told.alone",
        outcome=words.chance_of(top["outcome"]),
        chance=words.chance(top["estimate"] or 0),
        interval=words.chance_span(top),
        values=words.places(baseline["values"]),
    )


# Paragraphs that follow the figures of the answer, in this order.
AFTER_THE_ANSWER: list[Callable[[Wording], str]] = [grouping.on_page_one, hidden.on_page_one]
