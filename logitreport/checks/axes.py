"""The angles between the predictors' columns."""

import numpy as np

from logitreport.core.compact import Compact
from logitreport.core.inverse import invert
from logitreport.estimators.model import Model


def main_columns(model: Model) -> dict[str, list[int]]:
    """The design's columns for each main effect, less any that repeat others."""
    basis, sample = model.basis, model.sample
    repeats = () if basis.aliases is None else set(np.flatnonzero(basis.aliases.any(axis=0)))
    places = [place for one in sample.predictors.values() for place in one.terms]
    users, found = np.bincount(places, minlength=1), {}
    for name, predictor in sample.predictors.items():
        own = (sample.encoder.terms[place] for place in predictor.terms if users[place] == 1)
        if columns := [c for term in own for c in term.columns if c not in repeats]:
            found[name] = columns
    return found


def main_axes(model: Model) -> dict[str, np.ndarray]:
    """Unit columns that span each main effect, at the angles that they have in the data.

    Of a very large one, those at right angles to all else are left out.
    """
    basis, effects = model.basis, main_columns(model)
    has_intercept = model.sample.encoder.terms[0].factors == ()
    largest = max(effects.values(), key=len, default=[])
    if isinstance(basis.products, Compact) and len(largest) > 0.75 * len(basis.products):
        rows, kept = _beside_largest(basis.products, largest, has_intercept)
        rows = rows if basis.loadings is None else rows @ basis.loadings
        effects = {name: kept if own is largest else own for name, own in effects.items()}
    else:
        # Rows with the design's own cross-products, so that its conditioning is not squared.
        root = np.linalg.cholesky(basis.products).T
        rows = root if basis.loadings is None else root @ basis.loadings
        if has_intercept and basis.constant is not None:
            rows = rows[1:]  # what is left of each column beside the intercept
    return {name: np.linalg.qr(rows[:, columns])[0] for name, columns in effects.items()}


def _beside_largest(
    products: Compact, largest: list[int], has_intercept: bool
) -> tuple[np.ndarray, list[int]]:
    """Rows for the other columns' parts within the largest effect, then for those outside it.

    With them come as many of its own columns as it takes to stand for it.
    """
    own = [0, *largest] if has_intercept else largest
    others = np.setdiff1d(np.arange(len(products)), own)
    cross, whole = (np.asarray(products[down][:, others]) for down in (own, others))
    within = cross.T @ (invert(products[own][:, own])[0] @ cross)
    means = np.outer(cross[0], cross[0]) / products.diagonal()[0] * has_intercept
    scale, kept = np.sqrt(whole.diagonal()), largest[: len(others)]
    rows = np.zeros((2, len(others), len(products)))
    for half, part in zip(rows, (within - means, whole - within), strict=True):
        sizes, axes = np.linalg.eigh(part / np.outer(scale, scale))
        half[:, others] = (axes * np.sqrt(np.maximum(sizes, 0))).T * scale
    rows[0][:, kept] = np.eye(len(others))
    return rows.reshape(-1, len(products)), kept
