"""What a report says of the figures that `min_cell` has hidden."""

from logitreport.render.blocks import paragraph
from logitreport.render.wording import Wording
from logitreport.results.values import Value


def _named(words: Wording, levels: dict[str, list[Value]]) -> str:
    return words.some(
        [
            words.say(
                "hidden.levels",
                name=words.name(name),
                levels=len(own) < len(words.variables[name]["counts"])
                and words.some([words.value(name, value) for value in own]),
            )
            for name, own in levels.items()
        ]
    )


def on_page_one(words: Wording) -> str:
    hidden = words.results.get("hidden")
    if not hidden or not (hidden["outcomes"] or hidden["counts"] or hidden["interactions"]):
        return ""
    return words.say("hidden.brief", estimates=_named(words, hidden["estimates"]))


def in_the_data(words: Wording) -> str:
    """In place of the account of the rows, whose parts would give a small one by subtraction."""
    hidden, dropped = words.results.get("hidden"), words.results["individuals_dropped"]
    if not hidden:
        return ""
    outcomes = [words.outcome(level) for level in hidden["outcomes"]]
    return paragraph(
        words.say("hidden.used", limits=words.limits(), dropped=dropped),
        words.say("hidden.rule"),
        outcomes and words.say("hidden.outcomes", outcomes=words.some(outcomes)),
        hidden["counts"] and words.say("hidden.counts", levels=_named(words, hidden["counts"])),
        hidden["estimates"]
        and words.say("hidden.estimates", levels=_named(words, hidden["estimates"])),
        hidden["interactions"]
        and words.say("hidden.interactions", names=words.names(hidden["interactions"])),
    )
