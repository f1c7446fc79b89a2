"""Textbook figures, rpart's trees, and small tables that other tree tools get wrong."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris

from dtcore import TreeClassifier, TreeRegressor, pruning_study
from dtcore.data.dataset import Dataset
from dtcore.data.holdout import hold_out
from dtcore.growth.impurity import entropy, error_rate, gini
from dtcore.tree.conditions import Missing
from tests.reference_keys import find_key


def column(*values):
    return np.array([values], dtype=float).T


def root_gain(left, right, criterion):
    X, y = column(*[0] * sum(left), *[1] * sum(right)), np.repeat([0, 1, 0, 1], [*left, *right])
    return TreeClassifier(criterion).fit(X, y).explain(X, y).best_gain


def test_textbook_impurities_and_gains():
    assert [entropy([6, 4]), gini([6, 4]), entropy([8, 2])] == pytest.approx([0.9710, 0.48, 0.7219], abs=5e-5)
    assert error_rate([6, 4]) == pytest.approx(0.4)
    assert root_gain((3, 3), (3, 1), "entropy") == pytest.approx(0.0464, abs=5e-5)
    assert root_gain((5, 3), (0, 2), "entropy") == pytest.approx(0.2365, abs=5e-5)
    assert root_gain((3, 1), (1, 3), "entropy") == pytest.approx(0.1887, abs=5e-5)
    assert root_gain((3, 1), (1, 3), "gini") == pytest.approx(0.125)


def test_textbook_thresholds_and_regression_leaves():
    X, y = column(10, 12, 15, 20), [2, 4, 10, 12]
    model = TreeRegressor(max_depth=1).fit(X, y)
    assert [split.threshold for split in model.explain(X, y).features[0].splits] == [11, 13.5, 17.5]
    assert (model.tree_.impurity * model.tree_.weight).tolist() == [68, 2, 2]
    assert model.predict(X).tolist() == [3, 3, 11, 11]


def test_iris_root_tie_and_pruning_path():
    X, y = load_iris(return_X_y=True)
    explanation = TreeClassifier().fit(X, y).explain(X, y)
    assert [(tie.feature, explanation.split(tie).threshold) for tie in explanation.ties] == [
        (2, 2.45),
        (3, 0.8),
    ]
    assert (explanation.node.impurity[0], explanation.best_gain) == pytest.approx((2 / 3, 1 / 3))
    path = TreeClassifier().cost_complexity_pruning_path(X, y)
    assert path.ccp_alphas.round(6).tolist() == [
        0,
        0.006522,
        0.008889,
        0.013056,
        0.029660,
        0.259796,
        0.333333,
    ]
    assert path.n_leaves.tolist() == [9, 7, 5, 4, 3, 2, 1]


def test_four_point_xor_needs_a_split_that_gains_nothing():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert TreeClassifier(min_impurity_decrease=1e-9).fit(X, y).score(X, y) == 0.5
    model = TreeClassifier().fit(X, y)
    assert (model.score(X, y), model.get_n_leaves(), model.explain(X, y).best_gain) == (1, 4, 0)
    assert model.cost_complexity_pruning_path(X, y).ccp_alphas == pytest.approx([0, 1 / 6])


RPART_KEYS = [
    *(f"{table}.rpart" for table in ("auto-mpg", "contact-lenses", "mushroom", "penguins", "titanic")),
    *(f"{table}.rpart" for table in ("vote", "watermelon-2.0-alpha", "watermelon-2.0")),
    *(f"{table}.rpart" for table in ("watermelon-3.0", "weather-nominal", "weather-numeric")),
    *(f"{table}.rpart-catonly" for table in ("auto-mpg", "penguins", "titanic")),
    *(f"{table}.rpart-catonly" for table in ("watermelon-3.0", "weather-numeric")),
]


def test_no_rpart_key_is_left_out(shared):
    assert set(RPART_KEYS) == {path.stem for path in (shared / "reference/keys").glob("*.rpart*.json")}


@pytest.mark.parametrize("name", RPART_KEYS)
def test_roots_match_rpart(request, name):
    key, (X, y, task) = find_key(request, name)
    extra = key["extra"]
    model = (TreeRegressor if task == "regression" else TreeClassifier)(max_depth=3).fit(X, y)
    explanation = model.explain(X, y)
    assert explanation.best_gain == pytest.approx(extra["root_impurity_decrease"])
    asked = X[key["root_feature"]]
    theirs = (
        asked.isin(extra["root_left_categories"])
        if key["root_threshold"] is None
        else asked < key["root_threshold"]
    )
    ours = [
        explanation.split(tie).branches(explanation.data.X, np.arange(len(X))) for tie in explanation.ties
    ]
    assert any(len(set(branch == theirs)) == 1 for branch in ours)
    assert len(ours) == 1 or extra["root_tied"]
    assert model.tree_.splits[0] == explanation.winner


@pytest.fixture
def case(shared):
    def load(name, kind=TreeClassifier):
        frame = pd.read_csv(shared / f"cases/{name}.csv", keep_default_na=False, na_values=[""])
        X, y = frame.iloc[:, :-1], frame.iloc[:, -1]
        return kind().fit(X, y), X, y

    return load


@pytest.mark.parametrize(
    ("name", "threshold", "sizes"),
    [
        ("timestamps", 1700000003.5, [6, 3, 3]),
        ("value-on-threshold", 0.4, [4, 2, 2]),
        ("adjacent-floats", 0.3, [4, 2, 2]),
        ("rounded-threshold", 0.00135, [6, 3, 3]),
        ("tied-columns", 3.5, [6, 3, 3]),
        ("class-order", 3.5, [6, 3, 3]),
        ("missing-direction", 40, [7, 3, 4]),
        ("missing-only-split", np.inf, [6, 3, 3]),
    ],
)
def test_awkward_thresholds(case, name, threshold, sizes):
    model, X, y = case(name)
    assert (model.tree_.splits[0].feature, model.tree_.splits[0].threshold) == (0, threshold)
    assert (model.tree_.n_rows.tolist(), model.score(X, y)) == (sizes, 1)


def test_awkward_blanks_ties_and_categories(case):
    assert case("missing-direction")[0].tree_.condition(2).missing == Missing.LEARNED
    assert case("missing-only-split")[0].tree_.condition(2).only_missing
    model, X, y = case("tied-columns")
    assert [tie.feature for tie in model.explain(X, y).ties] == [0, 1]
    assert case("value-on-threshold")[0].predict([[0.4]]).tolist() == ["a"]
    assert case("unseen-category")[0].predict([["blue"]]).tolist() == ["yes"]


def test_awkward_targets(case):
    model, X, _ = case("tiny-target", TreeRegressor)
    assert model.predict(X).tolist() == [1e-9] * 3 + [5e-9] * 3
    assert [stop.code for stop in case("one-class")[0].tree_.stops] == ["pure"]
    assert case("integer-classes")[0].classes_.tolist() == [1, 2, 10]
    tree = case("same-class-leaves")[0].tree_
    assert (tree.risk[0], tree.risk[1:].sum()) == pytest.approx((5 / 18, 2 / 9))
    assert tree.answer.tolist() == [0, 0, 0]


def test_awkward_pruning_paths(case):
    model, X, y = case("negative-alpha")
    assert [stop.code for stop in model.tree_.stops] == ["no_gain"]
    assert model.grown_tree_.n_leaves == 2
    assert model.cost_complexity_pruning_path(X, y).ccp_alphas.tolist() == [0]
    model, X, y = case("duplicate-alpha", TreeRegressor)
    path = model.cost_complexity_pruning_path(X, y)
    assert (path.ccp_alphas.tolist(), path.n_leaves.tolist()) == ([0, 0.5, 25], [4, 2, 1])


def test_a_lone_class_stays_in_training(case):
    model, X, y = case("singleton-class")
    assert [note.params for note in pruning_study(model, X, y).notes] == [{"label": "c"}]
    for seed in range(20):
        split = hold_out(Dataset.from_frame(X, y), 0.5, seed)
        assert sorted(y[split.train]) == list("aabbc")
