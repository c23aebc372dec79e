"""Under a random intercept: how much the groups differ, and each one's own odds."""

from functools import partial

from logitreport.render import cells, charts, numbers
from logitreport.render.blocks import Figure, Part, paragraph
from logitreport.render.charts.ranks import ranks_chart
from logitreport.render.figures import figure
from logitreport.render.topics.grouping import on_page_one, random_effect, say_of, spread
from logitreport.render.wording import Wording
from logitreport.results.grouping import RandomEffect

_MOST_NAMED = 30


def _figures(words: Wording, effect: RandomEffect) -> list[Figure]:
    own = effect["own_odds"]
    if not (own and effect["sd"]):
        return []
    say = partial(say_of, words, effect, shown=len(own))
    if len(own) <= _MOST_NAMED and all(one["name"] for one in own):
        rows = [
            charts.ForestRow(say("figure.row", name=one["name"], size=one["n"]), text, one)
            for one, text in zip(own, cells.ratios(words, own), strict=True)
        ]
        drawn = charts.forest_charts(rows[::-1], say("figure.axis"), say("figure.numbers"))
    else:
        drawn = [ranks_chart(own, say("figure.ranks"), say("figure.axis"))]
    alt = say("figure.alt", lowest=words.ratio_cell(own[0]), highest=words.ratio_cell(own[-1]))
    return [figure(chart, alt, say("figure.caption")) for chart in drawn]


def groups(words: Wording) -> list[Part]:
    effect = random_effect(words)
    if effect is None:
        return []
    say, high = partial(say_of, words, effect), effect["sd_ci_high"]
    limits = numbers.fixed(effect["sd_ci_low"], 2), None if high is None else numbers.fixed(high, 2)
    size = paragraph(
        paragraph(on_page_one(words), spread(words)),
        effect["sd"] and say("median"),
        say(
            "technical",
            sd=numbers.fixed(effect["sd"], 2),
            interval=words.span(*limits),
            icc=numbers.digits(effect["icc"], 2),
        ),
    )
    reading = paragraph(
        effect["sd"] and words.results["probabilities"] and say("reading"),
        effect["same_within"] and say("between", names=words.names(effect["same_within"])),
    )
    return [Part("", [text for text in (size, reading) if text], _figures(words, effect))]
