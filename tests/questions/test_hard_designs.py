"""Designs in which the textbook answer finds what is not there."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import logitreport
from tests import made_up


def draw(random, log_odds):
    return (random.random(len(log_odds)) < expit(log_odds)).astype(int)


def centres(seed, spread):
    """The treatment helps in some centres and harms in others, and on average does nothing."""
    random = np.random.default_rng(seed)
    site, t = np.repeat(np.arange(15), 100), np.tile([0, 1], 750)
    own, slope = random.normal(size=(2, 15))[:, site]
    return pd.DataFrame(
        {"site": site, "t": t, "y": draw(random, own / 2 + spread * slope * (t - 0.5))}
    )


def error_of(frame, formula, **keys):
    fitted = logitreport.fit(made_up.spec(formula, **keys), data=frame)
    return fitted.coefficients["std_error"].iloc[-1]


def test_a_slope_that_varies_by_centre_gets_the_error_of_the_centres_mean():
    for seed in range(3):
        frame = centres(seed, spread=1)
        shares = frame.groupby(["site", "t"])["y"].mean().unstack()
        own = np.diff(np.log(shares / (1 - shares)), axis=1)
        expected = own.std(ddof=1) / np.sqrt(len(own))
        assert error_of(frame, "y ~ t + (1 | site)") == pytest.approx(expected, rel=0.25)
        assert error_of(frame, "y ~ t + (1 | site)", errors="model") < 0.6 * expected
    found = logitreport.analyze(made_up.spec("y ~ t + (1 | site)"), data=frame)
    assert "differs from one site to another" in found._repr_html_()


def test_one_that_does_not_keeps_the_usual_error():
    frame, formula = centres(0, spread=0), "y ~ t + (1 | site)"
    assert error_of(frame, formula) == pytest.approx(error_of(frame, formula, errors="model"))


@pytest.mark.parametrize("keys", [{}, {"impute": 2}])
def test_a_survey_finding_needs_the_score_test_too(keys):
    """With one predictor, that is the squared sum of weighted residuals over their squares."""
    rows = [(0, 0, 1, 200), (0, 1, 1, 100), (1, 0, 1, 6), (1, 1, 1, 3), (1, 1, 10, 2)]
    frame = made_up.counted("t y w", *rows)
    centred = frame[["t", "y"]] - np.average(frame[["t", "y"]], axis=0, weights=frame["w"])
    scores = frame["w"] * centred["t"] * centred["y"]
    assert scores.sum() ** 2 / (scores**2).sum() < 3.84
    found = made_up.analyze(frame, "y ~ t", sampling_weights="w", **keys)
    assert found["term_tests"][0]["p_value"] < 0.05
    assert found["findings"][0]["verdict"] == "open"


def people(seed=0):
    random = np.random.default_rng(seed)
    age, site = random.integers(18, 80, 1000), random.integers(40, size=1000)
    beds, nurses = random.normal(size=(2, 40))[:, site]
    y = draw(random, 0.004 * (age - 50) ** 2 - 2)
    return pd.DataFrame({"age": age, "square": age**2, "beds": beds, "nurses": nurses, "y": y})


def test_an_age_is_not_moved_while_its_square_stands_still():
    found = made_up.analyze(people(), "y ~ age + square + beds + nurses")
    tied = {one["variable"]: one["tested_with"] for one in found["findings"]}
    assert tied == {"age": ["square"], "square": ["age"], "beds": [], "nurses": []}
    for key in ("probabilities", "curves"):
        assert {one["variable"] for one in found[key]} <= {"beds", "nurses"}


def test_a_few_smokers_of_no_cigarettes_do_not_explain_smoking_away():
    random = np.random.default_rng(0)
    smoker = np.arange(1000) % 2
    cigs = smoker * random.integers(1, 30, 1000) * (np.arange(1000) > 6)
    frame = pd.DataFrame({"smoker": smoker, "cigs": cigs, "y": draw(random, 0.08 * cigs - 2)})
    (finding,) = made_up.analyze(frame, "y ~ smoker + cigs", focus="smoker")["findings"]
    assert (finding["verdict"], finding["tested_with"]) == ("clear", ["cigs"])
