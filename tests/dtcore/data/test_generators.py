import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from dtcore.data.generators import FUNCTIONS, SHAPES, generate


@pytest.mark.parametrize("name", [*SHAPES, *FUNCTIONS])
def test_the_seed_alone_decides_the_rows(name):
    first, again, other = (generate(name, 51, seed=seed) for seed in (1, 1, 2))
    assert len(first) == 51
    assert np.array_equal(first.X, again.X)
    assert np.array_equal(first.y, again.y)
    assert not np.array_equal(first.X, other.X)


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_can_be_learnt_until_noise_blurs_it(name):
    def score(noise):
        train, test = (generate(name, 1000, noise, seed) for seed in (0, 1))
        return KNeighborsClassifier().fit(train.X, train.y).score(test.X, test.y)

    assert score(0) > 0.9
    assert score(0.5) < score(0) - 0.1


def test_xor_is_the_sign_of_the_product():
    data = generate("xor", 500, noise=0)
    product = data.X.prod(axis=1)
    assert np.array_equal(data.y[product != 0] == 1, product[product != 0] < 0)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_noise_is_the_targets_standard_deviation(name):
    data = generate(name, 2000, noise=0.3)
    assert np.std(data.y - FUNCTIONS[name][1](data.X)) == pytest.approx(0.3, rel=0.05)
