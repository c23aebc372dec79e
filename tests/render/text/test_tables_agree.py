"""Over random models, the report's tables and sums are read back and held against the results."""

import re

import numpy as np
import pandas as pd
import pytest

from tests.render.text.models import NEVER_WRITE, SLOPPY, analyze, page, scale, section, text_of

NUMBER = r"[\d,]+(?:\.\d+)?"
TERMS = ["arm", "site", "age", "log(dose)", "poly(size, 2)", "arm * age", "arm * site"]
LEVELS = ["Low", "Medium", "High"]


def random_model(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.choice([80, 400, 6000]))
    frame = pd.DataFrame(
        {
            "arm": rng.choice(["old", "new"], n),
            "site": rng.choice(["north", "south", "west"], n),
            "age": rng.integers(20, 80, n) * rng.choice([1, 0.01]),
            "dose": rng.choice([0.5, 1, 2, 4], n),
            "size": rng.integers(1, 40, n),
        }
    )
    columns = [frame.arm == "new", frame.site == "west", frame.age, np.log(frame.dose)]
    score = sum(rng.normal(0, 0.5) * (x - x.mean()) / x.std() for x in map(np.float64, columns))
    terms = rng.choice(TERMS, rng.integers(1, 4), replace=False).tolist()
    if {"arm * age", "arm * site"} <= set(terms):
        terms.remove("arm * site")
    family = ["binary", "nominal", "ordinal"][seed % 3]
    spec = {"formula": "y ~ " + " + ".join(terms), "family": family}
    spec["confidence"] = float(rng.choice([0.9, 0.95]))
    if family == "binary":
        shift = rng.choice([-3.5, 0, 2] if n > 1000 else [-0.5, 0.5])
        frame["y"] = np.where(rng.logistic(size=n) < score + shift, "High", "Low")
    else:
        frame["y"] = scale(rng, score, LEVELS)
        spec["levels"] = LEVELS
    if family != "nominal":
        spec["target"] = str(rng.choice(["Low", "High"]))
    return analyze(spec, frame)


def read(text):
    return float(text.replace(",", "").replace("−", "-"))


def is_rounded(text, exact):
    """Whether `text` is `exact`, to the last digit that it shows."""
    digits = text.replace(",", "")
    unit = 10.0 ** -len(digits.partition(".")[2])
    if "." not in digits and len(digits) > 2:
        unit = 10.0 ** min(len(digits) - len(digits.rstrip("0")), len(digits) - 2)
    return abs(read(text) - exact) <= unit / 2 * (1 + 1e-9)


def check_teaching(text):
    """A reader who does the sums with a calculator gets the printed answers."""
    signed = rf"(−?{NUMBER})"
    sums = {
        rf"log\({signed}\) ≈ {signed}": np.log,
        rf"exp\({signed}\) ≈ {signed}": np.exp,
        rf"{signed} / \(1 \+ {signed}\) ≈ {signed}": lambda a, b: a / (1 + b),
    }
    worked = [(do, found) for pattern, do in sums.items() for found in re.findall(pattern, text)]
    assert len(worked) >= text.count("≈") >= 2
    for do, (*given, answer) in worked:
        exact = do(*map(read, given))
        assert is_rounded(answer, exact) or read(answer) == pytest.approx(
            exact, rel=0.015, abs=0.01
        )


def tables(markup, stem):
    """The rows of figures in the tables of that name, each by the heads of its columns."""
    for table in re.findall(rf'<table[^>]*id="{stem}(?:-\d+)?".*?</table>', markup, re.DOTALL):
        head, *rows = (
            [text_of(cell) for cell in re.findall(r"<t[hd]\b.*?</t[hd]>", row, re.DOTALL)]
            for row in re.findall(r"<tr\b.*?</tr>", table, re.DOTALL)
        )
        names = [re.sub(r" \(\d+% interval\)", "", name) for name in head]
        yield [dict(zip(names, row, strict=True)) for row in rows if row[1:]]


def agree(cell, entry, scale=1, keys=("estimate", "ci_low", "ci_high")):
    exact = [entry[key] * scale for key in keys]
    for (sign, text), value in zip(re.findall(rf"([<>]?) ?(−?{NUMBER})", cell), exact, strict=True):
        half = 10.0 ** -len(text.partition(".")[2]) / 2
        if sign:
            assert (value < read(text)) == (sign == "<"), (cell, entry)
        else:
            assert abs(read(text) - value) <= half * (1 + 1e-9), (cell, entry)


def has_one_precision(rows, column):
    shown = re.findall(NUMBER, " ".join(row[column] for row in rows if "ref" not in row[column]))
    return len({len(number.partition(".")[2]) for number in shown}) == 1


def by_outcome(entries):
    order = list(dict.fromkeys(entry["outcome"] for entry in entries))
    return sorted(entries, key=lambda entry: order.index(entry["outcome"]))


def check_odds_ratios(markup, results):
    entries = iter(by_outcome(results["odds_ratios"]))
    for rows in tables(markup, "odds-ratios"):
        main = "Odds ratio" if "Odds ratio" in rows[0] else "Adjusted odds ratio"
        assert has_one_precision(rows, main)
        for row in (row for row in rows if row["p"]):
            entry = next(entries)
            agree(row[main], entry)
            if entry["unadjusted"]:
                agree(row["Unadjusted odds ratio"], entry["unadjusted"])
            outcome = entry["outcome"] or results["response"]["target"]
            (times,) = [
                one
                for one in results["risk_ratios"]
                if one["outcome"] == outcome
                and all(one[key] == entry[key] for key in ("variable", "from", "to", "given"))
            ]
            agree(list(row.values())[-1], times)
            if not 0.049 < entry["p_value"] < 0.05:
                agree(row["p"], entry, keys=["p_value"])
    assert next(entries, None) is None


def chances_and_gaps(results):
    """A category's are against its base. A number's are those of its finding."""
    findings = {finding["variable"]: finding for finding in results["findings"]}
    chances, gaps = [], []
    for variable in results["variables"]:
        finding = findings[variable["name"]]
        own = [gap for gap in results["differences"] if gap["variable"] == variable["name"]]
        overall = [gap for gap in own if not gap["given"]]
        gaps += overall if variable["counts"] else [finding["difference"]]
        gaps += [gap for gap in own if gap["given"]]
        chances += [point | {"estimate": point["chance"]} for point in finding["points"]]
    return chances, gaps


def check_chances(markup, results):
    (rows,) = tables(markup, "chances")
    out_of = read(re.search(r"The chance of [^<]*, out of ([\d,]+)", markup)[1])
    chances = results["probabilities"]
    if results["family"] != "binary":
        shown = [cell for row in rows for cell in list(row.values())[1:]]
    else:
        main = "Chance" if "Chance" in rows[0] else "Like for like"
        assert has_one_precision(rows, main)
        shown = [row[main] for row in rows if "against" not in row[main]]
        chances, gaps = chances_and_gaps(results)
        cells = [row["Difference"] for row in rows if "(" in row["Difference"]]
        for cell, entry in zip(cells, gaps, strict=True):
            size, _, limits = cell.partition(" ")
            agree(limits, entry, out_of, ("ci_low", "ci_high"))
            unit = 10.0 ** -len(size.partition(".")[2])
            assert abs(read(size) - entry["estimate"] * out_of) <= unit
    for cell, entry in zip(shown, chances, strict=True):
        agree(cell, entry, out_of)


@pytest.mark.parametrize("seed", range(30))
def test_each_number_in_a_table_is_the_one_in_the_results(seed):
    results = random_model(seed)
    markup = page(results)
    assert not NEVER_WRITE.search(text_of(markup))
    assert not SLOPPY.search(text_of(markup))
    check_teaching(section(markup, "teaching"))
    check_odds_ratios(markup, results)
    check_chances(markup, results)
    (rows,) = tables(markup, "coefficients")
    for row, entry in zip(rows, by_outcome(results["coefficients"]), strict=True):
        cells = " ".join(list(row.values())[1:4])
        agree(cells, entry, keys=("estimate", "std_error", "ci_low", "ci_high"))
