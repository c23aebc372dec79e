"""What the report says about one variable, whatever the number of its comparisons."""

from collections.abc import Sequence

from logitreport.render import effects, numbers
from logitreport.render.blocks import paragraph
from logitreport.render.contrasts import Contrast, clarity, clearest, direction, most_unlike
from logitreport.render.effects import is_borderline, level_counts
from logitreport.render.environment import listing
from logitreport.render.findings import Findings
from logitreport.render.wording import Wording, key_of
from logitreport.results.values import Interval, Value

_MOST_CONTRASTS = 3
_SMALL_GROUP = 20


def _small_group(words: Wording, contrasts: Sequence[Contrast]) -> str | None:
    variable = contrasts[0].variable
    values = [contrasts[0].first, *(contrast.second for contrast in contrasts)]
    sizes = {value: sum(level_counts(words, variable, key_of(value))) for value in values}
    value = min(sizes, key=sizes.__getitem__)
    if not 0 < sizes[value] < min(_SMALL_GROUP, words.results["n"] / 5):
        return None
    count = numbers.count(sizes[value])
    return words.say("small_group", count=count, setting=words.setting(variable, value))


def _splits(words: Wording, contrasts: Sequence[Contrast]) -> str:
    """How the outcomes divide in each group that is compared, each group once."""
    levels, groups = words.response["levels"], {}
    for contrast in contrasts:
        if len(levels) <= effects.MOST_OUTCOMES and (known := contrast.chances(levels)):
            for value, shares in zip((contrast.first, contrast.second), known, strict=True):
                groups[words.places({contrast.variable: value, **contrast.given})] = shares
    return paragraph(*(effects.split_sentence(words, groups[where], where) for where in groups))


def _one_contrast(words: Wording, contrast: Contrast, with_cuts: bool) -> str:
    has_common_slope = len(words.cuts) > 1 and len(contrast.ratios) == 1 and contrast.clarity >= 0
    return paragraph(
        effects.chances(words, contrast, contrast.main_difference(words.response["target"])),
        effects.odds(words, contrast),
        with_cuts and has_common_slope and effects.every_cut(words, contrast),
    )


def _category(words: Wording, contrasts: Sequence[Contrast]) -> str:
    """Three or four levels against one base, where each has a single known ratio."""
    variable, target = contrasts[0].variable, words.response["target"] or ""
    base = words.place(variable, contrasts[0].first)
    places = [words.place(variable, contrast.second) for contrast in contrasts]
    known = [shares for contrast in contrasts if (shares := contrast.chances([target]))]
    opening = None
    if len(known) == len(contrasts):
        values = [known[0][0][0], *(shares[1][0] for shares in known)]
        items = [
            words.say("chance.item", chance=words.chance(value), where=where)
            for value, where in zip(values, [base, *places], strict=True)
        ]
        opening = words.say("chance.levels", chances=listing(items))
    ratios = [
        words.say("odds.item", where=where, **words.ratio(contrast.ratios[0]))
        for contrast, where in zip(contrasts, places, strict=True)
    ]
    odds = words.say(
        "odds.levels",
        odds_of=words.odds_of(None),
        first=base,
        ratios=listing(ratios),
        adjusted_for=words.adjusted_for(variable),
    )
    unsure: dict[str, list[str]] = {}
    for contrast, where in zip(contrasts, places, strict=True):
        verdict = "borderline" if is_borderline(words, contrast) else direction(contrast.ratios[0])
        if verdict not in ("higher", "lower"):
            unsure.setdefault(verdict, []).append(where)
    doubts = [words.say(f"odds.{key}_levels", where=listing(unsure[key])) for key in unsure]
    return paragraph(opening, odds, *doubts)


def _do_groups_differ(words: Wording, variable: str) -> str | None:
    """The clearest of the variable's ratios of ratios."""
    entries = [one for one in words.results["ratios_of_ratios"] if one["variable"] == variable]
    entry = max(entries, key=clarity, default=None)
    if entry is None or direction(entry) in ("unknown", "no_interval"):
        return None
    overall = entry.copy()
    overall["given"] = {}
    has_several = len({(one["to"], one["outcome"]) for one in entries}) > 1
    return words.say(
        "interaction.open" if direction(entry) == "open" else "interaction.clear",
        given=words.places(entry["given"]),
        against=words.places(entry["against"]),
        which=has_several and words.contrast_label(overall),
        odds_of=entry["outcome"] and words.odds_of(entry["outcome"]),
        count=len(entries),
        **words.ratio(entry),
    )


def varies_sentence(words: Wording, contrasts: Sequence[Contrast]) -> str:
    """`contrasts` are those that the reader is given, which may all be for one group."""
    variable, given = contrasts[0].variable, contrasts[0].given
    return words.say(
        "interaction.only"
        if all(one.given == given for one in contrasts)
        else "interaction.varies",
        name=words.name(variable),
        others=words.names(words.variables[variable]["interacts_with"]),
        given=words.places(given),
    )


def _points(words: Wording, contrast: Contrast, outcome: str) -> list[tuple[Value, Interval]]:
    """Each value of the variable that has a chance, along its curve or among its levels."""
    name = contrast.variable
    summary = words.variables[name]["summary"]
    if summary is None:
        chances = [] if contrast.given else words.results["probabilities"]
        return [
            (p["value"], p) for p in chances if (p["variable"], p["outcome"]) == (name, outcome)
        ]
    return [
        (
            numbers.round_within(x, summary["minimum"], summary["maximum"]),
            {"estimate": estimate, "ci_low": low, "ci_high": high},
        )
        for curve in words.results["curves"]
        if (curve["variable"], curve["scale"]) == (name, "chance")
        for line in curve["lines"]
        if (line["outcome"], line["given"]) == (outcome, contrast.given)
        for x, estimate, low, high in zip(
            line["x"], line["estimate"], line["ci_low"], line["ci_high"], strict=True
        )
    ]


def extremes(words: Wording, contrast: Contrast) -> str | None:
    """Where a curve, or a category of many levels, has its lowest and its highest chance."""
    outcome = words.response["target"] or contrast.clearest["outcome"] or ""
    points = [one for one in _points(words, contrast, outcome) if one[1]["estimate"] is not None]
    if not points:
        return None
    ends = [pick(points, key=lambda one: round(one[1]["estimate"] or 0, 9)) for pick in (min, max)]
    return words.say(
        "shape.extremes",
        outcome=words.chance_of(outcome),
        given=words.places(contrast.given),
        chances=[words.chance(chance["estimate"] or 0) for _, chance in ends],
        intervals=[words.chance_span(chance) for _, chance in ends],
        places=[words.place(contrast.variable, value) for value, _ in ends],
    )


def as_a_whole(words: Wording, found: Findings, name: str, with_p: bool) -> str | None:
    """Said where a test of all the variable's terms and its single comparisons disagree."""
    is_clear, p_value = found.links[name] == "clear", words.variables[name]["p_value"]
    shows = direction(clearest(found.contrasts[name]).clearest) in ("higher", "lower")
    if is_clear == shows or p_value is None:
        return None
    key = "shape.whole_clear" if is_clear else "shape.whole_open"
    return words.say(key, name=words.name(name), p=with_p and numbers.p_statement(p_value))


def describe(words: Wording, found: Findings, variable: str) -> list[str]:
    """The paragraphs about one variable. Where it has many comparisons, a table has the rest."""
    contrasts, name = found.contrasts[variable], words.name(variable)
    best = clearest(contrasts)
    if best.clarity < 0:
        return [words.say("shape.unknown", name=name)]
    is_curve = words.variables[variable]["kind"] == "curve"
    is_many = len(contrasts) > _MOST_CONTRASTS
    told = list(filter(None, [best, most_unlike(best, contrasts)])) if is_many else contrasts
    opening = paragraph(
        is_curve and words.say("shape.curve", name=name),
        best.given and varies_sentence(words, told),
        words.cuts and len(best.ratios) > 1 and words.say("shape.by_cut", name=name),
        (is_curve or is_many) and extremes(words, best),
        is_many and words.say("shape.many", name=name, count=len(contrasts), told=len(told)),
        words.family == "nominal" and _splits(words, told),
    )
    are_plain = all(one.clarity >= 0 and not one.given for one in told)
    if len(told) > 1 and are_plain and words.family == "binary":
        body = [_category(words, told)]
    else:
        # The cuts are long to spell out, and once is enough to show what a common ratio means.
        body = [_one_contrast(words, contrast, contrast is found.headline) for contrast in told]
    closing = paragraph(
        best.given and _do_groups_differ(words, variable),
        as_a_whole(words, found, variable, with_p=True),
    )
    body[-1] = paragraph(body[-1], _small_group(words, told))
    return [text for text in (opening, *body, closing) if text]
