"""Coverage of the default 95% intervals, and how often each check fires.

python -m benchmarks.simulation [--draws 100] [--fault-draws 20] [--jobs 2]
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product

import numpy as np
import pandas as pd

import logitreport

SIZES = (40, 200, 2000)
LEVELS = {"binary": 2, "nominal": 3, "ordinal": 4}
SLOPES = {"x": 0.6, "g": -0.5}
# The nominal model's second equation has half the slopes of its first.
NOMINAL_SHARE = {"0": 1.0, "1": 0.5, None: 1.0}


def outcomes(random, family, eta, scale=1.0):
    if family == "nominal":
        utilities = np.column_stack([eta, eta / 2, 0 * eta])
        return (utilities + random.gumbel(size=utilities.shape)).argmax(axis=1)
    cuts = [0] if family == "binary" else [-1.1, 0, 1.1]
    return np.searchsorted(cuts, eta + scale * random.logistic(size=len(eta)))


def draw(random, family, n, fault=None):
    """A number and a 0/1 column. One row in fifty has a gap, at random."""
    x, g, scale = random.normal(size=n), random.permutation(n) % 2, 1.0
    spec = {"formula": "y ~ x + g", "variables": {"x": {"step": 1}}}
    if fault == "sparse-cells":
        g = (np.arange(n) < 5).astype(int)
    eta = SLOPES["x"] * x + SLOPES["g"] * (g - 0.5)
    if fault == "nonlinearity":
        eta += 0.6 * (x**2 - 1)
    if fault in ("repeated-rows", "identifier"):
        who = np.arange(n) // 4
        eta += random.normal(0, 1.5 * (fault == "repeated-rows"), n)[who]
    if fault == "no-intercept":
        eta += 1
    if fault == "proportional-odds":
        scale = 1 + g
    frame = pd.DataFrame({"x": x, "g": g, "y": outcomes(random, family, eta, scale)})
    gaps = random.random(n) < 0.02
    if fault == "separation":
        frame.loc[g == 1, "y"] = 0
    elif fault == "few-events":
        common = frame["y"][frame["y"] != 0].to_numpy()
        frame["y"] = np.append(np.zeros(n - 8, dtype=int), random.choice(common, 8))
        frame["x"] = random.permutation(x)
    elif fault == "collinearity":
        frame["z"], spec["formula"] = x + 0.2 * random.normal(size=n), "y ~ x + g + z"
    elif fault == "aliased":
        frame["z"], spec["formula"] = x + g, "y ~ x + g + z"
    elif fault == "influence":  # a slipped decimal point, in a row with the unlikely outcome
        frame.loc[0, ["x", "y"]] = 20, 2 if family == "nominal" else 0
    elif fault == "dropped-rows":
        gaps = random.random(n) < np.where(frame["y"] == 0, 0.2, 0.02)
    elif fault == "outside-data":
        spec["variables"] = {"x": {"compare": [0, 6]}}
    elif fault in ("repeated-rows", "identifier"):
        frame["id"] = who
    elif fault in ("no-intercept", "through-zero"):
        frame["g"], spec["formula"] = g - 0.5, "y ~ 0 + x + g"
    elif fault == "far-value":
        frame.loc[: n // 20, "x"] = 999
    elif fault == "no-overlap":
        frame["z"], spec["formula"] = g * (random.random(n) < 0.8), "y ~ x + g + z"
    elif fault == "matched-sets":
        frame["set"], spec["formula"] = np.arange(n) // 8, "y ~ x + g + factor(set)"
    elif fault in ("shared-link", "correlated"):
        frame["z"], spec["formula"] = x + 0.7 * random.normal(size=n), "y ~ x + g + z"
        if fault == "shared-link":  # two measures of one thing, too close to tell apart
            frame["z"] = x + random.normal(size=n) / np.sqrt(n)
        else:
            frame["y"] = outcomes(random, family, SLOPES["g"] * (g - 0.5))
    elif fault in ("few-clusters", "clusters"):
        frame["c"], spec["cluster"] = (
            random.permutation(n) % (40 if fault == "clusters" else 10),
            "c",
        )
    frame.loc[gaps, "x"] = np.nan
    return frame, spec


def draw_grouped(random, family, n, fault=None):
    """Twenty batches of counts, at four doses."""
    batch = np.arange(n) % 20
    dose = batch % 4 - 1.5
    eta = 0.4 * dose
    if fault == "lack-of-fit":
        eta += 0.5 * (dose**2 - 1.25)
    if fault == "overdispersion":
        eta += random.normal(0, 0.7, 20)[batch]
    counts = np.zeros((20, LEVELS[family]))
    np.add.at(counts, (batch, outcomes(random, family, eta)), 1)
    frame = pd.DataFrame(counts).add_prefix("n")
    formula = f"cbind({', '.join(frame.columns)}) ~ dose"
    return frame.assign(dose=dose[:20]), {"formula": formula}


FAULTS = [
    *("separation", "aliased", "few-events", "sparse-cells", "collinearity", "nonlinearity"),
    *("influence", "lack-of-fit", "overdispersion", "dropped-rows", "few-clusters"),
    *("outside-data", "proportional-odds", "no-overlap", "no-intercept", "shared-link"),
    *("far-value", "repeated-rows", "matched-sets"),
]
GROUPED = ("grouped", "lack-of-fit", "overdispersion")
# The correct model on which each check has something to look at.
CORRECT = {
    "lack-of-fit": "grouped",
    "overdispersion": "grouped",
    "few-clusters": "clusters",
    "no-intercept": "through-zero",
    "shared-link": "correlated",
    "repeated-rows": "identifier",
}


def can_occur(family, n, fault):
    if fault == "matched-sets":  # hundreds of coefficients would take most of the time
        return family == "binary" and n == 200
    if family == "ordinal":
        return fault not in ("no-intercept", "through-zero")
    return fault != "proportional-odds"


def run(draws, case):
    family, n, fault = case
    seen = Counter()
    for seed in range(draws):
        random = np.random.default_rng([seed, n, LEVELS[family]])
        frame, spec = (draw_grouped if fault in GROUPED else draw)(random, family, n, fault)
        if family == "ordinal":
            spec["target"] = "n3" if fault in GROUPED else int(frame["y"].max())
        try:
            results = logitreport.analyze(spec | {"family": family}, data=frame)
        except logitreport.LogitReportError as error:
            seen["refused"] += 1
            seen["separation"] += "separate the outcomes" in str(error)
            continue
        seen.update(warning["code"] for warning in results["warnings"])
        verdicts = {
            check["bearing"]["verdict"] for check in results["checks"] if "bearing" in check
        }
        seen["caution"] += bool(verdicts & {"touches", "overturns"})
        seen["overturned"] += "overturns" in verdicts
        for ratio in results["odds_ratios"] if fault is None else ():
            truth = np.exp(SLOPES[ratio["variable"]] * NOMINAL_SHARE[ratio["outcome"]])
            seen["intervals"] += 1
            seen["covered"] += (ratio["ci_low"] or 0) <= truth <= (ratio["ci_high"] or np.inf)
    return seen | Counter(draws=draws)


def percentages(found, family, fault, key, out_of="draws"):
    cells = (found.get((family, n, fault)) for n in SIZES)
    digits = 1 if key == "covered" else 0
    return " / ".join(f"{100 * c[key] / c[out_of]:.{digits}f}" if c else "–" for c in cells)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=100)
    parser.add_argument("--fault-draws", type=int, default=20)
    parser.add_argument("--jobs", type=int, default=2)
    arguments, found = parser.parse_args(), {}
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for draws, faults in (
            (arguments.draws, [None, *dict.fromkeys(CORRECT.values())]),
            (arguments.fault_draws, FAULTS),
        ):
            cases = [case for case in product(LEVELS, SIZES, faults) if can_occur(*case)]
            found |= zip(cases, pool.map(partial(run, draws), cases), strict=True)
    print("Percent, at n = 40 / 200 / 2,000\n\n| | Binary | Nominal | Ordinal |\n|---|---|---|---|")
    for name, key, out_of in (
        ("Coverage", "covered", "intervals"),
        ("No fit", "refused", "draws"),
        ("A caution on page one", "caution", "draws"),
        ("An answer overturned", "overturned", "draws"),
    ):
        cells = (percentages(found, family, None, key, out_of) for family in LEVELS)
        print(f"| {name} | {' | '.join(cells)} |")
    for title, model_for in (("On a correct model", CORRECT.get), ("With the fault", str)):
        print(f"\n| {title} | Binary | Nominal | Ordinal |\n|---|---|---|---|")
        for code in FAULTS:
            cells = (
                percentages(found, family, model_for(code), code)
                if (family, 200, code) in found
                else ""
                for family in LEVELS
            )
            print(f"| `{code}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
