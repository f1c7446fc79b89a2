import numpy as np
import pytest

from dtcore.growth.candidates import explain_node, measure_split, node_data
from dtcore.growth.criteria import criterion_named
from dtcore.growth.levelwise.grower import Cart
from dtcore.growth.limits import Limits
from dtcore.growth.nodewise import plan_of, tree_from_plan
from dtcore.tree import stops
from tests import oracle

every_criterion = pytest.mark.parametrize("name", oracle.CRITERIA)


@every_criterion
@pytest.mark.parametrize("seed", range(12))
def test_the_whole_tree_is_the_obvious_one_ties_included(name, seed):
    data = oracle.awkward_data(seed, name)
    tree = Cart(criterion_named(name, data.schema)).grow(data)
    assert oracle.rows_by_node(tree, data) == oracle.grow(data, name, np.arange(len(data)), depth=99)


@every_criterion
@pytest.mark.parametrize("seed", range(4))
def test_leaf_minimums_bind_as_in_the_obvious_tree(name, seed):
    data = oracle.awkward_data(seed, name)
    limits = Limits(max_depth=3, min_samples_leaf=4, min_weight_fraction_leaf=0.121)
    tree = Cart(criterion_named(name, data.schema), limits).grow(data)
    expected = oracle.grow(
        data, name, np.arange(len(data)), 3, min_rows=4, min_weight=0.121 * data.weight.sum()
    )
    assert oracle.rows_by_node(tree, data) == expected


@every_criterion
@pytest.mark.parametrize("seed", range(4))
def test_every_candidate_is_listed_with_its_arithmetic(name, seed):
    data = oracle.awkward_data(seed, name)
    criterion = criterion_named(name, data.schema)
    explanation = explain_node(Cart(criterion).grow(data), data)
    listed = [(found, index) for found in explanation.features for index in range(len(found))]
    for (found, index), (feature, left, gain) in zip(listed, oracle.candidates(data, name), strict=True):
        assert found.feature == feature
        assert ((found.splits[index].branches(data.X, np.arange(len(data))) == 0) == left).all()
        assert found.gain[index] == pytest.approx(gain, abs=1e-12)
        alone = measure_split(data, found.splits[index], criterion)
        assert alone.gain == pytest.approx(gain, abs=1e-12)
        for branch, (child, rows) in enumerate(zip(found.children, (left, ~left), strict=True)):
            assert child.n_rows[index] == rows.sum()
            assert child.value[index] == pytest.approx(alone.children.value[branch])
            expected = oracle.impurity(name, data.y[rows], data.weight[rows])
            assert child.impurity[index] == pytest.approx(expected, abs=1e-12)


@every_criterion
@pytest.mark.parametrize("seed", range(6))
def test_the_explained_winner_is_the_split_that_was_made(name, seed):
    data, limits = oracle.awkward_data(seed, name), Limits(min_samples_leaf=1 + seed % 3)
    tree = Cart(criterion_named(name, data.schema), limits).grow(data)
    for node, split in enumerate(tree.splits):
        assert explain_node(tree, data, node, limits=limits).winner == split
        assert len(node_data(tree, data, node)) == tree.n_rows[node]


@every_criterion
@pytest.mark.parametrize("max_features", [None, 2])
@pytest.mark.parametrize("seed", range(3))
def test_a_large_table_is_worked_in_blocks_to_the_same_tree(name, max_features, seed, monkeypatch):
    data = oracle.awkward_data(seed, name, n_rows=80)
    cart = Cart(criterion_named(name, data.schema), Limits(max_features=max_features))
    whole = cart.grow(data)
    monkeypatch.setattr("dtcore.growth.levelwise.level.BLOCK_SIZE", 1)
    assert cart.grow(data).splits == whole.splits
    monkeypatch.setattr("dtcore.growth.levelwise.thresholds._MOST_ORDERINGS_KEPT", 0)
    assert cart.grow(data).splits == whole.splits


@every_criterion
def test_trees_grown_together_are_the_trees_grown_alone(name):
    data = oracle.awkward_data(1, name, n_rows=80)
    cart = Cart(criterion_named(name, data.schema), Limits(min_samples_leaf=0.03))
    weights = np.random.default_rng(0).integers(0, 3, (6, len(data))).astype(float)
    weights[2] = data.y == data.y[0]  # a root that is pure from the start
    for tree, own in zip(cart.grow_many(data, weights), weights, strict=True):
        (alone,) = cart.grow_many(data, own[None])
        assert (tree.splits, tree.stops) == (alone.splits, alone.stops)
        assert tree.value == pytest.approx(alone.value)


@every_criterion
def test_a_tree_rebuilt_from_its_splits_has_the_same_nodes(name):
    data = oracle.awkward_data(3, name)
    criterion = criterion_named(name, data.schema)
    tree = Cart(criterion).grow(data)
    rebuilt = tree_from_plan(data, criterion, plan_of(tree), stops.NO_CANDIDATE)
    assert (rebuilt.splits, rebuilt.stops) == (tree.splits, tree.stops)
    assert rebuilt.value == pytest.approx(tree.value)
    assert rebuilt.impurity == pytest.approx(tree.impurity)
