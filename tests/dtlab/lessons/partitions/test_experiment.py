import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist

from dtcore.data.dataset import Dataset
from dtcore.data.generators import generate
from dtcore.growth.best_first import growth_order
from dtcore.learners.cart import cart_for
from dtlab.lessons.partitions import experiment
from dtlab.lessons.partitions.experiment import change_of_units, logarithm, new_points, regrow, rotated


@pytest.mark.parametrize(
    ("name", "criterion"), [("moons", "entropy"), ("surface", "squared_error"), ("surface", "absolute_error")]
)
def test_growth_scores_are_those_of_refitting_at_each_size(name, criterion):
    data = generate(name, 120, 0.3)

    def fit(leaves):
        return cart_for(data.schema, criterion=criterion, max_leaf_nodes=leaves).fit_dataset(data)

    tree = fit(9).grown_tree_
    expected = [fit(leaves).score_dataset(data) for leaves in range(1, 10)]
    assert experiment.growth_scores(tree, data, growth_order(tree)) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(20))
def test_turning_a_diagonal_keeps_distances_and_removes_the_staircase(seed):
    data = generate("diagonal", 300, 0.0, seed)
    level = rotated(data, 45)
    assert pdist(level.X) == pytest.approx(pdist(data.X), abs=2e-4)
    assert experiment.grow_to(level, 40).n_leaves == 2
    assert experiment.grow_to(rotated(data, 0), 40).n_leaves >= 10


def regrown(data, rescaling):
    return regrow(data, experiment.grow_to(data, 6), rescaling, new_points(data, 20_000), 6)


@pytest.mark.parametrize("name", ["blobs", "surface"])
def test_units_change_no_answer_and_a_log_changes_only_new_points(name):
    seeds_with_changes = 0
    for seed in range(20):
        data = generate(name, 30, 0.3, seed)
        converted = regrown(data, change_of_units(data.X[:, 0], 1.8, 32))
        logged = regrown(data, logarithm(data.X[:, 0]))
        assert (converted.moved_rows, len(converted.changed_points), logged.moved_rows) == (0, 0, 0)
        seeds_with_changes += len(logged.changed_points) > 0
    assert seeds_with_changes >= 16


def test_under_a_log_the_points_between_the_two_midpoints_change():
    data = Dataset.from_frame(pd.DataFrame({"x": [1, 100], "y": [0, 0]}), ["low", "high"])
    points = new_points(data, 20_000)
    between = points[(points[:, 0] > 10) & (points[:, 0] <= 50.5)]
    assert np.array_equal(regrown(data, logarithm(data.X[:, 0])).changed_points, between)


@pytest.mark.parametrize("values", [[-1234567.5, 3.0], [0.0, 1e-9], [-0.95, 1.2], [2.0, 5.0]])
def test_the_logarithm_is_the_one_that_its_formula_states(values):
    rescaling = logarithm(np.array(values))
    shift = float(rescaling.formula.format("0").removeprefix("ln(0").removesuffix(")").lstrip(" +") or 0)
    assert rescaling.function(np.array(values)) == pytest.approx(np.log(np.array(values) + shift), abs=1e-4)
