"""Coverage of the default 95% intervals under matched sets and random intercepts.

python -m benchmarks.grouped_coverage [--draws 600]
"""

import argparse
from collections import Counter

import numpy as np
import pandas as pd
from scipy.special import expit

import logitreport
from benchmarks import timing

SLOPES = {"x": 0.6, "g": -0.5}
SD = 0.8
CUTS = {"binary": [0.3], "ordinal": [-1.1, 0, 1.1]}
# The number of groups, their size, and the cases in a matched set or the family.
DESIGNS = {
    "100 matched pairs": (100, 2, 1),
    "40 sets of 12 with 4 cases": (40, 12, 4),
    "Binary, 10 sites of 40": (10, 40, "binary"),
    "Binary, 30 sites of 20": (30, 20, "binary"),
    "Binary, 150 people seen 4 times": (150, 4, "binary"),
    "Ordinal, 30 sites of 10": (30, 10, "ordinal"),
}


def matched(random, sets, size, cases):
    """Outcomes are drawn again and again, until a set has just so many cases."""
    x = random.normal(size=(sets, size)) + random.normal(size=(sets, 1))
    g = random.integers(2, size=(sets, size))
    eta = SLOPES["x"] * x + SLOPES["g"] * g
    chance = expit(eta - eta.mean(axis=1, keepdims=True) + np.log(cases / (size - cases)))
    y = np.zeros((sets, size), dtype=int)
    while (again := y.sum(axis=1) != cases).any():
        y[again] = random.random((again.sum(), size)) < chance[again]
    site = np.repeat(np.arange(sets), size)
    frame = pd.DataFrame({"x": x.ravel(), "g": g.ravel(), "y": y.ravel(), "site": site})
    return frame, {"formula": "y ~ x + g + strata(site)", "family": "binary"}


def mixed(random, sites, size, family):
    """`x` varies within a site, and `g` only between sites."""
    site = np.repeat(np.arange(sites), size)
    x, g = random.normal(size=len(site)), site % 2
    eta = SLOPES["x"] * x + SLOPES["g"] * g + random.normal(0, SD, sites)[site]
    y = np.searchsorted(CUTS[family], eta + random.logistic(size=len(site)))
    spec = {"formula": "y ~ x + g + (1 | site)", "family": family, "target": len(CUTS[family])}
    return pd.DataFrame({"x": x, "g": g, "y": y, "site": site}), spec


def true_chance(frame, family, g):
    """Of the highest outcome, averaged over these rows and all sites."""
    z, weights = np.polynomial.hermite_e.hermegauss(30)
    eta = SLOPES["x"] * frame["x"].to_numpy() + SLOPES["g"] * g - CUTS[family][-1]
    return (expit(eta[:, None] + SD * z) @ weights).mean() / weights.sum()


def coverage(groups, size, kind, draws):
    covered, seen = Counter(), Counter()

    def count(name, low, truth, high):
        seen[name] += 1
        covered[name] += (low or 0) <= truth <= (high or np.inf)

    for seed in range(draws):
        random = np.random.default_rng([seed, groups, size])
        frame, spec = (mixed if kind in CUTS else matched)(random, groups, size, kind)
        results = logitreport.analyze(spec | {"variables": {"x": {"step": 1}}}, data=frame)
        for one in results["odds_ratios"]:
            count(one["variable"], one["ci_low"], np.exp(SLOPES[one["variable"]]), one["ci_high"])
        for one in results["probabilities"]:
            if one["variable"] == "g" and one["outcome"] == str(spec["target"]):
                truth = true_chance(frame, kind, one["value"])
                count("chance", one["ci_low"], truth, one["ci_high"])
        for one in results["random_effects"]:
            count("sd", one["sd_ci_low"], SD, one["sd_ci_high"])
    names = ("x", "g", "chance", "sd")
    return [f"{100 * covered[name] / seen[name]:.1f}" if seen[name] else "" for name in names]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=600)
    draws = parser.parse_args().draws
    timing.heading("Percent covered", "Ratio for x", "Ratio for g", "Chances", "Spread")
    for name, design in DESIGNS.items():
        timing.row(name, *coverage(*design, draws))


if __name__ == "__main__":
    main()
