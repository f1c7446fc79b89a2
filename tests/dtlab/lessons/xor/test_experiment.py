import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from dtcore.data.dataset import Dataset
from dtcore.data.generators import generate
from dtcore.pruning.weakest_link import pruning_path
from dtlab.lessons.xor.experiment import (
    Interaction,
    Model,
    fit_model,
    four_points,
    look_ahead,
    new_points,
    spread_over_seeds,
    xor_cloud,
)
from tests import oracle


def test_on_four_points_every_first_split_gains_exactly_nothing():
    for feature in (0, 1):
        cuts = look_ahead(four_points().data, feature)
        assert (cuts.one_step.tolist(), cuts.two_step.tolist()) == ([0], [0.5])


def test_demanding_a_gain_stops_at_one_leaf_and_accepting_none_reaches_four():
    example = four_points()
    results = [(t.n_leaves, Model(t).accuracy(example.data)) for t in (example.demanding, example.accepting)]
    assert results == [(1, 0.5), (4, 1.0)]


def test_pruning_removes_the_whole_subtree_at_once():
    path = pruning_path(four_points().accepting)
    assert path.ccp_alphas == pytest.approx([0, 1 / 6])
    assert list(path.n_leaves) == [4, 1]


@pytest.mark.parametrize(
    ("n_noise", "at_depth_two", "leaves", "on_new"),
    [(0, 0.635, 8, 0.98), (3, 0.625, 20, 0.87), (8, 0.628, 35.5, 0.65)],
)
def test_a_hundred_samples_agree_with_the_worked_medians(n_noise, at_depth_two, leaves, on_new):
    """Those came from other random samples, so each must lie within this run's 99% interval for a median."""
    spreads = spread_over_seeds(n_noise, 100)
    found = spreads["greedy"].on_training, spreads["unlimited"].leaves, spreads["unlimited"].on_new
    for values, worked in zip(found, (at_depth_two, leaves, on_new), strict=True):
        assert np.sort(values)[36] <= worked <= np.sort(values)[63]
    assert (spreads["optimal"].on_training == 1).all()
    assert spreads["optimal"].leaves.max() == 4
    assert np.median(spreads["interaction"].on_new) > 0.99


@pytest.mark.parametrize("seed", range(10))
def test_greedy_scores_as_scikit_learn_does_on_the_same_cloud(seed):
    data = xor_cloud(3, seed)
    theirs = DecisionTreeClassifier(max_depth=2, random_state=0).fit(data.X, data.y).score(data.X, data.y)
    assert fit_model("greedy", data, 2).accuracy(data) == pytest.approx(theirs)


def test_noise_columns_leave_the_cloud_alone_and_say_nothing_about_it():
    few, many = xor_cloud(3, 1), xor_cloud(8, 1)
    assert np.array_equal(few.X, many.X[:, :5])
    assert np.array_equal(many.y, (many.X[:, 0] > 0) ^ (many.X[:, 1] > 0))
    new = new_points(8)
    assert np.abs(np.corrcoef(np.column_stack([new.X, new.y]).T) - np.eye(11)).max() < 0.12


@pytest.mark.parametrize("shape", ["xor", "blobs"])
def test_two_step_gain_matches_trying_every_second_split(shape):
    data = generate(shape, 24, 0.2)
    cuts = look_ahead(data, 1)
    expected = []
    for _feature, left, gain in oracle.candidates(data.select([1]), "gini"):
        best = [
            max((g for *_, g in oracle.candidates(data.take(s), "gini")), default=0) for s in (left, ~left)
        ]
        expected.append(gain + left.mean() * best[0] + (~left).mean() * best[1])
    assert cuts.two_step == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(5))
def test_two_steps_find_the_middle_of_a_cloud(seed):
    cuts = look_ahead(xor_cloud(0, seed), 0)
    assert abs(cuts.first[cuts.best_in_two_steps].threshold) < 0.05
    assert cuts.two_step.max() > 0.45 > 0.05 > cuts.one_step.max()


def test_the_interaction_is_measured_from_a_round_middle():
    data = Dataset.from_frame(pd.DataFrame({"a": [1.0, 6.9], "b": [-2.5, -0.1]}), [0, 1])
    interaction = Interaction.of(data)
    assert interaction.name == "(a − 4)·(b + 1.3)"
    assert interaction.values(data.X).tolist() == [3.6, 3.48]
    assert Interaction.of(xor_cloud(0, 0)).name == "x1·x2"
