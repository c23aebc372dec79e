"""How often a report calls a finding clear: `python -m benchmarks.false_findings [DRAWS]`."""

import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

import logitreport

FAMILIES = {"binary": [-1.0], "nominal": [-1.0, 0.5], "ordinal": [-1.5, -0.5, 1.0]}
Drawn = tuple[pd.DataFrame, dict[str, object]]


def shares(family: str, eta: np.ndarray) -> np.ndarray:
    """Rows down, outcomes across. A higher eta favours the first outcome."""
    cuts = np.array(FAMILIES[family])
    if family == "nominal":
        odds = np.exp(np.column_stack([cuts[0] + eta, cuts[1] + eta / 2, 0 * eta]))
        return odds / odds.sum(axis=1, keepdims=True)
    return np.diff(expit(cuts + eta[:, None]), prepend=0, append=1)


def outcomes(random: np.random.Generator, family: str, eta: np.ndarray) -> np.ndarray:
    return random.multinomial(1, shares(family, eta)).argmax(axis=1)


def batches(
    random: np.random.Generator,
    family: str,
    arms: tuple[int, int],
    size: int,
    sd: float,
    effect: float = 0.0,
    unequal: bool = False,
    **keys: str,
) -> Drawn:
    arm = np.repeat([1, 0], arms)
    sizes = np.maximum(size * random.lognormal(0, unequal, len(arm)), 3).astype(int)
    counts = random.multinomial(
        sizes, shares(family, effect * arm + random.normal(0, sd, len(arm)))
    )
    frame = pd.DataFrame(counts).add_prefix("y")
    target = {"target": "y0"} if family == "ordinal" else {}
    formula = f"cbind({', '.join(frame.columns)}) ~ arm"
    return frame.assign(arm=arm, site=frame.index), {"formula": formula, **target, **keys}


def of_rows(frame: pd.DataFrame, family: str, y: np.ndarray, formula: str, **keys: str) -> Drawn:
    target = {} if family == "nominal" else {"target": 0}
    return frame.assign(y=y), {"formula": formula, **target, **keys}


def noise(random: np.random.Generator, family: str, effect: float = 0.0) -> Drawn:
    frame = pd.DataFrame(random.normal(size=(1500, 20))).add_prefix("x")
    y = outcomes(random, family, effect * frame["x0"].to_numpy())
    return of_rows(frame, family, y, "y ~ .", intervals="wald")


def sites(random: np.random.Generator, family: str, effect: float) -> Drawn:
    frame = pd.DataFrame({"arm": [0, 1] * 400, "site": np.repeat(list("ABCDEFGH"), 100)})
    y = outcomes(random, family, effect * frame["arm"].to_numpy())
    return of_rows(frame, family, y, "y ~ arm * site", focus="arm", intervals="wald")


def weighted(random: np.random.Generator, family: str) -> Drawn:
    frame = pd.DataFrame({"x": random.normal(size=400), "g": random.choice(list("abc"), 400)})
    frame["w"] = random.lognormal(0, 1, 400)
    return of_rows(
        frame, family, outcomes(random, family, np.zeros(400)), "y ~ x + g", sampling_weights="w"
    )


def small_levels(random: np.random.Generator, family: str) -> Drawn:
    frame = pd.DataFrame({"g": np.repeat(list("abcdef"), [300, 40, 20, 12, 8, 6])})
    return of_rows(frame, family, outcomes(random, family, np.zeros(len(frame))), "y ~ g")


class Scene(NamedTuple):
    draw: Callable[[np.random.Generator, str], Drawn]
    claim: str = "clear"


SCENES = {
    "No effect: batches of 20,000 that differ a little": Scene(
        partial(batches, arms=(10, 10), size=20_000, sd=0.08)
    ),
    "No effect: batches of 50 that differ": Scene(partial(batches, arms=(10, 10), size=50, sd=0.6)),
    "No effect: litters of four that differ": Scene(
        partial(batches, arms=(40, 40), size=4, sd=1.2)
    ),
    "No effect: 5 of 40 unequal clusters": Scene(
        partial(batches, arms=(5, 35), size=33, sd=0.7, unequal=True, cluster="site")
    ),
    "No effect: 20 predictors": Scene(noise),
    "No effect: 8 sites, with an interaction": Scene(partial(sites, effect=0.0)),
    "No effect: very unequal weights": Scene(weighted),
    "No effect: small levels": Scene(small_levels),
    "One effect in 8 sites, said to vary": Scene(partial(sites, effect=0.5), "varies"),
    "Batches of 3 that are alike, said to differ": Scene(
        partial(batches, arms=(50, 50), size=3, sd=0), "batches"
    ),
    "A real effect in like batches": Scene(
        partial(batches, arms=(10, 10), size=50, sd=0, effect=0.5)
    ),
    "A real effect in 30 clusters": Scene(
        partial(batches, arms=(15, 15), size=40, sd=0.5, effect=0.8, cluster="site")
    ),
    "One real effect among 20": Scene(partial(noise, effect=0.3)),
}


def is_claimed(name: str, family: str, seed: int) -> bool:
    scene = SCENES[name]
    frame, spec = scene.draw(np.random.default_rng(seed), family)
    try:
        results = logitreport.analyze({"family": family, **spec}, data=frame)
    except logitreport.LogitReportError:  # an ordinal model that is separated
        return False
    if scene.claim == "batches":
        return bool(results["errors"] == "batches")
    if scene.claim == "varies":
        return bool(results["findings"][0]["varies"])
    return any(finding["verdict"] == "clear" for finding in results["findings"])


def main(draws: int = 1000) -> None:
    print("| | Binary | Nominal | Ordinal |\n|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for name in SCENES:
            claims = (
                pool.map(partial(is_claimed, name, one), range(draws), chunksize=20)
                for one in FAMILIES
            )
            print(
                f"| {name} |", *(f"{100 * np.mean(list(own)):.1f} |" for own in claims), flush=True
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
