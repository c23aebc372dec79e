"""The results for each variable, for the analyst's profiles, and the inverse predictions."""

from logitreport.render import figures, numbers
from logitreport.render.blocks import Figure, Part, ReportTable, TableRow, paragraph
from logitreport.render.contrasts import clearest
from logitreport.render.findings import Findings
from logitreport.render.outline import is_crowded
from logitreport.render.sections.chance_tables import by_value, chances_table, outcome_heads
from logitreport.render.sections.ratio_tables import odds_ratio_tables
from logitreport.render.variables import describe
from logitreport.render.wording import Wording
from logitreport.results import InversePrediction, Profile

_MOST_DESCRIBED = 6
_MOST_DRAWN = 3
_MOST_PROFILES = 4


def _tables(words: Wording) -> Part:
    in_focus = [name for name, variable in words.variables.items() if variable["focus"]]
    chances = None if is_crowded(words.results) else chances_table(words, in_focus)
    tables = [*filter(None, [chances]), *odds_ratio_tables(words, is_focus=True)]
    return Part(words.say("heading.tables"), [], tables=tables)


def _overview(words: Wording, found: Findings, described: int, shown: Figure | None) -> Part:
    others = [name for name in words.predictors if not words.variables[name]["focus"]]
    opening = paragraph(
        words.say("results.odds"),
        words.say("results.averaged") if words.has_chances and len(words.predictors) > 1 else None,
    )
    scope = paragraph(
        others
        and words.say(
            "results.focus", focus=words.names(found.contrasts), others=words.names(others)
        ),
        described < len(found.contrasts)
        and words.say("results.many", described=described, count=len(found.contrasts)),
    )
    text = [opening, scope] if scope else [opening]
    forests = figures.forest_figures(words, found.ratios)
    return Part("", text, [forest for forest in forests if forest != shown])


def _variable_figures(words: Wording, found: Findings, name: str) -> list[Figure]:
    if words.variables[name]["summary"]:
        curve = figures.curve_figure(words, name, clearest(found.contrasts[name]).given)
        return [curve] if curve else []
    is_on_page_one = found.contrasts[name] == [found.headline]
    if words.family == "binary" or is_on_page_one:
        return []
    groups = [
        (words.group(name, value), [chance["estimate"] or 0 for chance in chances])
        for value, chances in by_value(words, name).items()
        if all(chance["estimate"] is not None for chance in chances)
    ]
    return figures.shares_figures(words, groups[: figures.MOST_FOREST_ROWS]) if groups else []


def _profile_sentence(words: Wording, profile: Profile) -> str:
    chances = profile["chances"]
    slots = {"name": profile["name"], "values": words.settings(profile["values"])}
    if any(chance["estimate"] is None for chance in chances):
        return words.say("profiles.unknown", **slots)
    target = next((one for one in chances if one["outcome"] == words.response["target"]), None)
    shown = target or max(chances, key=lambda chance: chance["estimate"] or 0)
    return words.say(
        "profiles.chance",
        outcome=words.chance_of(shown["outcome"]),
        chance=words.chance(shown["estimate"] or 0),
        interval=words.chance_span(shown),
        **slots,
    )


def _profiles(words: Wording) -> Part:
    profiles, most = words.results["profiles"], len(words.variables)
    rows = [
        TableRow(
            words.say(
                "table.named", name=profile["name"], label=words.settings(profile["values"], most)
            ),
            [words.chance_cell(chance) for chance in profile["chances"]],
        )
        for profile in profiles
    ]
    table = ReportTable(
        "profiles",
        words.say("profiles.caption"),
        [words.say("profiles.column"), *outcome_heads(words, profiles[0]["chances"])],
        rows,
        words.say("profiles.note"),
    )
    text = [_profile_sentence(words, profile) for profile in profiles[:_MOST_PROFILES]]
    is_told = words.family == "binary" and len(text) == len(profiles) and most <= 8
    return Part(words.say("heading.profiles"), text, tables=[] if is_told else [table])


def _inverse_sentence(words: Wording, inverse: InversePrediction) -> str:
    name, estimate = inverse["variable"], inverse["estimate"]
    slots = {
        "outcome": words.chance_of(inverse["outcome"] or words.response["target"] or ""),
        "chance": numbers.plain(inverse["probability"] * words.out_of),
        "name": words.name(name),
    }
    if estimate is None:
        return words.say("inverse.never", **slots)
    ends = [inverse["ci_low"], inverse["ci_high"]]
    if words.variables[name]["is_date"]:
        shown = [None if value is None else numbers.date(value) for value in (estimate, *ends)]
    else:
        shown = numbers.value_with_limits(estimate, *ends)
    return paragraph(
        words.say(
            "inverse.reached",
            value=words.with_unit(name, shown[0] or ""),
            interval=any(shown[1:]) and words.span(*shown[1:]),
            **slots,
        ),
        inverse["outside_data"] and words.say("inverse.outside"),
    )


def _inverse(words: Wording) -> Part:
    inverses = words.results["inverse_predictions"]
    name = inverses[0]["variable"]
    summary = words.variables[name]["summary"]
    assert summary is not None
    text = [_inverse_sentence(words, inverse) for inverse in inverses]
    closing = words.say(
        "inverse.range",
        low=words.value(name, summary["minimum"]),
        high=words.value(name, summary["maximum"]),
        given=words.settings(inverses[0]["given"], len(words.variables)),
    )
    return Part(words.say("heading.inverse", name=words.with_article(name)), [*text, closing])


def results(words: Wording, found: Findings, shown: Figure | None) -> list[Part]:
    """`shown` is the chart on page one, which is not drawn again."""
    parts = []
    if found.contrasts:
        is_few = len(found.contrasts) <= _MOST_DESCRIBED + 2
        names = list(found.contrasts) if is_few else found.ranked[:_MOST_DESCRIBED]
        parts.append(_overview(words, found, len(names), shown))
        for name in names:
            text = describe(words, found, name)
            is_drawn = (
                name in found.ranked[:_MOST_DRAWN] or words.variables[name]["kind"] == "curve"
            )
            drawn = _variable_figures(words, found, name) if is_few or is_drawn else []
            title = words.say("heading.variable", name=words.name(name))
            parts.append(Part(title, text, [one for one in drawn if one != shown]))
    if words.results["profiles"]:
        parts.append(_profiles(words))
    if words.results["inverse_predictions"]:
        parts.append(_inverse(words))
    if found.contrasts:
        parts.append(_tables(words))
    return parts
