"""The quick sums over rows, held to the plain formulas."""

import numpy as np
import pytest
from scipy import sparse

from logitreport.core.blocks import many_grams, row_sums, thin_gram
from logitreport.core.families import Cumulative, Multinomial
from logitreport.core.shifted import shifted_sums


@pytest.mark.parametrize("rows", [1, 511, 2_048, 5_001])
@pytest.mark.parametrize("width", [1, 2, 29, 101])
def test_products_over_rows_are_those_of_the_whole_matrices(rows, width):
    random = np.random.default_rng(rows + width)
    x, left = random.normal(size=(width, rows)).T, random.normal(size=(50, rows))
    np.testing.assert_allclose(row_sums(left, x), left @ x, atol=1e-10)
    np.testing.assert_allclose(thin_gram(x, left[0]), x.T * left[0] @ x, atol=1e-10)
    grams = [x.T * weight * left[2] @ x for weight in left[:2]]
    np.testing.assert_allclose(many_grams(x, list(left[:2]), left[2]), grams, atol=1e-10)


@pytest.mark.parametrize("kind", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize(
    "family", [Multinomial(2, 0), Multinomial(3, 1), Multinomial(12, 11), Cumulative(4, -1)]
)
@pytest.mark.parametrize("spread", [1, 140])
def test_shifted_sums_are_those_of_each_shift_in_turn(family, kind, spread):
    random, equations = np.random.default_rng(family.levels), family.levels - 1
    x, weight = random.normal(size=(4_500, 5)), random.random(4_500)
    eta, shifts = (random.uniform(-spread, spread, (equations, n)) for n in (4_500, 4))
    chances, sums = shifted_sums(family, eta, shifts, weight, kind(x))
    for at, shift in enumerate(shifts.T):
        means = family.means(eta + shift[:, None])
        slopes = np.array(list(family.slopes(means).values())) * weight
        np.testing.assert_allclose(chances[at], means @ weight, atol=1e-10)
        np.testing.assert_allclose(sums[at], slopes @ np.c_[x, np.ones(len(x))], atol=1e-10)
