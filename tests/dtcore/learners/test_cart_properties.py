from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from dtcore import InputError, TreeClassifier, TreeRegressor
from dtcore.growth.candidates import explain_node
from dtcore.learners.cart import cart_for
from dtcore.learners.scikit_learn import NotFittedError
from dtcore.tree.routing import visits
from tests import oracle

many_tables = pytest.mark.parametrize(
    ("name", "seed"), [(name, seed) for name in oracle.CRITERIA for seed in range(4)]
)


def fit(data, name, **settings):
    return cart_for(data.schema, criterion=name, **settings).fit_dataset(data).tree_


@many_tables
def test_leaves_hold_every_row_once_and_regions_select_them(name, seed):
    data = oracle.awkward_data(seed, name, n_rows=120)
    tree = fit(data, name)
    assert tree.n_rows[tree.leaves].sum() == len(data)
    # Other rows, with blanks and new categories where training had none.
    others = oracle.awkward_data(seed * 2 + 1, name, n_rows=120).X
    others[::7, 1] = -1
    for X in (data.X, others):
        passed = visits(tree, X)
        for node in range(1, len(tree)):
            inside = np.all([condition.holds(X) for condition in tree.region(node)], axis=0)
            assert np.flatnonzero(inside).tolist() == sorted(passed.row[passed.node == node])


@many_tables
def test_row_order_never_changes_a_tree(name, seed):
    data = oracle.awkward_data(seed, name, n_rows=200)
    shuffled = data.take(np.random.default_rng(seed).permutation(len(data)))
    assert fit(shuffled, name).splits == fit(data, name).splits
    assert fit(shuffled, name, max_leaf_nodes=20).splits == fit(data, name, max_leaf_nodes=20).splits


@many_tables
@pytest.mark.parametrize("transform", [np.exp, lambda x: x * 1e-30, lambda x: x + 1.7e9, lambda x: x * 1e300])
def test_increasing_transforms_keep_the_training_partition(name, seed, transform):
    data = oracle.awkward_data(seed, name, n_rows=80)
    moved = replace(data, X=data.X.copy())
    moved.X[:, [0, 2]] = transform(data.X[:, [0, 2]])
    assert oracle.rows_by_node(fit(moved, name), moved) == oracle.rows_by_node(fit(data, name), data)


@pytest.mark.parametrize("name", ["squared_error", "absolute_error"])
@pytest.mark.parametrize(("scale", "offset"), [(1e-100, 0), (1e100, 0), (1, 1e12), (-3, 7)])
def test_no_scale_or_offset_of_the_target_changes_the_tree(name, scale, offset):
    data = oracle.awkward_data(3, name, n_rows=150)
    data = replace(data, y=np.round(data.y / 0.3))
    assert fit(replace(data, y=data.y * scale + offset), name).splits == fit(data, name).splits


@many_tables
def test_a_whole_weight_counts_as_that_many_copies(name, seed):
    data = oracle.awkward_data(seed, name)
    copies = np.random.default_rng(seed).integers(0, 4, len(data))
    weighted = fit(replace(data, weight=copies * 1.0), name)
    repeated = fit(replace(data, weight=np.ones(len(data))).take(np.arange(len(data)).repeat(copies)), name)
    assert weighted.splits == repeated.splits
    assert weighted.value == pytest.approx(repeated.value)


def test_a_small_node_keeps_its_digits_beside_a_huge_one():
    y = np.array([0, 1e-12, 5e-12, 6e-12, 1e9, 2e9, 5e9, 6e9])
    X = np.arange(8.0)[:, None]
    assert TreeRegressor().fit(X, y).predict(X).tolist() == y.tolist()


def test_depth_is_not_bound_by_recursion():
    X, y = np.arange(1200)[:, None], np.arange(1200) % 2
    model = TreeClassifier().fit(X, y)
    assert (model.get_depth(), model.score(X, y)) == (1199, 1)
    assert model.cost_complexity_pruning_path(X, y).n_leaves[[0, -1]].tolist() == [1200, 1]


@pytest.mark.parametrize(("n_classes", "method"), [(2, "ordered"), (4, "heuristic")])
def test_many_categories_are_lined_up(n_classes, method):
    kinds = np.arange(300) % 30
    X, y = pd.DataFrame({"kind": [f"k{kind:02}" for kind in kinds]}), kinds % n_classes
    model = TreeClassifier().fit(X, y)
    assert (model.score(X, y), model.get_n_leaves()) == (1, n_classes)
    explanation = model.explain(X, y)
    assert explanation.features[0].method == method
    assert explanation.winner == model.tree_.splits[0]


def test_twelve_categories_and_blanks_are_searched_exhaustively():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"kind": rng.choice([*"abcdefghijkl", None], 200)})
    y = rng.integers(0, 4, 200)
    model = TreeClassifier(max_depth=1).fit(X, y)
    data = model.explain(X, y).data
    assert model.tree_.risk_decrease[0] == pytest.approx(
        max(gain for *_, gain in oracle.candidates(data, "gini"))
    )
    assert len(explain_node(model.tree_, data).features[0]) == 2**12 - 1


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({}, "no_candidate"),
        ({"max_depth": 1}, "max_depth"),
        ({"min_samples_split": 7}, "min_samples_split"),
        ({"min_samples_leaf": 4}, "small_children"),
        ({"min_weight_fraction_leaf": 0.4}, "small_children"),
        ({"max_leaf_nodes": 2}, "max_leaf_nodes"),
        ({"min_impurity_decrease": 0.1}, "min_impurity_decrease"),
        ({"ccp_alpha": 0.1}, "pruned"),
    ],
)
def test_every_leaf_says_why_it_stopped(settings, reason):
    X, y = np.array([[1, 1, 1, 1, 2, 2, 2, 2, 3, 3]]).T, list("aaaabbbbab")
    tree = TreeClassifier(**settings).fit(X, y).tree_
    assert {tree.stops[leaf].code for leaf in tree.leaves} == {"pure", reason}


def test_dates_are_cut_at_midnight_when_they_can_be():
    X = pd.DataFrame({"day": pd.to_datetime(["2024-03-01", "2024-03-04", None])})
    model = TreeClassifier().fit(X, ["early", "late", "late"])
    assert pd.Timestamp(model.tree_.splits[0].threshold, unit="s") == pd.Timestamp("2024-03-02")
    assert model.predict(X).tolist() == ["early", "late", "late"]


def test_columns_are_matched_by_name_and_mixed_rows_keep_their_numbers():
    rows = [["red", 1], ["red", 10], ["green", 2], ["green", None]]
    X, y = pd.DataFrame(rows, columns=["colour", "size"]), [0, 1, 2, 2]
    model = TreeClassifier().fit(X, y)
    assert model.predict(X[["size", "colour"]].assign(extra=1)).tolist() == y
    assert model.predict([["red", 9], ["red", 2]]).tolist() == [1, 0]
    with pytest.raises(InputError, match="“size” is not in the table"):
        model.predict(X[["colour"]])
    with pytest.raises(InputError, match="“size” must hold numbers"):
        model.predict(X.assign(size="big"))


@pytest.mark.parametrize(
    ("model", "X", "y", "cause"),
    [
        (TreeClassifier(), [1, 2], [0, 1], "rows and columns"),
        (TreeClassifier(), np.empty((0, 2)), [], "at least one row"),
        (TreeClassifier(), [[1], [2]], [0], "one answer for each"),
        (TreeClassifier(), [[1], [2]], ["a", None], "target is missing"),
        (TreeClassifier(), [[1], [np.inf]], [0, 1], "infinite"),
        (TreeRegressor(), [[1], [2]], ["a", "b"], "numeric target"),
        (TreeRegressor("gini"), [[1], [2]], [0, 1], "criterion"),
        (TreeClassifier(max_depth=-1), [[1], [2]], [0, 1], "max_depth"),
        (TreeClassifier(min_samples_leaf=1.5), [[1], [2]], [0, 1], "min_samples_leaf"),
        (TreeClassifier(max_features="most"), [[1], [2]], [0, 1], "max_features"),
        (TreeClassifier(ccp_alpha=np.nan), [[1], [2]], [0, 1], "ccp_alpha"),
        (TreeClassifier(class_weight={"x": 2}), [[1], [2]], [0, 1], "not a class"),
    ],
)
def test_bad_input_is_refused_with_its_cause(model, X, y, cause):
    with pytest.raises(InputError, match=cause):
        model.fit(X, y)


def test_an_unfitted_model_says_so():
    with pytest.raises(NotFittedError, match="call fit first"):
        TreeClassifier().predict([[1]])
