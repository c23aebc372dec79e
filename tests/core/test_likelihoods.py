import numpy as np
import pytest
from scipy import sparse

from logitreport.core.blocks import Block
from logitreport.core.families import Cumulative, Multinomial, SeparateCuts, chances
from logitreport.core.firth import Firth
from logitreport.core.layout import Layout
from logitreport.core.objectives import LogLikelihood
from logitreport.sums.memory import held

MODELS = {
    "binary": (Multinomial(2, 0), Layout(1, 6)),
    "nominal": (Multinomial(4, 1), Layout(3, 6)),
    "ordinal, first": (Cumulative(4, 1), Layout(3, 1, 5)),
    "ordinal, last, nonparallel": (Cumulative(4, -1), Layout(3, 2, 4)),
    "separate cuts": (SeparateCuts(Cumulative(4, -1)), Layout(3, 6)),
}


def evaluator(name, wrap=lambda objective: objective, matrix=np.asarray):
    (family, layout), random = MODELS[name], np.random.default_rng(0)
    x = np.column_stack([np.ones(60), random.normal(size=(60, 5)) * (random.random((60, 5)) < 0.6)])
    y, weight = random.integers(family.levels, size=60), random.uniform(1, 3, 60)
    block = Block(matrix(x), y, weight, weight, random.normal(0, 0.2, 60), None)
    theta = random.normal(0, 0.05, layout.size)
    theta[layout.slots[:, 0]] += family.log_odds(np.full(family.levels, 1 / family.levels))
    objective = wrap(LogLikelihood(family, layout))
    return theta, lambda at: held([block]).run(objective(at, True))


def slope(function, theta):
    return np.array(
        [(function(theta + h) - function(theta - h)) / 2e-6 for h in 1e-6 * np.eye(len(theta))]
    )


@pytest.mark.parametrize("matrix", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("name", MODELS)
def test_score_and_information_are_the_derivatives(name, matrix):
    theta, at = evaluator(name, matrix=matrix)
    assert at(theta).score == pytest.approx(slope(lambda t: at(t).value, theta), abs=1e-5)
    assert at(theta).information == pytest.approx(-slope(lambda t: at(t).score, theta), abs=1e-5)


@pytest.mark.parametrize("matrix", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("name", ["binary", "nominal"])
def test_firths_score_is_the_derivative_of_its_value(name, matrix):
    theta, at = evaluator(name, Firth, matrix)
    assert at(theta).score == pytest.approx(slope(lambda t: at(t).value, theta), abs=1e-5)


@pytest.mark.parametrize("family", [Multinomial(4, 2), Cumulative(4, 1), Cumulative(4, -1)])
def test_log_odds_and_chances_undo_each_other(family):
    shares = np.array([0.1, 0.2, 0.3, 0.4])
    eta = family.log_odds(shares)[:, None]
    assert chances(family, family.means(eta))[:, 0] == pytest.approx(shares)
    found = family.derivatives(np.repeat(eta, 4, axis=1), np.arange(4), False)
    assert np.exp(found.log_likelihood) == pytest.approx(shares)


def test_huge_log_odds_do_not_overflow():
    found = Multinomial(2, 0).derivatives(np.array([[900.0, 900, -900]]), np.array([1, 0, 1]), True)
    assert found.log_likelihood == pytest.approx([0, -900, -900])
