"""What page one adds after the answer. Each remark is a function that may have nothing to say."""

from collections.abc import Callable, Sequence

from logitreport.render import numbers
from logitreport.render.blocks import paragraph
from logitreport.render.page_one.claims import favoured, higher_for, proviso, room_left
from logitreport.render.page_one.counting import in_the_tail
from logitreport.render.topics import doses, grouping, hidden, trends
from logitreport.render.wording import Wording
from logitreport.results.findings import Finding

_MOST_NAMED = 8


def reached(words: Wording, follows: bool) -> str:
    """The first answer to `inverse`. It `follows` a sentence that names its chance, or not."""
    asked = words.results["inverse_predictions"]
    if not asked or asked[0]["estimate"] is None or words.results.get("dose_response"):
        return ""
    if doses.means_nothing(asked[0]):
        return ""
    first, estimate, name = asked[0], asked[0]["estimate"], asked[0]["variable"]
    shown = numbers.value_with_limits(estimate, first["ci_low"], first["ci_high"])[0] or ""
    return words.say(
        "answer.reaches",
        outcome=words.chance_of(first["outcome"] or words.response["target"] or ""),
        chance=numbers.plain(first["probability"] * words.out_of),
        is_half=first["probability"] == 0.5,
        name=words.name(name),
        value=numbers.date(estimate)
        if words.variables[name]["is_date"]
        else words.with_unit(name, shown),
        given=words.places(first["given"]),
        is_outside=first["outside_data"],
        follows=follows,
    )


def _standing(words: Wording, finding: Finding) -> str:
    """Its verdict. An open one is unsettled where the data leave room for a large link."""
    is_unsettled = finding["verdict"] == "open" and room_left(words, finding) == "large"
    return "unsettled" if is_unsettled else finding["verdict"]


def the_rest(words: Wording, findings: Sequence[Finding]) -> str:
    """The findings that get no sentence of their own: by direction, or as without a clear link."""
    said = [in_the_tail(words, one) for one in findings if one["verdict"] != "unknown"]
    clear = [one for one in findings if one["verdict"] == "clear"]
    directed = [one for one in clear if words.family != "nominal" and favoured(words, one)]
    directed = directed[:_MOST_NAMED]
    if directed:
        opening = proviso(words, directed)
        said.append(words.say("told.rest.ways", way=higher_for(words, directed), proviso=opening))
    for verdict in ("clear", "suggestive", "unsettled", "open"):
        own = [one for one in findings if _standing(words, one) == verdict and one not in directed]
        if names := [one["variable"] for one in own]:
            last = words.say("name.or" if verdict == "open" else "sign.and")
            shown = words.some([words.topic(name) for name in names], _MOST_NAMED, last)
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
AFTER_THE_ANSWER: list[Callable[[Wording], str]] = [
    trends.on_page_one,
    grouping.on_page_one,
    hidden.on_page_one,
]
