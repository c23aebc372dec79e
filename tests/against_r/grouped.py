"""Generated matched and random-intercept models, beside clogit, glmer and clmm.

python -m tests.against_r.grouped --models 200
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import logitreport
from tests.against_r.agreement import gaps

HERE = Path(__file__).parent
SAVED = HERE / "grouped.json"
# The quadrature is good for four digits, and R's errors come from numerical derivatives.
TOLERANCES = {"matched": 2e-5, "binary": 5e-4, "ordinal": 5e-4}
TERMS = ["x + t", "x + t + g", "x * g + t", "x + t + level", "x + t + offset(o)"]
SHAPES = {  # groups, and the fewest and most rows in each
    "matched": [(60, 2, 2), (50, 5, 5), (40, 1, 9), (8, 20, 60), (3, 150, 250)],
    "mixed": [(150, 2, 2), (80, 1, 6), (30, 4, 20), (12, 30, 60), (6, 100, 200)],
}


def generate(seed):
    """The features, the spec and the data."""
    random = np.random.default_rng([16, seed])
    design = list(TOLERANCES)[seed % 3]
    groups, fewest, most = SHAPES["matched" if design == "matched" else "mixed"][seed // 3 % 5]
    terms, sd = str(random.choice(TERMS)), random.choice([0, 0, 0.5, 1, 2])
    form = str(random.choice(["rows", "frequency", "cbind"][: 2 if design == "ordinal" else 3]))
    site = np.repeat(np.arange(groups), random.integers(fewest, most + 1, groups))
    size = len(site)
    data = pd.DataFrame(
        {
            "site": [f"s{one:03}" for one in site],
            "x": random.normal(size=size).round(2),
            "t": random.integers(2, size=size),
            "g": random.choice(["a", "b", "c"], size),
            "level": random.normal(size=groups).round(2)[site],
            "o": random.normal(0, 0.4, size).round(2),
            "n": 1 if form == "rows" else random.integers(1, 4, size),
        }
    )
    eta = 0.6 * data["x"] - 0.5 * data["t"] + random.normal(0, sd, groups)[site]
    cuts = [-1.2, 0, 1] if design == "ordinal" else [0.4]
    data["y"] = np.searchsorted(cuts, eta + random.logistic(size=size))
    if design == "matched" and fewest == most and form == "rows":
        utility = (eta + random.gumbel(size=size)).groupby(site)
        data["y"] = (utility.rank(ascending=False) == 1).astype(int)
    response, spec = "y", {"family": "ordinal" if design == "ordinal" else "binary"}
    if form == "cbind":
        data["yes"] = random.binomial(data["n"], 1 / (1 + np.exp(0.4 - eta)))
        data["no"], response = data["n"] - data["yes"], "cbind(yes, no)"
    spec |= {"frequency": "n"} if form == "frequency" else {}
    spec |= {"target": 3} if design == "ordinal" else {}
    spec["errors"] = "model"
    grouping = "strata(site)" if design == "matched" else "(1 | site)"
    spec["formula"] = f"{response} ~ {terms} + {grouping}"
    features = {"design": design, "terms": terms, "form": form, "groups": groups}
    return features, spec, data.sample(frac=1, random_state=seed)


def ask_r(models):
    """R's answers, as JSON, by seed."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cases = {seed: features for seed, (features, _, _) in models.items()}
        (folder / "cases.json").write_text(json.dumps(cases), "utf-8")
        for seed, (_, _, data) in models.items():
            data.to_csv(folder / f"{seed}.csv", index=False)
        subprocess.run(["Rscript", HERE / "grouped.R", folder], check=True)
        return (folder / "answers.json").read_text("utf-8")


def disagreements(seed, theirs):
    features, spec, data = generate(int(seed))
    ours = dict(logitreport.analyze(spec, data=data))
    own = [one["own_odds"] for one in ours["random_effects"]]
    ours["ends"] = own and {"lowest": own[0][0]["estimate"], "highest": own[0][-1]["estimate"]}
    # R is asked more about one predictor: each answer costs it a fit or an integral.
    ours["t"] = {
        "ratio": next(one for one in ours["odds_ratios"] if one["variable"] == "t"),
        "test": next(one for one in ours["term_tests"] if one["term"] == "t"),
        "chance": [one for one in ours["probabilities"] if one["variable"] == "t"][-1:],
    }
    if ours["chances_from"] != "model":  # the odds are not proportional, and R's chances assume so
        theirs = theirs | {"t": {key: one for key, one in theirs["t"].items() if key != "chance"}}
    found = gaps(ours, theirs)
    return [gap.detail for gap in found if not gap.size <= TOLERANCES[features["design"]]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--save", action="store_true", help=f"keep R's answers in {SAVED.name}")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.models)
    text = ask_r({str(seed): generate(seed) for seed in seeds})
    if options.save:
        SAVED.write_text(text, "utf-8")
    wrong = {seed: disagreements(seed, theirs) for seed, theirs in json.loads(text).items()}
    for seed in filter(wrong.get, wrong):
        print(f"Seed {seed}, {generate(int(seed))[0]}:", *wrong[seed][:5], sep="\n    ")
    print(f"{len(wrong)} models. Models that disagree: {sum(map(bool, wrong.values()))}.")
    return any(wrong.values())


if __name__ == "__main__":
    sys.exit(main())
