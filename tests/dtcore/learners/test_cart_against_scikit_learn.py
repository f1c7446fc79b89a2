"""scikit-learn settles ties by chance and reads float32, so these data have no ties and no more digits."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from dtcore import TreeClassifier, TreeRegressor
from tests.oracle import CLASS_CRITERIA

SETTINGS = [
    {"max_depth": 3},
    {"min_samples_split": 60},
    {"min_samples_split": 0.2},
    {"min_samples_leaf": 15},
    {"min_samples_leaf": 0.07},
    {"min_weight_fraction_leaf": 0.08},
    {"max_leaf_nodes": 7},
    {"max_leaf_nodes": 9, "max_depth": 3},
    {"min_impurity_decrease": 0.015},
    {"ccp_alpha": 0.015},
]


def problem(seed, criterion, blanks=0.0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(300, 4)).astype(np.float32).astype(float)
    y = X[:, 0] * X[:, 1] + X[:, 2] + rng.normal(size=300)
    X[rng.random(X.shape) < blanks] = np.nan
    # Weights that add exactly: with others, rounding leads scikit-learn to split pure nodes.
    weight = rng.integers(2**19, 2**21, 300) / 2**20
    if criterion in CLASS_CRITERIA:
        return TreeClassifier, DecisionTreeClassifier, X, np.digitize(y, [-0.7, 0.7]), weight
    return TreeRegressor, DecisionTreeRegressor, X, y, weight


def same_partition(ours, theirs):
    return len(set(ours)) == len(set(theirs)) == len(set(zip(ours, theirs, strict=True)))


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error", "absolute_error"])
@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_each_setting_means_what_it_means_in_scikit_learn(criterion, settings):
    Ours, Theirs, X, y, weight = problem(0, criterion)  # noqa: N806
    ours = Ours(criterion, **settings).fit(X, y, weight)
    theirs = Theirs(criterion=criterion, random_state=0, **settings).fit(X, y, weight)
    assert same_partition(ours.apply(X), theirs.apply(X))
    assert ours.predict(X) == pytest.approx(theirs.predict(X))
    assert ours.get_depth() == theirs.get_depth()
    assert ours.score(X, y, weight) == pytest.approx(theirs.score(X, y, weight))


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
@pytest.mark.parametrize("seed", range(3))
def test_blanks_take_the_side_that_scikit_learn_learns(criterion, seed):
    Ours, Theirs, X, y, weight = problem(seed, criterion, blanks=0.15)  # noqa: N806
    ours = Ours(criterion, max_depth=3, min_samples_leaf=10).fit(X, y, weight)
    theirs = Theirs(criterion=criterion, max_depth=3, min_samples_leaf=10).fit(X, y, weight)
    assert same_partition(ours.apply(X), theirs.apply(X))
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)


@pytest.mark.parametrize("class_weight", ["balanced", {0: 3.0, 2: 0.5}])
def test_class_weights(class_weight):
    *_, X, y, weight = problem(1, "gini")
    settings = {"class_weight": class_weight, "min_samples_leaf": 15}
    ours, theirs = (kind(**settings).fit(X, y, weight) for kind in (TreeClassifier, DecisionTreeClassifier))
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error", "absolute_error"])
def test_the_pruning_path(criterion):
    Ours, Theirs, X, y, weight = problem(2, criterion)  # noqa: N806
    ours = Ours(criterion, min_samples_leaf=10).cost_complexity_pruning_path(X, y, weight)
    theirs = Theirs(criterion=criterion, min_samples_leaf=10).cost_complexity_pruning_path(X, y, weight)
    assert ours.ccp_alphas == pytest.approx(theirs.ccp_alphas)
    assert ours.impurities == pytest.approx(theirs.impurities)


def test_max_features_draws_each_feature_equally_often_and_never_stalls_on_constants():
    *_, X, y, _ = problem(0, "gini")
    X = np.column_stack([X, np.zeros((len(X), 4))])
    models = [TreeClassifier(max_features=1, max_depth=1, random_state=seed).fit(X, y) for seed in range(200)]
    counts = np.bincount([model.tree_.splits[0].feature for model in models], minlength=8)
    assert (counts[:4] > 30).all()
    assert counts[:4].sum() == 200
    full = [TreeClassifier(max_features="sqrt", random_state=5).fit(X, y) for _ in range(2)]
    assert full[0].tree_.splits == full[1].tree_.splits
    assert full[0].score(X, y) == 1


def test_the_estimators_work_inside_scikit_learn():
    X, y = load_iris(return_X_y=True)
    assert is_classifier(TreeClassifier())
    assert is_regressor(TreeRegressor())
    assert cross_val_score(TreeClassifier(max_depth=3), X, y, scoring="roc_auc_ovr").mean() > 0.95
    pipeline = make_pipeline(StandardScaler(), TreeClassifier())
    search = GridSearchCV(pipeline, {"treeclassifier__max_depth": [1, 3]}).fit(X, y)
    assert search.best_params_ == {"treeclassifier__max_depth": 3}
    assert repr(clone(search.best_estimator_[-1])) == "TreeClassifier(max_depth=3)"
    assert pickle.loads(pickle.dumps(search)).score(X, y) == search.score(X, y)


def test_text_and_blanks_pass_through_cross_validation():
    frame = pd.DataFrame({"colour": ["red", "green", None] * 10, "size": [1.0, np.nan] * 15})
    y = frame["colour"].map({"red": 1.0, "green": 5.0}).fillna(9.0)
    assert cross_val_score(TreeRegressor(), frame, y, cv=3).tolist() == [1, 1, 1]
