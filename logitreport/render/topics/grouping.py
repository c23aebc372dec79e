"""What other sections say of matched sets and random intercepts. Without them, each is empty."""

from logitreport.render import numbers
from logitreport.render.blocks import paragraph
from logitreport.render.wording import Wording
from logitreport.results.grouping import RandomEffect
from logitreport.results.values import Count


def random_effect(words: Wording) -> RandomEffect | None:
    return next(iter(words.results["random_effects"]), None)


def say_of(words: Wording, effect: RandomEffect, key: str, **slots: object) -> str:
    """A sentence under `random`, with the slots that they all share."""
    group = words.grouping(effect)
    return words.say(
        f"random.{key}",
        group=group,
        plural=words.plural(group),
        groups=words.plural(group) or words.say("random.plural"),
        count=effect["groups"],
        odds_of=words.odds_of(None),
        is_adjusted=bool(words.predictors),
        **slots,
    )


def _from_to(words: Wording, ends: list[Count]) -> str:
    if not ends:
        return ""
    low, high = numbers.count(ends[0]), numbers.count(ends[-1])
    return low if low == high else words.span(low, high)


def on_page_one(words: Wording) -> str:
    """What the sets were matched on, or that a link differs from group to group."""
    if (matching := words.results["matching"]) and matching["same_within"]:
        return words.say("matched.matched_on", names=words.names(matching["same_within"]))
    effect = random_effect(words)
    varying = (
        [name for name in effect["varying"] if words.variables[name]["focus"]] if effect else []
    )
    return (
        say_of(words, effect, "varying", names=words.names(varying)) if effect and varying else ""
    )


def spread(words: Wording) -> str:
    """How much the groups of a random intercept differ."""
    if (effect := random_effect(words)) is None:
        return ""
    low, high = effect["median_odds_ratio_ci_low"], effect["median_odds_ratio_ci_high"]
    if not effect["sd"]:
        return say_of(words, effect, "alike", most=high and numbers.ratio(high))
    shown = words.ratio({"estimate": effect["median_odds_ratio"], "ci_low": low, "ci_high": high})
    return say_of(words, effect, "differ" if effect["sd_ci_low"] else "may_differ", **shown)


def in_the_scope(words: Wording) -> str:
    if matching := words.results["matching"]:
        return words.say("matched.scope", **matching)
    effect = random_effect(words)
    return say_of(words, effect, "scope") if effect else ""


def in_the_data(words: Wording) -> str:
    """How many sets or groups there are, and how many of the sets tell anything."""
    if matching := words.results["matching"]:
        sizes = {key: _from_to(words, matching[key]) for key in ("cases", "controls")}
        alike = matching["sets"] - matching["one_sided_sets"] - matching["informative_sets"]
        return paragraph(
            words.say("matched.sets", **{**matching, **sizes}),
            words.say("matched.tell", **matching, alike=alike),
        )
    effect = random_effect(words)
    return say_of(words, effect, "data", sizes=_from_to(words, effect["sizes"])) if effect else ""


def in_the_equation(words: Wording) -> str:
    if words.results["matching"]:
        return words.say("matched.equation")
    effect = random_effect(words)
    return say_of(words, effect, "equation", sd=numbers.coefficient(effect["sd"])) if effect else ""


def in_the_prediction(words: Wording) -> str:
    effect = random_effect(words)
    return say_of(words, effect, "prediction") if effect and effect["sd"] else ""


def in_the_lesson(words: Wording) -> str:
    """Of the intercept."""
    effect = random_effect(words)
    return say_of(words, effect, "intercept") if effect and effect["sd"] else ""


def in_the_methods(words: Wording) -> str:
    """In place of the sentence on how the model was fitted."""
    if matching := words.results["matching"]:
        return words.say("matched.methods", **matching)
    effect = random_effect(words)
    return (
        say_of(
            words,
            effect,
            "methods",
            df=effect["df"],
            dispersion=effect["dispersion"],
            varying=words.names(effect["varying"]),
        )
        if effect
        else ""
    )
