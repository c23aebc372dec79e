"""Page one where the question is how well the model predicts."""

from logitreport.render import numbers
from logitreport.render.blocks import paragraph
from logitreport.render.wording import Wording
from logitreport.results.validation import EventScore, Threshold, Validation
from logitreport.results.values import Interval

_BETTER_THAN_GUESSING = ("weak", "fair", "good")
_TOP_SHARE = 0.195
_MOST_NAMED = 3


def out_of(score: EventScore) -> int:
    share = score["observed"] if 0 < score["observed"] < 1 else score["expected"]
    return min(numbers.denominator([share, 1 - share]), 10**6)


def say(words: Wording, key: str, score: EventScore | None = None, /, **slots: object) -> str:
    """With the slots that all sentences on validation share."""
    found = words.results["validation"]
    score = score or found
    shared = {
        "way": found["way"],
        "tested": numbers.count(found["n"]),
        "outcome": words.chance_of(score["outcome"]),
        "out_of": numbers.count(out_of(score)),
        "is_weighted": bool(words.about["sampling_weights"]),
        "has_others": bool(found["others"]),
    }
    return words.say(f"validation.{key}", **shared | slots)


def _in(words: Wording, share: float, total: int) -> str:
    return numbers.count(total * share) if share in (0, 1) else words.chance(share, out_of=total)


def _is_off(score: EventScore) -> bool:
    return score["level"].startswith("too")


def _worst(found: Validation) -> EventScore:
    """The score whose mean chance must be told: the report's own, unless only another is off."""
    return next(filter(_is_off, [found, *found["others"]]), found)


def lead(words: Wording) -> str:
    """In words alone. What is wrong with the chances stands before any good news."""
    found = words.results["validation"]
    scores, worst = [found, *found["others"]], _worst(found)
    spreads = [one["spread"] for one in scores if one["spread"].startswith("too")]
    is_mixed = len({one["ranking"] in _BETTER_THAN_GUESSING for one in scores}) > 1
    ranking = "mixed" if is_mixed else found["ranking"]
    fault = worst["level"] if _is_off(worst) else next(iter(spreads), None)
    if fault is None:
        return paragraph(
            say(words, f"lead.ranking.{ranking}", after_fault=False),
            ranking in (*_BETTER_THAN_GUESSING, "mixed")
            and found["way"] != "cross-validation"
            and all(one["level"] == "close" for one in scores)
            and say(words, "lead.close"),
            # On a hundred rows a sound model misses by this much one time in four.
            worst["level"] != "close" and say(words, f"lead.{worst['level']}"),
        )
    return paragraph(
        say(words, f"lead.fault.{fault}", worst),
        say(words, f"lead.ranking.{ranking}", after_fault=True),
    )


def _mean_chance(words: Wording, key: str, score: EventScore) -> str:
    total = out_of(score)
    expected, observed = (_in(words, score[name], total) for name in ("expected", "observed"))
    return say(words, key, score, expected=expected, observed=observed)


def _spread(words: Wording, score: EventScore) -> str:
    if not score["spread"].startswith("too"):
        return ""
    ends, total = (score["gains"][0], score["gains"][-1]), out_of(score)
    return say(
        words,
        f"spread.{score['spread']}",
        score,
        expected=[_in(words, one["predicted"], total) for one in ends],
        observed=[_in(words, one["observed"], total) for one in ends],
    )


def calibration(words: Wording) -> str:
    found = words.results["validation"]
    worst = _worst(found)
    spreads = (_spread(words, one) for one in [found, *found["others"]])
    return paragraph(
        _mean_chance(words, "mean", worst),
        worst is not found and _mean_chance(words, "mean_too", found),
        next(filter(None, spreads), ""),
    )


def _pairs(words: Wording, auc: Interval) -> dict[str, object]:
    pairs, *limits = (
        None if auc[key] is None else _in(words, auc[key] or 0, 100)
        for key in ("estimate", "ci_low", "ci_high")
    )
    return {"pairs": pairs, "interval": len(set(limits)) > 1 and words.span(*limits)}


def ranking(words: Wording) -> str:
    found = words.results["validation"]
    if found["auc"]["estimate"] is None:
        return say(words, "no_ranking")
    top = next((one for one in found["gains"] if one["share_so_far"] >= _TOP_SHARE), None)
    areas = sorted(filter(None, (one["auc"]["estimate"] for one in found["others"])))
    return paragraph(
        say(words, "ranking", **_pairs(words, found["auc"])),
        areas
        and say(
            words,
            "other_rankings",
            is_ordinal=words.family == "ordinal",
            low=_in(words, areas[0], 100),
            high=_in(words, areas[-1], 100),
        ),
        top
        and found["ranking"] in _BETTER_THAN_GUESSING
        and top["share_so_far"] < 0.6
        and say(
            words,
            "top",
            share=numbers.percent(top["share_so_far"]),
            caught=numbers.percent(top["events_so_far"]),
        ),
    )


def out_of_hundred(words: Wording, one: Threshold) -> dict[str, str]:
    """The four groups in whole people, which add up, and agree with the share observed."""
    total, shares = out_of(words.results["validation"]), one["shares"]
    picked, events = (int(numbers.rounded(total * (shares[0] + shares[k]))) for k in (1, 2))
    caught = max(int(numbers.rounded(total * shares[0])), picked + events - total)
    # Where a group is empty, rounding must not put anyone in it.
    caught = picked if not shares[1] else events if not shares[2] else caught
    counts = {
        "picked": (picked, shares[0] + shares[1]),
        "left": (total - picked, shares[2] + shares[3]),
        "caught": (caught, shares[0]),
        "alarms": (picked - caught, shares[1]),
        "missed": (events - caught, shares[2]),
        "cleared": (total - picked - events + caught, shares[3]),
    }
    return {
        name: words.chance(0, out_of=total) if share and not count else numbers.count(count)
        for name, (count, share) in counts.items()
    }


def acting(words: Wording, one: Threshold) -> str:
    caught, alarms, missed, cleared = one["shares"]
    extent = (
        "some" if caught + alarms and missed + cleared else "all" if caught + alarms else "none"
    )
    return paragraph(
        say(words, f"acting.{extent}", **out_of_hundred(words, one)),
        extent == "some" and trade(words, one),
    )


def trade(words: Wording, one: Threshold) -> str:
    alarms, finds = (1 - one["threshold"]) / one["threshold"], 1.0
    if alarms < 1:
        alarms, finds = 1, 1 / alarms
    shown = [numbers.plain(numbers.rounded(n, 1 if n < 10 else 0)) for n in (finds, alarms)]
    return say(words, "acting.trade", finds=shown[0], alarms=shown[1], best=one["best"])


def details(words: Wording) -> list[tuple[str, str]]:
    """Each with the words that head it."""
    found = [("", paragraph(calibration(words), ranking(words)))]
    for one in words.results.get("thresholds", [])[:1]:
        head = say(words, "acting.head", threshold=numbers.level(one["threshold"]))
        found.append((head, acting(words, one)))
    return found


def how_sure(words: Wording) -> str:
    found = words.results["validation"]
    events = found["events"]
    return paragraph(
        found["is_rough"]
        and say(
            words,
            "sure.rough",
            count=numbers.count(min(events, found["n"] - events)),
            are_events=2 * events <= found["n"],
        ),
        say(words, f"sure.{found['way']}"),
    )


def left_out(words: Wording, most: int = _MOST_NAMED) -> str:
    """The held-out rows that got no chance."""
    found = words.results["validation"]
    unseen = [
        say(
            words,
            "left_out.level",
            name=words.column(one["variable"]),
            value=one["value"],
            count=numbers.count(one["n"]),
        )
        for one in found["unseen"]
    ]
    return paragraph(
        found["incomplete"]
        and say(
            words,
            "left_out.incomplete",
            count=numbers.count(found["incomplete"]),
            names=words.some(list(map(words.column, found["missing"])), most, words.say("name.or")),
        ),
        found["unscored"]
        and say(
            words,
            "left_out.unseen",
            count=numbers.count(found["unscored"]),
            levels=unseen and words.some(unseen, most),
        ),
    )


def tested_on(words: Wording, most: int = _MOST_NAMED) -> str:
    found = words.results["validation"]
    how = say(
        words,
        f"way.{found['way']}",
        source=found["source"]
        and (words.condition if found["way"] == "filter" else str)(found["source"]),
        share=found["share"] and numbers.level(found["share"]),
        folds=found["folds"],
        by_clusters=found["by_clusters"],
    )
    return paragraph(how, left_out(words, most))
