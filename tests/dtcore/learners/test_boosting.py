import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.model_selection import GridSearchCV

from dtcore import BoostedClassifier, BoostedRegressor, InputError, TreeRegressor
from dtcore.data.dataset import Dataset


def tie_free(seed, n_rows=300, n_features=3):
    """Values that scikit-learn's float32 holds exactly, and a noisy number that depends on them."""
    rng = np.random.default_rng(seed)
    X = np.column_stack([rng.permutation(n_rows) for _ in range(n_features)]) / 256
    return X, np.sin(4 * X[:, 0]) + X[:, -1] ** 2 + rng.normal(0, 0.3, n_rows), rng


def as_classes(y, n_classes):
    return np.digitize(y, np.quantile(y, np.linspace(0.1, 0.8, n_classes + 1)[1:-1]))


# In a node of a few rows, two features often part them alike, and scikit-learn picks one by chance.
SETTINGS = [
    {"min_samples_leaf": 12},
    {"max_depth": 1, "learning_rate": 0.7, "min_samples_leaf": 12},
    {"max_depth": None, "max_leaf_nodes": 5, "min_samples_leaf": 15},
    {"max_depth": 4, "min_samples_leaf": 12, "ccp_alpha": 0.001},
]


@pytest.mark.parametrize("settings", SETTINGS)
@pytest.mark.parametrize("weighted", [False, True])
def test_staged_numbers_match_scikit_learn(settings, weighted):
    X, y, rng = tie_free(0)
    weight, new = rng.uniform(0.2, 2, len(y)) if weighted else None, rng.integers(0, 1200, (200, 3)) / 1024
    ours = BoostedRegressor(n_estimators=30, **settings).fit(X, y, weight)
    theirs = GradientBoostingRegressor(n_estimators=30, **settings).fit(X, y, weight)
    np.testing.assert_allclose(list(ours.staged_predict(new)), list(theirs.staged_predict(new)), atol=1e-9)
    np.testing.assert_allclose(ours.train_score_, theirs.train_score_)
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-9)


@pytest.mark.parametrize("seed", range(3))
def test_default_settings_match_scikit_learn_on_the_training_rows(seed):
    X, y, _ = tie_free(seed)
    ours, theirs = BoostedRegressor().fit(X, y), GradientBoostingRegressor().fit(X, y)
    np.testing.assert_allclose(list(ours.staged_predict(X)), list(theirs.staged_predict(X)), atol=1e-9)


@pytest.mark.parametrize("n_classes", [2, 3, 5])
def test_staged_probabilities_match_scikit_learn(n_classes):
    X, y, rng = tie_free(1)
    # The first residuals take only two values, so only unequal weights keep gains from tying.
    y, weight = as_classes(y, n_classes), rng.uniform(0.5, 2, len(y))
    ours = BoostedClassifier(n_estimators=20, max_depth=2).fit(X, y, weight)
    theirs = GradientBoostingClassifier(n_estimators=20, max_depth=2).fit(X, y, weight)
    for method in ("staged_predict_proba", "staged_decision_function", "staged_predict"):
        expected = np.squeeze(list(getattr(theirs, method)(X)))
        np.testing.assert_allclose(list(getattr(ours, method)(X)), expected, atol=1e-9)
    np.testing.assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-9)
    np.testing.assert_allclose(ours.train_score_, theirs.train_score_)
    assert ours.apply(X).shape == theirs.apply(X).shape
    assert ours.estimators_.shape == theirs.estimators_.shape


@pytest.mark.parametrize("loss", ["absolute_error", "quantile"])
def test_quantile_losses_match_scikit_learn(loss):
    X, y, rng = tie_free(2)
    weight, settings = rng.uniform(0.5, 2, len(y)), {"loss": loss, "n_estimators": 15, "max_depth": 2}
    ours = BoostedRegressor(**settings).fit(X, y, weight)
    theirs = GradientBoostingRegressor(**settings).fit(X, y, weight)
    np.testing.assert_allclose(list(ours.staged_predict(X)), list(theirs.staged_predict(X)), atol=1e-9)
    np.testing.assert_allclose(ours.train_score_, theirs.train_score_)


def messy_table(n_rows=150):
    rng = np.random.default_rng(3)
    X = pd.DataFrame({"size": rng.normal(size=n_rows), "kind": rng.choice(list("abcd"), n_rows)})
    y = X["size"] + 2 * X["kind"].isin(["a", "c"]) + rng.normal(0, 0.2, n_rows)
    return X.mask(rng.random(X.shape) < 0.1), y.to_numpy()


def test_with_text_and_blanks_each_round_is_a_tree_fitted_to_the_residuals():
    X, y = messy_table()
    model, total = BoostedRegressor(n_estimators=12, learning_rate=0.3).fit(X, y), np.full(len(y), y.mean())
    for stage, [tree] in zip(model.staged_predict(X), model.estimators_, strict=True):
        step = TreeRegressor(max_depth=3).fit(X, y - total).predict(X)
        total += 0.3 * step
        np.testing.assert_allclose(tree.predict(X), step, atol=1e-9)
        np.testing.assert_allclose(stage, total, atol=1e-9)


@pytest.mark.parametrize("settings", [{}, {"subsample": 0.6}, {"max_leaf_nodes": 4}, {"ccp_alpha": 0.01}])
def test_row_order_changes_nothing(settings):
    X, y = messy_table()
    order = np.random.default_rng(0).permutation(len(y))
    model = BoostedRegressor(n_estimators=10, random_state=0, **settings)
    np.testing.assert_allclose(model.fit(X, y).predict(X), model.fit(X.iloc[order], y[order]).predict(X))


def test_a_weight_counts_as_that_many_copies():
    X, y, rng = tie_free(4, 80)
    copies, y = rng.integers(0, 4, len(y)), as_classes(y, 3)
    weighted = BoostedClassifier(n_estimators=8).fit(X, y, copies).predict_proba(X)
    repeated = BoostedClassifier(n_estimators=8).fit(X.repeat(copies, axis=0), y.repeat(copies))
    np.testing.assert_allclose(weighted, repeated.predict_proba(X))


def test_subsample_fits_each_tree_to_a_share_of_the_rows_and_scores_as_scikit_learn_does():
    X, y, _ = tie_free(5, 600)
    settings = {"subsample": 0.5, "n_estimators": 60, "random_state": 0}
    ours = BoostedRegressor(**settings).fit(X[:300], y[:300])
    theirs = GradientBoostingRegressor(**settings).fit(X[:300], y[:300])
    assert {tree.n_rows[0] for [tree] in ours.rounds_} == {150}
    assert ours.score(X[300:], y[300:]) == pytest.approx(theirs.score(X[300:], y[300:]), abs=0.02)


def test_early_stopping_stops_soon_on_noise_and_late_on_signal():
    X, y, rng = tie_free(6)
    model = BoostedRegressor(n_estimators=300, n_iter_no_change=3, validation_fraction=0.3, random_state=0)
    on_noise = model.fit(X, rng.normal(size=len(y))).n_estimators_
    assert 4 <= on_noise < 15 < model.fit(X, y).n_estimators_ < 300
    assert model.rounds_[0][0].n_rows[0] == 210
    assert len(model.train_score_) == len(list(model.staged_predict(X))) == model.n_estimators_


@pytest.mark.filterwarnings("error")
def test_certain_answers_stay_finite():
    X = np.arange(30.0)[:, None]
    for y in (X[:, 0] > 9, X[:, 0] // 10, np.zeros(30)):
        model = BoostedClassifier(learning_rate=2, n_estimators=300).fit(X, y)
        assert model.score(X, y) == 1
        np.testing.assert_allclose(model.predict_proba(X).sum(axis=1), 1)


def test_a_class_absent_from_training_is_never_predicted():
    X, y, _ = tie_free(7, 90)
    data = Dataset.from_frame(X, as_classes(y, 3))
    model = BoostedClassifier(n_estimators=10).fit_dataset(data.take(data.y != 1))
    assert model.predict_proba(X)[:, 1].max() < 1e-9


def test_works_in_a_grid_search():
    X, y = messy_table()
    search = GridSearchCV(BoostedClassifier(n_estimators=5), {"learning_rate": [0, 0.5]}, cv=3)
    assert search.fit(X, np.where(y > 1, "high", "low")).best_params_ == {"learning_rate": 0.5}


@pytest.mark.parametrize(
    "setting",
    [
        {"n_estimators": 0},
        {"learning_rate": -1},
        {"learning_rate": 1e6},
        {"loss": "log_loss"},
        {"subsample": 2},
        {"alpha": 7},
        {"random_state": "x"},
        {"validation_fraction": 0, "n_iter_no_change": 2},
    ],
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        BoostedRegressor(**setting).fit(*messy_table())
