"""The readable CART against the fast grower. tests/oracle.py checks the fast one independently."""

import numpy as np
import pandas as pd
import pytest

from dtcore import InputError, TreeClassifier, cart
from dtcore.data.dataset import Dataset
from dtcore.learners.cart import cart_for
from dtcore.learners.scoreboard import textbook_scores
from dtlab.shell.data.samples import load_sample
from tests import oracle


def assert_same(tree, fast):
    assert list(tree.splits) == list(fast.splits)
    assert list(tree.stops) == list(fast.stops)
    assert (tree.parent.tolist(), tree.n_rows.tolist()) == (fast.parent.tolist(), fast.n_rows.tolist())
    assert tree.value == pytest.approx(fast.value)
    assert tree.impurity == pytest.approx(fast.impurity, abs=1e-12)


@pytest.mark.parametrize("criterion", oracle.CRITERIA)
@pytest.mark.parametrize("seed", range(12))
def test_the_fast_grower_grows_the_same_tree_with_ties_blanks_categories_and_weights(criterion, seed):
    data, depth = oracle.awkward_data(seed, criterion), [None, None, 2][seed % 3]
    fast = cart_for(data.schema, criterion=criterion, max_depth=depth).fit_dataset(data).tree_
    assert_same(cart.grow(data, criterion, depth), fast)


@pytest.mark.parametrize("name", ["iris", "penguins", "weather"])
def test_it_grows_the_same_tree_on_real_tables(name):
    data = load_sample(name)
    assert_same(cart.grow(data, "gini"), TreeClassifier().fit_dataset(data).tree_)


def test_its_gain_is_quinlans_for_the_outlook():
    gain = cart.gain(0.9403, [5, 4, 5], [0.971, 0, 0.971])
    assert gain == pytest.approx(0.2467, abs=1e-4)
    assert textbook_scores(load_sample("weather"))[0].gain == pytest.approx(gain, abs=1e-4)


def test_it_refuses_more_subsets_than_it_could_try():
    data = Dataset.from_frame(
        pd.DataFrame({"letter": list("abcdefghijklm")}), np.arange(13) % 2, "classification"
    )
    with pytest.raises(InputError, match="Over 12 categories"):
        cart.grow(data, "gini")
