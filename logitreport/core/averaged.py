"""Chances averaged over a normal random intercept."""

import numpy as np
from scipy.special import logit


def averaged_chances(eta: np.ndarray, sd: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The mean of F(eta + sd·z), and its derivatives by eta and by sd.

    The trapezoid rule, which for a smooth function under a normal curve is good to 1e-7 here.
    """
    step = min(0.9, 1.05 / sd) if sd else 9.0
    # A rare event's mean comes mostly from z near sd.
    reach = int((6 + min(sd, 4)) / step)
    points = step * np.arange(-reach, reach + 1)
    weights = np.exp(-(points**2) / 2)
    odds_against = np.exp(-np.clip(eta, -300, 300))
    means, by_eta, by_sd = np.zeros((3, *eta.shape))
    for z, weight in zip(points, weights / weights.sum(), strict=True):
        chance = 1 / (1 + odds_against * np.exp(-sd * z))
        part = weight * chance
        means += part
        part *= 1 - chance
        by_eta += part
        by_sd += z * part
    return means, by_eta, by_sd


def log_odds_for(chance: float, sd: float) -> tuple[float, float]:
    """The eta whose mean chance this is, and its derivative by sd."""
    # The mean's own log odds are nearly a line in eta, so Newton's method on them is quick.
    eta = np.array([logit(chance)])
    for _ in range(12):
        mean, by_eta, by_sd = averaged_chances(eta, sd)
        eta += (logit(chance) - logit(mean)) * mean * (1 - mean) / by_eta
    return float(eta[0]), float(-by_sd[0] / by_eta[0])
