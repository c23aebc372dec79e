"""A finding in figures: what was counted, then like for like, then the odds ratio."""

from logitreport.render import numbers
from logitreport.render.blocks import paragraph
from logitreport.render.gaps import gap_sentence, rounded_gap
from logitreport.render.numbers import listing
from logitreport.render.page_one import counting, reading
from logitreport.render.page_one.claims import is_joint, lies_in_tail, slots
from logitreport.render.page_one.counting import counts_suffice, is_only_counted
from logitreport.render.page_one.facing import as_told, end_of_range, inverse
from logitreport.render.page_one.lead import one_answer
from logitreport.render.page_one.reading import Ends
from logitreport.render.sections.counts import averaged_over
from logitreport.render.wording import Wording
from logitreport.results.findings import Finding
from logitreport.results.values import Interval

_MOST_GROUPS = 4
_WIDEST = 1000  # an interval from below 1 to above this says nothing
_ABSURD = 100  # an odds ratio this far from 1 tells a reader nothing of its size


def _only(words: Wording, finding: Finding) -> str:
    """Those over whom the chances are averaged, if that is not everyone."""
    among = finding["among"]
    if not all(words.people(name, value) for name, own in among.items() for value in own):
        return words.say("told.only", settings=averaged_over(words, among))
    either = words.say("name.or")
    return listing([listing([words.who(n, v) for v in own], either) for n, own in among.items()])


def _middle(words: Wording, finding: Finding, pair: Ends) -> list[str]:
    """The chance and place of a third level, which a reader would otherwise ask about."""
    rest = [one for one in finding["points"] if one["value"] not in (end["value"] for end in pair)]
    if len(rest) != 1 or rest[0]["observed"] is None or reading.is_one_sided(rest[0]):
        return []
    chance, ends = rest[0]["chance"], sorted(end["chance"] or 0 for end in pair)
    if chance is None or not ends[0] <= chance <= ends[1]:
        return []
    return [words.chance(chance), words.place(finding["variable"], rest[0]["value"])]


def chances(words: Wording, finding: Finding, key: str = "chances", places: int = 0) -> str:
    """The model's two, in the sentence `told.KEY`."""
    name, pair = finding["variable"], reading.ends(finding)
    if pair is None or pair.high["chance"] is None or pair.low["chance"] is None:
        return ""
    first, second = (end["value"] for end in pair)
    return words.say(
        f"told.{key}",
        **slots(words, finding),
        chances=[words.chance(end["chance"] or 0, places) for end in pair],
        middle=_middle(words, finding, pair),
        start=words.place(name, second),
        end=words.place(name, first, second),
        values=[words.value(name, value) for value in (first, second)],
        ends=[end_of_range(words, finding, end) for end in pair],
        speaks=words.phrase("told.speaks", name),
        adjusted_for=words.adjusted_for(name, finding["among"]),
        only=_only(words, finding),
        is_pair=len(finding["points"]) == 2,
        is_same=all(
            end["observed"] is not None
            and words.chance(end["observed"]) == words.chance(end["chance"] or 0)
            for end in pair
        ),
    )


def _gap(words: Wording, finding: Finding, pair: Ends) -> str:
    high, low, difference = pair.high["chance"], pair.low["chance"], finding["difference"]
    if high is None or low is None or difference is None:
        return ""
    gap = rounded_gap(low, high, difference, words.out_of)
    # Where the reader's subtraction would be off, or meet "fewer than 1", the range gives the gap.
    is_told = finding["verdict"] == "clear" and gap.places == counting.decimals(words, finding)
    is_told &= all(
        numbers.rounded(min(one, 1 - one) * words.out_of, gap.places) for one in (high, low)
    )
    return gap_sentence(words, gap) if is_told else ""


def _estimated(words: Wording, finding: Finding, pair: Ends) -> str:
    """The model's figures and their gap."""
    is_number = pair.high["observed"] is None and words.variables[finding["variable"]]["summary"]
    told = chances(
        words, finding, "run" if is_number else "chances", counting.decimals(words, finding)
    )
    return paragraph(told, _gap(words, finding, pair))


def _before_allowing(words: Wording, finding: Finding) -> str:
    """Where the plain counts give a much different odds ratio from the model's."""
    ratios, first = reading.own_ratios(words.results, finding), finding["high"]
    if words.variables[finding["variable"]]["summary"] or len(ratios) != 1 or first is None:
        return ""
    alone, adjusted = ratios[0]["unadjusted"], ratios[0]["estimate"]
    plain = alone["estimate"] if alone else None
    if not (plain and adjusted) or 2 / 3 < plain / adjusted < 3 / 2:
        return ""
    shown = plain if ratios[0]["to"] == first["value"] else inverse(plain)
    return words.say("told.odds.before", ratio=numbers.ratio(shown))


def odds(words: Wording, finding: Finding, by_step: bool = True, is_again: bool = False) -> str:
    """A straight line has one ratio for every step. Anything else is told at its two ends.

    It `is_again` after another ratio of the same odds.
    """
    pair, larger = reading.ends(finding), finding["odds_ratio"]
    if pair is None or is_only_counted(words, finding, pair) or is_joint(words, finding):
        return ""
    if lies_in_tail(words, finding):
        return ""
    # The widest of several pairs would look like a finding, beside a verdict that there is none.
    is_widest = len(finding["points"]) > 2 and pair.high["observed"] is not None
    if is_widest and finding["verdict"] == "open":
        return ""
    told = as_told(words, finding)
    name, overall = finding["variable"], told["odds_ratio"]
    is_wild = larger and (larger["ci_high"] or 0) > _WIDEST and (larger["ci_low"] or 0) < 1
    # Beside a level with no events, the penalty alone can turn the ratio against the counts.
    is_penalty = any(map(reading.is_one_sided, pair)) and larger and (larger["estimate"] or 0) < 1
    if overall is None or overall["estimate"] is None or is_wild or is_penalty:
        return ""
    form, ratios = words.change_form(name), reading.own_ratios(words.results, finding)
    is_declared = words.results["chances_from"] == "model"
    has_step = form != "pair" and is_declared and len(ratios) == 1 and not ratios[0]["given"]
    shown: Interval = ratios[0] if has_step and by_step else overall
    against = overall["against"] if shown is overall else None
    is_main, size = not words.has_chances, shown["estimate"] or 1
    if not (is_main or 1 / _WIDEST < size < _WIDEST):
        return ""
    return paragraph(
        words.say(
            f"told.odds.{'again' if is_again else 'pair' if shown is overall else form}",
            **slots(words, told),
            **words.ratio(shown),
            odds_of=words.odds_of(overall["outcome"], against),
            step=words.step(name),
            adjusted_for=is_main and by_step and words.adjusted_for(name),
            is_like_for_like=is_main and not by_step and len(words.predictors) > 1,
        ),
        is_main
        and by_step
        and 0.05 < abs(size - 1) < 0.99
        and words.say(
            "told.odds.percent", percent=numbers.percent(abs(size - 1)), is_lower=size < 1
        ),
        is_main and _before_allowing(words, told),
    )


def ratios_by_group(words: Wording, finding: Finding) -> str:
    """The odds ratio in each group of an interaction, or in the two where it differs most."""
    pair, ratios = reading.ends(finding), reading.own_ratios(words.results, finding)
    if pair is None or not finding["varies"] or not ratios:
        return ""
    wanted = [one for one in ratios if one["to"] in (pair.high["value"], pair.low["value"])]
    ratios = [one for one in ratios if one["to"] == (wanted or ratios)[0]["to"]]
    if any(not 1 / _ABSURD < (one["estimate"] or 1) < _ABSURD for one in ratios):
        return ""
    items = [
        (one["estimate"], words.among(one["given"]), list(words.ratio(one).values()))
        for one in ratios
        if one["estimate"] is not None
    ]
    change = words.change(ratios[0], with_given=False)
    return _groups(words, "ratios", items, **slots(words, finding), change=change)


def _groups(
    words: Wording, key: str, items: list[tuple[float, str, list[str]]], **said: object
) -> str:
    """Each item is a size, a group and its two figures."""
    is_cut = len(items) > _MOST_GROUPS
    told = [item[1:] for item in ([max(items), min(items)] if is_cut else items)]
    return words.say(f"told.groups.{key}", **said, groups_told=told, is_cut=is_cut) if told else ""


def has_grid(words: Wording, finding: Finding) -> bool:
    """Whether an interaction can be told in chances."""
    return words.has_chances and not words.variables[finding["variable"]]["summary"]


def by_group(words: Wording, finding: Finding) -> str:
    """The comparison in the groups of an interaction."""
    finding = as_told(words, finding)
    pair, said = reading.ends(finding), slots(words, finding)
    if pair is None or finding["varies"] is None or finding["verdict"] == "unknown":
        return ""
    if not finding["varies"]:
        return words.say("told.groups.alike", **said)
    if not has_grid(words, finding):
        return ratios_by_group(words, finding)
    items = []
    for group in reading.grid(words.results, finding):
        high, low = (group.chances.get(end["value"]) for end in pair)
        if high is not None and low is not None:
            shown = [words.chance(high), words.chance(low)]
            items.append((abs(high - low), words.among(group.given), shown))
    partners = words.variables[finding["variable"]]["interacts_with"]
    said["adjusted_for"] = words.adjusted_for(finding["variable"], partners)
    return _groups(words, "chances", items, **said)


def _plain_groups(words: Wording, finding: Finding) -> str:
    """For page one, which keeps odds ratios to its small print where it has chances."""
    is_in_odds = finding["varies"] and words.has_chances and not has_grid(words, finding)
    return "" if is_in_odds else by_group(words, finding)


def _overall(words: Wording, finding: Finding) -> list[str]:
    """What was counted, and then what the model makes of it, if that is another story."""
    told = as_told(words, finding)
    if (pair := reading.ends(told)) is None:
        return []
    tail = counting.in_the_tail(words, finding)
    if tail:
        return [paragraph(not lies_in_tail(words, finding) and _estimated(words, told, pair), tail)]
    counted = counting.observed(words, finding, pair, is_brief=False)
    room = counting.room_for_more(words, finding, finding["points"])
    if is_only_counted(words, finding, pair):
        return [paragraph(counted, room)]
    if not words.has_chances:
        return [counted, odds(words, finding)]
    if not counts_suffice(words, finding):
        reason = counting.explained(words, told, pair)
        return [paragraph(counted, reason, room), _estimated(words, told, pair)]
    is_plain = counting.is_as_counted(finding)
    near = not is_plain and len(words.predictors) > 1 and chances(words, told, "near")
    # The model's gap is given only where the counted figures make the same one.
    seen, modelled = (
        [numbers.rounded((end[key] or 0) * words.out_of) for end in pair]
        for key in ("observed", "chance")
    )
    is_same = is_plain or seen[0] - seen[1] == modelled[0] - modelled[1]
    gap = is_same and len(finding["points"]) == 2 and _gap(words, told, pair)
    return [paragraph(counted, gap, near, room, counting.other_outcomes(words, finding, pair))]


def in_full(words: Wording, finding: Finding) -> list[str]:
    """The paragraphs of a finding that has page one to itself. Odds are told where chances lack."""
    groups = _plain_groups(words, finding)
    if is_joint(words, finding):
        return [groups, counting.room_for_more(words, finding, finding["points"])]
    return [*_overall(words, finding), groups]


def main_figures(words: Wording, finding: Finding) -> str:
    """The one comparison to quote, where there is room for no more."""
    return "" if is_joint(words, finding) else "".join(_overall(words, finding)[-1:])


def in_brief(words: Wording, finding: Finding, names_outcome: bool) -> str:
    """One of several findings, with the figures of the ranked chart."""
    if (pair := reading.ends(finding)) is None:
        return ""
    if lies_in_tail(words, finding):
        figures = ""
    elif not words.has_chances:
        told = as_told(words, finding)
        counted = counting.observed(words, told, reading.ends(told) or pair, is_brief=True)
        figures = paragraph(counted, odds(words, finding, by_step=False))
    elif is_only_counted(words, finding, pair) or finding["difference"] is None:
        counted = counting.observed(words, finding, pair, is_brief=True)
        figures = paragraph(counted, counting.room_for_more(words, finding, pair))
    else:
        told = (
            finding if words.variables[finding["variable"]]["summary"] else as_told(words, finding)
        )
        pair = reading.ends(told) or pair
        are_near = all(counting.is_near(words, end["observed"], end["chance"]) for end in pair)
        shares = [words.chance(end["observed"]) for end in pair if end["observed"] is not None]
        other = finding["explained_by"] and words.topic(finding["explained_by"])
        is_reversed = len(set(shares)) > 1 and reading.is_reversed(words.results, finding)
        is_apart = shares and (is_reversed or not are_near)
        said = {"other": other, "adjusted_for": words.adjusted_for(finding["variable"])}
        has_middle = not names_outcome and _middle(words, told, pair)
        figures = paragraph(
            chances(words, told, "chances" if names_outcome else "brief"),
            is_apart and words.say("told.raw", **said, shares=shares, has_middle=has_middle),
            counting.standing_out(words, finding),
        )
    partners = words.names(finding["tested_with"])
    entangled = partners and words.say(
        "answer.entangled", **slots(words, finding), partners=partners
    )
    return paragraph(figures, counting.in_the_tail(words, finding), entangled)


def with_groups(words: Wording, finding: Finding, names_outcome: bool) -> str:
    """In brief, and then in the groups between which it varies."""
    if is_joint(words, finding):
        return _plain_groups(words, finding) or one_answer(words, finding)
    depends = finding["varies"] and (
        _plain_groups(words, finding)
        or words.say("answer.varies", **slots(words, finding), widest="")
    )
    return paragraph(in_brief(words, finding, names_outcome), depends)


def finding_paragraph(words: Wording, finding: Finding) -> str:
    """A finding with its verdict, for the parts of the report that follow page one."""
    return paragraph(
        one_answer(words, finding),
        not is_joint(words, finding) and in_brief(words, finding, names_outcome=True),
        finding["varies"] and by_group(words, finding),
        words.has_chances and odds(words, finding, by_step=False),
    )
