"""How far our results lie from R's, number by number."""

import math
import re
from typing import NamedTuple

import logitreport
from logitreport.errors import FitError

# R's answers have eight digits. A profile limit is the end of a search, on both sides.
TOLERANCE = 2e-5
# An entry of a list is known by these, so that the order of entries does not matter.
NAMES = ("code", "name", "term", "variable", "value", "from", "to", "given", "against", "outcome")
NAMES += ("probability",)
RATIO_TABLES = ("odds_ratios", "ratios_of_ratios")


class Gap(NamedTuple):
    size: float  # infinite where the two cannot be compared
    quantity: str  # "odds_ratios.ci_low"
    detail: str


def _plain(key, value):
    if key == "term":  # R's "armlow:age" is our "arm = low × age"
        return tuple(sorted(re.split("[:×]", re.sub(r"[\s=\[\]]", "", value))))
    if isinstance(value, dict):
        return tuple(sorted((name, _plain(name, one)) for name, one in value.items()))
    return f"{value:.7g}" if isinstance(value, int | float) else value


def _size(ours, theirs, quantity):
    """Relative to the value. Near 0, where digits cancel, it is relative to a floor."""
    if not (isinstance(ours, int | float) and isinstance(theirs, int | float)):
        return 0.0 if ours == theirs else math.inf
    if quantity.endswith("p_value"):
        ours, theirs = (math.log(max(p, 1e-300)) for p in (ours, theirs))
        return abs(ours - theirs) / max(abs(theirs), 1)
    if any(table in quantity for table in RATIO_TABLES):
        return abs(math.log(ours / theirs)) / max(abs(math.log(theirs)), 1)
    floor = 1 if quantity.endswith("statistic") else 0.01
    return abs(ours - theirs) / max(abs(theirs), floor)


def gaps(ours, theirs, quantity="", place=""):
    """A Gap for each value that R gives."""
    if isinstance(theirs, dict) and isinstance(ours, dict):
        for key in theirs:
            if key not in NAMES:
                inner = f"{quantity}.{key}".lstrip(".")
                yield from gaps(ours.get(key, "absent"), theirs[key], inner, place)
    elif isinstance(theirs, list) and isinstance(ours, list):
        yield from _list_gaps(ours, theirs, quantity, place)
    else:
        detail = f"{quantity}{place}: ours {ours}, R's {theirs}"
        yield Gap(_size(ours, theirs, quantity), quantity, detail)


def _list_gaps(ours, theirs, quantity, place):
    keys = [key for key in NAMES if theirs and key in theirs[0]]

    def named(entries):
        return {
            tuple(_plain(key, entry[key]) for key in keys) or number: entry
            for number, entry in enumerate(entries)
        }

    if quantity != "checks":  # R is asked for only some of these
        yield from gaps(len(ours), len(theirs), f"number of {quantity}", place)
    found = named(ours)
    for name, entry in named(theirs).items():
        yield from gaps(found.get(name, "absent"), entry, quantity, f"{place} {name}")


def compare(spec, data, theirs, new_rows=None):
    """Analyse the data, and set the results beside R's."""
    try:
        analysis = logitreport.analyze(spec, data=data)
    except FitError as error:
        return list(gaps({"separated": "separate the outcomes" in str(error)}, theirs))
    ours = dict(analysis)
    if "predictions" in theirs:
        ours["predictions"] = analysis.predict(new_rows, intervals=True).to_dict("records")
    return list(gaps(ours, theirs))


def disagreements(found):
    return [gap.detail for gap in found if not gap.size <= TOLERANCE]
