"""The odds ratios of the variable in focus within subgroups, and whether they differ."""

from collections.abc import Mapping, Sequence

from logitreport.render import cells, charts, figures, numbers
from logitreport.render.blocks import Part, ReportTable, TableRow, paragraph
from logitreport.render.numbers import listing
from logitreport.render.sections.other_models import (
    captioned_forest,
    comparison_label,
    how_it_was_fitted,
    key_of_comparison,
    main_events,
    tally,
    with_other_variables,
)
from logitreport.render.wording import Wording
from logitreport.results import Comparison
from logitreport.results.other_models import SubgroupCount, Subgroups
from logitreport.results.values import Value

_MOST_SIZED, _MOST_LEVELS_TOLD = 2, 4


def _sizes(words: Wording, one: Subgroups) -> str:
    """The odds ratio in each level, if there is just the one comparison."""
    name, ratios = one["variable"], one["odds_ratios"]
    levels = {ratio["given"][name] for ratio in ratios}
    if not 0 < len(ratios) == len(levels) <= _MOST_LEVELS_TOLD:
        return ""
    items = [
        words.say("subgroups.size", where=words.among(ratio["given"]), **words.ratio(ratio))
        for ratio in ratios
        if ratio["estimate"]
    ]
    change = words.change(ratios[0], with_given=False)
    return words.say(
        "subgroups.sizes", focus=words.name(one["focus"]), change=change, items=listing(items)
    )


def verdicts(words: Wording) -> str:
    """The sentences that page one repeats."""
    if not (every := words.results.get("subgroups")):
        return ""
    words, said = with_other_variables(words), []
    tried = sum(one["p_value"] is not None for one in every)
    for verdict in ("clear", "suggestive", "open", "unknown"):
        own = [one for one in every if one["verdict"] == verdict]
        names = [words.name(one["variable"]) for one in own]
        tested = [
            words.say("subgroups.tested", name=name, p=numbers.p_statement(one["p_value"] or 0))
            for name, one in zip(names, own, strict=True)
        ]
        last = words.say("name.or" if verdict == "open" else "sign.and")
        slots = {"names": words.some(names, 8, last), "tested": words.some(tested, 8, last)}
        focus = words.name(every[0]["focus"])
        said.append(own and words.say(f"subgroups.{verdict}", focus=focus, tried=tried, **slots))
        said += [_sizes(words, one) for one in own[:_MOST_SIZED] if verdict == "clear"]
    return paragraph(*said)


def _overall_counts(words: Wording, focus: str) -> list[SubgroupCount]:
    levels, target = words.response["levels"], words.response["target"] or ""
    found: list[SubgroupCount] = [
        {"values": {}, "n": words.results["n"], "events": main_events(words)}
    ]
    for level in words.variables[focus]["counts"]:
        events = level["counts"][levels.index(target)] if words.family == "binary" else None
        found.append(
            {
                "values": {focus: level["value"]},
                "n": sum(filter(None, level["counts"])),
                "events": events,
            }
        )
    return found


def _tallies(
    words: Wording, counts: Sequence[SubgroupCount], group: Mapping[str, Value], one: Comparison
) -> list[str]:
    """At the two compared levels; or for a number, in the whole group."""
    name = one["variable"]
    has_levels = bool(words.variables[name]["counts"]) and not one["given"]
    wanted = [{**group, name: end} for end in (one["to"], one["from"])] if has_levels else [group]
    found = (next((own for own in counts if own["values"] == v), None) for v in wanted)
    nobody = 0 if words.family == "binary" else None
    return [tally(words, o["events"], o["n"]) if o else tally(words, nobody, 0) for o in found]


class _Line:
    """One odds ratio: overall, or in one level of a subgroup."""

    def __init__(self, words: Wording, ratio: Comparison, among: Subgroups | None) -> None:
        self.among, self.ratio, name = among, ratio.copy(), among["variable"] if among else ""
        self.ratio["given"] = {key: one for key, one in ratio["given"].items() if key != name}
        group = {name: ratio["given"][name]} if among else {}
        counts = among["counts"] if among else _overall_counts(words, ratio["variable"])
        self.tallies = _tallies(words, counts, group, self.ratio)
        self.label = words.tag(name, group[name]) if among else words.say("subgroups.overall")


def _by_comparison(words: Wording, every: Sequence[Subgroups]) -> list[list[_Line]]:
    main = [one for one in words.results["odds_ratios"] if one["variable"] == every[0]["focus"]]
    lines = [_Line(words, ratio, None) for ratio in main]
    lines += [_Line(words, ratio, one) for one in every for ratio in one["odds_ratios"]]
    found: dict[object, list[_Line]] = {}
    for line in lines:
        found.setdefault(key_of_comparison(line.ratio), []).append(line)
    return list(found.values())


def _heading(words: Wording, one: Subgroups | None) -> str:
    if one is None:
        return ""
    p_value = None if one["p_value"] is None else numbers.p_statement(one["p_value"])
    return words.say("subgroups.group", name=words.name(one["variable"]), p=p_value)


def _forest_rows(words: Wording, lines: Sequence[_Line]) -> list[charts.ForestRow]:
    first = lines[0].ratio
    panel = words.say(
        "subgroups.panel",
        odds_of=words.odds_of(first["outcome"]),
        name=words.name(first["variable"]),
        change=words.change(first),
    )
    return [
        figures.forest_row(
            words,
            line.ratio,
            words.say("subgroups.row", label=line.label, tallies=line.tallies),
            _heading(words, line.among),
            panel,
        )
        for line in lines
    ]


def _table(words: Wording, each: Sequence[Sequence[_Line]]) -> ReportTable:
    places = cells.ratio_places(words, [line.ratio for lines in each for line in lines])
    rows, is_adjusted = [], len(words.results["subgroups"]) > 1
    for lines in each:
        rows.append(TableRow(comparison_label(words, lines[0].ratio), kind="group"))
        for before, line in zip([None, *lines], lines, strict=False):
            among, label, tests = line.among, line.label, ["", ""]
            if among:
                label = words.say(
                    "subgroups.level", name=words.name(among["variable"]), value=label
                )
            if among and not (before and before.among is among):
                tests = [cells.p_value(among["p_value"]), cells.p_value(among["adjusted_p_value"])]
            counts = words.say("subgroups.counts", tallies=line.tallies)
            shown = [counts, cells.ratio(words, line.ratio, places), *tests[: 1 + is_adjusted]]
            rows.append(TableRow(label, shown, "level"))
    keys = ["subgroup", "events" if words.family == "binary" else "n", "ratio", "p", "holm"]
    head = [words.say(f"subgroups.head.{key}") for key in keys[: 4 + is_adjusted]]
    notes = [
        words.say("models.described", name=words.name(one["variable"]), parts=parts)
        for one in words.results["subgroups"]
        if (parts := [*_fewer(words, one), *how_it_was_fitted(words, one)])
    ]
    note = paragraph(
        words.say(
            "subgroups.note",
            is_imputed=words.results["imputation"],
            is_pair=len(each[0][0].tallies) > 1,
        ),
        *notes,
    )
    return ReportTable("subgroup-ratios", words.say("subgroups.caption"), head, rows, note, main=2)


def _fewer(words: Wording, one: Subgroups) -> list[str]:
    lost = words.results["n"] - (one["n"] or words.results["n"])
    return [words.say("subgroups.fewer", lost=numbers.count(lost))] if lost > 0 else []


def subgroups(words: Wording) -> list[Part]:
    if not (every := words.results.get("subgroups")):
        return []
    words = with_other_variables(words)
    reasons = (
        words.say(
            "subgroups.reason",
            name=words.name(one["variable"]),
            reason=words.say(f"unfitted.{one['unfitted']}"),
        )
        for one in every
        if one["unfitted"]
    )
    text = [paragraph(verdicts(words), *reasons)]
    if not any(one["odds_ratios"] for one in every):
        return [Part("", text)]
    each = _by_comparison(words, every)
    rows = [row for lines in each for row in _forest_rows(words, lines)]
    caption = words.say(
        "subgroups.figure",
        has_events=words.family == "binary",
        is_pair=len(each[0][0].tallies) > 1,
    )
    drawn = captioned_forest(words, rows, caption)
    return [Part("", [*text, words.say("subgroups.reading")], drawn, [_table(words, each)])]


def in_the_methods(words: Wording) -> str:
    if not (every := words.results.get("subgroups")):
        return ""
    words = with_other_variables(words)
    return words.say(
        "subgroups.methods",
        focus=words.name(every[0]["focus"]),
        names=listing([words.name(one["variable"]) for one in every]),
        tried=sum(one["p_value"] is not None for one in every),
        is_imputed=(found := words.results["imputation"]) and not found["column"],
    )
