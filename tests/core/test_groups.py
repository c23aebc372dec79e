"""The conditional and marginal likelihoods, against their definitions."""

from itertools import combinations

import numpy as np
import pytest
from scipy import sparse
from scipy.special import gammaln, logsumexp

from logitreport.core.basis import find_basis
from logitreport.core.blocks import Block
from logitreport.core.conditional import conditional_likelihood, matched_blocks, sets_are_separated
from logitreport.core.families import Cumulative, Multinomial
from logitreport.core.layout import Layout
from logitreport.core.mixed import grouped_block, marginal_likelihood, own_intercepts
from logitreport.sums.memory import MemoryEngine
from logitreport.sums.parts import Held, Parts

MIXED = {
    "binary": (Multinomial(2, 0), Layout(1, 3)),
    "binary, first level": (Multinomial(2, 1), Layout(1, 3)),
    "ordinal, first": (Cumulative(4, 1), Layout(3, 1, 2)),
    "ordinal, last, nonparallel": (Cumulative(4, -1), Layout(3, 2, 1)),
}


def parts(blocks):
    return Parts(MemoryEngine(), [Held(list(blocks))])


def slope(function, theta, step=1e-5):
    steps = step * np.eye(len(theta))
    return np.array([(function(theta + h) - function(theta - h)) / (2 * step) for h in steps])


def rows(seed, levels, size=48, groups=12, matrix=np.asarray, most=2):
    random = np.random.default_rng(seed)
    x = np.column_stack([np.ones(size), random.normal(size=size), random.integers(2, size=size)])
    count = random.integers(1, most + 1, size).astype(float)
    y, offset = random.integers(levels, size=size), random.normal(0, 0.3, size)
    keys = np.sort(random.integers(groups, size=size))
    return Block(matrix(x), y, count, count, offset, keys), x, keys


def matched(x, y, count, keys):
    block = Block(np.array(x, float), np.array(y), np.array(count, float), None, None, keys)
    return parts(matched_blocks(block, 1))


@pytest.mark.parametrize("matrix", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize(("seed", "scale"), [(0, 0), (1, 1), (2, 1), (3, 8), (4, 300)])
def test_matched_sets_sum_over_every_choice_of_cases(seed, scale, matrix):
    block, x, keys = rows(seed, 2, matrix=matrix)
    theta = scale * np.array([0.3, 0.8, -0.5])
    value, score, information = 0, 0, 0
    for key in np.unique(keys):
        members = np.repeat(np.flatnonzero(keys == key), block.count[keys == key].astype(int))
        cases = members[block.y[members] == 1]
        choices = np.array(list(combinations(members, len(cases))), dtype=int)
        sums = x[choices].sum(axis=1)
        logs = sums @ theta + block.offset[choices].sum(axis=1)
        chances = np.exp(logs - logsumexp(logs))
        value += x[cases].sum(axis=0) @ theta + block.offset[cases].sum() - logsumexp(logs)
        score += x[cases].sum(axis=0) - chances @ sums
        information += (sums - chances @ sums).T * chances @ (sums - chances @ sums)
    found = parts(matched_blocks(block, 1)).run(conditional_likelihood(theta, True))
    assert found.value == pytest.approx(value, rel=1e-12)
    assert found.score == pytest.approx(score, abs=1e-10)
    assert found.information == pytest.approx(information, abs=1e-10)


@pytest.mark.parametrize("log_ratio", [0, 1.5, -12])
@pytest.mark.parametrize("table", [(300, 200, 150, 350), (2, 900, 1, 800), (4e4, 5e4, 3e4, 9)])
def test_one_large_set_is_noncentral_hypergeometric(table, log_ratio):
    a, b, c, d = table  # exposed cases and controls, then unexposed
    exposed = np.arange(max(0, a - d), min(a + b, a + c) + 1)
    cells = np.array([exposed, a + b - exposed, a + c - exposed, d - a + exposed])
    logs = log_ratio * exposed - gammaln(cells + 1).sum(axis=0)
    chances = np.exp(logs - logsumexp(logs))
    mean = chances @ exposed
    margins = gammaln(a + b + 1) + gammaln(c + d + 1)
    sets = matched([[1], [1], [0], [0]], [1, 0, 1, 0], table, [0] * 4)
    found = sets.run(conditional_likelihood(np.array([log_ratio], float), True))
    assert found.value == pytest.approx(log_ratio * a - logsumexp(logs) - margins, rel=1e-9)
    assert found.score[0] == pytest.approx(a - mean, abs=1e-5)
    assert found.information[0, 0] == pytest.approx(chances @ (exposed - mean) ** 2, rel=1e-5)


@pytest.mark.parametrize(
    ("x", "separated"),
    [([3, 2, 2, 1, 9, 8], True), ([3, 2, 2, 2, 8, 8], True), ([3, 1, 2, 0, 9, 8], False)],
)
def test_sets_are_separated_if_no_control_outranks_a_case(x, separated):
    sets = matched(np.array(x)[:, None], [1, 1, 0, 0, 1, 0], [1] * 6, [0, 0, 0, 0, 1, 1])
    assert sets.run(sets_are_separated(sets.run(find_basis(Layout(1, 1))))) is separated


def mixed(name, sd, matrix=np.asarray, most=2):
    family, layout = MIXED[name]
    block, x, keys = rows(5, family.levels, matrix=matrix, most=most)
    theta = np.random.default_rng(1).normal(0, 0.1, layout.size)
    theta[layout.slots[:, 0]] += family.log_odds(np.full(family.levels, 1 / family.levels))
    eta = layout.log_odds(x, theta, block.offset)

    def given(u):
        each = family.derivatives(eta + u, block.y, False).log_likelihood
        return np.bincount(keys, block.count * each)[np.unique(keys)]

    return np.append(theta, sd), parts([grouped_block(family, layout, block)]), given


@pytest.mark.parametrize(("sd", "most"), [(0, 2), (0.4, 2), (-2, 2), (9, 2), (1, 60)])
@pytest.mark.parametrize("name", MIXED)
def test_quadrature_equals_a_fine_grid(name, sd, most):
    theta, blocks, given = mixed(name, sd, most=most)
    z, step = np.linspace(-7, 7, 351, retstep=True)
    logs = np.array([given(sd * one) for one in z]) - z[:, None] ** 2 / 2
    wanted = (logsumexp(logs, axis=0) + np.log(step / np.sqrt(2 * np.pi))).sum()
    assert blocks.run(marginal_likelihood(theta, False)).value == pytest.approx(wanted, abs=2e-5)


@pytest.mark.parametrize("matrix", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("name", MIXED)
def test_the_marginal_score_and_information_are_the_derivatives(name, matrix):
    theta, blocks, _ = mixed(name, 0.8, matrix)

    def at(theta):
        return blocks.run(marginal_likelihood(theta, True))

    assert at(theta).score == pytest.approx(slope(lambda t: at(t).value, theta), abs=1e-4)
    assert at(theta).information == pytest.approx(-slope(lambda t: at(t).score, theta), abs=1e-3)


@pytest.mark.parametrize("name", MIXED)
def test_own_intercepts_are_the_modes(name):
    theta, blocks, given = mixed(name, 1.3)

    def own(theta):
        return blocks.total(lambda block: own_intercepts(theta, block))

    for group, mode in enumerate(own(theta).estimate[:3]):
        below, top, above = (
            given(u)[group] - (u / 1.3) ** 2 / 2 for u in mode + np.array([-1e-3, 0, 1e-3])
        )
        assert above == pytest.approx(below, abs=1e-8)
        assert own(theta).variance[group] == pytest.approx(1e-6 / (2 * top - below - above), 1e-4)
    assert own(theta).gradient == pytest.approx(slope(lambda t: own(t).estimate, theta).T, abs=1e-6)
