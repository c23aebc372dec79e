"""What has changed since earlier results: for its section, for page one and for `diff`."""

import math
from collections.abc import Iterator

from logitreport.render import cells, numbers
from logitreport.render.blocks import Part, ReportTable, TableRow, paragraph
from logitreport.render.sections.history import history
from logitreport.render.wording import Wording
from logitreport.results import chance_moves
from logitreport.results.changes import Changes, Judged, Movement, RateChange

_MOST_LINES, _MOST_IN_WORDS = 8, 5


def changes(words: Wording) -> list[Part]:
    found = words.results["changes"]
    return [*([told(words, found)] if found else []), *history(words)]


def page_one(words: Wording) -> str:
    """The real changes in short, or that there are none; nothing if nothing was tested."""
    found = words.results["changes"]
    if found is None or not found["tests"]:
        return ""
    rates, links = [one for one in found["rates"] if one["real"]], _real_by_variable(found)
    if not rates and not links:
        key = "partly_tested" if any(map(_is_untested, _in_focus(found))) else "nothing"
        return words.say(f"changes.short.{key}", since=found["since"])
    rates.sort(key=lambda one: -abs(one["new"] - one["old"]))
    return paragraph(
        words.say("changes.short.something", since=found["since"]),
        *(words.say("changes.short.rate", **_rate(words, one)) for one in rates[:2]),
        *(_link(words, moves, "changes.short.ratio") for moves in list(links.values())[:1]),
        len(links) > 1 and words.say("changes.short.others", names=words.names(list(links)[1:])),
        _is_another_model(found) and words.say("changes.spec_too"),
    )


def told(words: Wording, found: Changes) -> Part:
    links = list(_real_by_variable(found).items())
    paragraphs = [
        paragraph(*_rates(words, found)),
        *(
            paragraph(_link(words, moves, "changes.ratio"), *_standing(words, found, variable))
            for variable, moves in links[:_MOST_IN_WORDS]
        ),
        paragraph(*_smaller_moves(words, found)),
        paragraph(*_comparisons(words, found)),
        paragraph(*_cautions(words, found)),
        paragraph(*_data(words, found), *_spec(words, found)),
    ]
    level = chance_moves.level(words.results["confidence"])
    if found["tests"] and (found["moved"] or any(r["old"] != r["new"] for r in found["rates"])):
        paragraphs.append(words.say("changes.test", share=numbers.level(level)))
    tables = [_table(words, found)] if found["moved"] else []
    return Part("", list(filter(None, paragraphs)), tables=tables)


def _in_focus(found: Changes) -> list[Judged]:
    return [*found["rates"], *(one for one in found["moved"] if one["focus"])]


def _is_untested(move: Judged) -> bool:
    return move["p_value"] is None


def _is_another_model(found: Changes) -> bool:
    return found["adjustment_differs"] or any(
        line.startswith(("formula", "filter", "data")) for line in found["spec"]["added"]
    )


def _real_by_variable(found: Changes) -> dict[str, list[Movement]]:
    """The clearest change first."""
    real: dict[str, list[Movement]] = {}
    for one in found["moved"]:
        if one["real"]:
            real.setdefault(one["variable"], []).append(one)
    return real


def _rate(words: Wording, one: RateChange) -> dict[str, object]:
    old, new = one["old"], one["new"]
    out_of = numbers.denominator([min(old, new), 1 - min(old, new)])
    shown = [[words.chance(share, places, out_of) for share in (old, new)] for places in range(4)]
    # A real change shows as one, however large the data.
    first, second = next(
        (pair for pair in shown if pair[0] != pair[1] or not one["real"]), shown[0]
    )
    outcome, out_of_text = words.chance_of(one["outcome"]), numbers.count(out_of)
    return {
        "outcome": outcome,
        "old": first,
        "new": second,
        "rose": new > old,
        "out_of": out_of_text,
    }


def _rates(words: Wording, found: Changes) -> Iterator[str]:
    rates = found["rates"]
    if len(rates) > 1 and not any(one["real"] or _is_untested(one) for one in rates):
        yield words.say("changes.rate.none_of_several")
        return
    for one in sorted(rates, key=lambda one: not one["real"])[:_MOST_IN_WORDS]:
        slots = _rate(words, one)
        form = (
            "same"
            if slots["old"] == slots["new"]
            else "untested"
            if _is_untested(one)
            else "chance"
        )
        yield words.say(f"changes.rate.{'real' if one['real'] else form}", **slots)


def _move(words: Wording, one: Movement) -> dict[str, str]:
    places = cells.ratio_places(words, [one["old"], one["new"]])
    return {
        "comparison": words.contrast_label(one),
        "odds_of": words.odds_of(one["outcome"]),
        "old": cells.ratio(words, one["old"], places),
        "new": cells.ratio(words, one["new"], places),
        "old_estimate": numbers.ratio_at(one["old"]["estimate"] or 1, places),
        "new_estimate": numbers.ratio_at(one["new"]["estimate"] or 1, places),
    }


def _direction(one: Movement) -> str:
    if one["kind"] == "reversed":
        return "reversed"
    old, new = (abs(math.log(ratio["estimate"] or 1)) for ratio in (one["old"], one["new"]))
    if one["kind"] == ("now-clear" if new < old else "now-open") or one["kind"] == "crossed":
        return "changed"
    return "stronger" if new > old else "weaker"


def _link(words: Wording, moves: list[Movement], key: str) -> str:
    """How one variable's link has changed, with its clearest move."""
    directions = set(map(_direction, moves))
    direction = directions.pop() if len(directions) == 1 else "changed"
    return paragraph(
        words.say(f"changes.link.{direction}", name=words.name(moves[0]["variable"])),
        words.say(key, **_move(words, moves[0])),
    )


def _standing(words: Wording, found: Changes, variable: str) -> Iterator[str]:
    for one in found["findings"]:
        old, new = one["old"], one["new"]
        if one["name"] == variable and old and new:
            if (old["verdict"] == "clear") != (new["verdict"] == "clear"):
                yield words.say("changes.verdict", is_clear=new["verdict"] == "clear")
            elif old["rank"] != new["rank"] and not words.about["focus"]:
                yield words.say("changes.rank", old=old["rank"], new=new["rank"])


def _smaller_moves(words: Wording, found: Changes) -> Iterator[str]:
    real = _real_by_variable(found)
    if untold := list(real)[_MOST_IN_WORDS:]:
        yield words.say("changes.short.others", names=words.names(untold))
    rest = [one for one in found["moved"] if one["focus"] and one["variable"] not in real]
    untested = dict.fromkeys(one["variable"] for one in rest if _is_untested(one))
    small = dict.fromkeys(one["variable"] for one in rest if one["variable"] not in untested)
    if small:
        yield words.say("changes.small", names=words.names(small))
    flipped = [
        one["name"]
        for one in found["findings"]
        if one["name"] in small and one["old"] and one["new"]
        if (one["old"]["verdict"] == "clear") != (one["new"]["verdict"] == "clear")
    ]
    if flipped:
        yield words.say("changes.flipped", names=words.names(flipped))
    for one in rest:
        if one["kind"] == "reversed":
            yield words.say("changes.perhaps_reversed", **_move(words, one))
    if untested and found["tests"]:
        yield words.say("changes.untested", names=words.names(untested))


def _comparisons(words: Wording, found: Changes) -> Iterator[str]:
    if not found["same_odds"]:
        yield words.say("changes.other_odds")
        return
    if found["unmoved"] and not found["moved"]:
        yield words.say("changes.unmoved")
    for one in found["levels"]:
        for key in ("new", "lost"):
            levels = [words.value(one["variable"], level) for level in one[key]]
            if quoted := [words.say("name.quoted", name=level) for level in levels]:
                name = words.name(one["variable"])
                yield words.say(
                    f"changes.{key}_levels", name=name, levels=words.some(quoted), count=len(quoted)
                )
    explained = {one["variable"] for one in found["levels"]}
    for key, variables in (("only_new", found["only_new"]), ("only_old", found["only_old"])):
        if names := [name for name in variables if name not in explained]:
            yield words.say(f"changes.{key}", names=words.names(names))


def _cautions(words: Wording, found: Changes) -> Iterator[str]:
    for key in ("new_cautions", "old_cautions"):
        if flags := [words.say(f"check.{code}.flag") for code in found[key]]:
            yield words.say(f"changes.{key}", flags=flags)


def _data(words: Wording, found: Changes) -> Iterator[str]:
    data = found["data"]
    if not data["n"]:
        yield words.say("hidden.changes")
        return
    old, new = data["n"]
    size = "grew" if new > old else "shrank" if new < old else "same_size"
    yield words.say(f"changes.{size}", old=numbers.count(old))
    if old == new and data["variables"]:
        names = words.names(data["variables"])
        yield words.say("changes.variables", names=names, in_outcome=data["outcome_differs"])
    elif old == new and data["outcome_differs"]:
        yield words.say("changes.outcome_differs")
    is_binary = words.family == "binary" and bool(found["rates"])
    for one in data["outcomes"][:6]:
        if not is_binary or one["name"] == words.response["target"]:
            counts = {key: numbers.count(one[key] or 0) for key in ("old", "new")}
            yield words.say("changes.count", outcome=words.outcome(one["name"]), **counts)
    then, now = map(numbers.count, data["dropped"] or [0, 0])
    if then != now:
        yield words.say("changes.dropped", old=then, new=now)


def _spec(words: Wording, found: Changes) -> Iterator[str]:
    spec = found["spec"]
    yield words.say("changes.spec" if spec["removed"] or spec["added"] else "changes.same_spec")
    for key in ("removed", "added"):
        if lines := [words.say("changes.line", line=line) for line in spec[key]]:
            yield words.say(f"changes.{key}", lines=words.some(lines, _MOST_LINES))
    yield from (words.say("changes.param", **one) for one in spec["params"])
    yield from (words.say("changes.group", **one) for one in spec["groups"])
    for one in found["methods"]:
        ways = {key: words.say(f"changes.way.{one[key]}") for key in ("old", "new")}
        yield words.say("changes.method", **ways)
    yield from (words.say("changes.software", **one) for one in found["software"])


def _table(words: Wording, found: Changes) -> ReportTable:
    moved, rows = found["moved"], []
    places = cells.ratio_places(
        words, [ratio for one in moved for ratio in (one["old"], one["new"])]
    )
    for one in moved:
        move = _move(words, one)
        label = words.say("changes.table.row", **move) if one["outcome"] else move["comparison"]
        verdict = "untested" if _is_untested(one) else "real" if one["real"] else "chance"
        figures = [cells.ratio(words, ratio, places) for ratio in (one["old"], one["new"])]
        rows.append(TableRow(label, [*figures, words.say(f"changes.table.{verdict}")]))
    levels = {"old": found["old_confidence"], "new": words.results["confidence"]}
    head = [words.say(f"changes.table.{key}", level=numbers.level(levels[key])) for key in levels]
    note = paragraph(
        any(one["restated"] for one in found["moved"]) and words.say("changes.table.restated"),
        found["adjustment_differs"] and words.say("changes.table.adjustment"),
    )
    head = [words.say("changes.table.comparison"), *head, words.say("changes.table.verdict")]
    return ReportTable("what-changed", words.say("changes.table.caption"), head, rows, note)
