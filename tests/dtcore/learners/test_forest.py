import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.model_selection import KFold, cross_val_score

from dtcore import ForestClassifier, ForestRegressor, InputError, TreeClassifier, TreeRegressor
from dtcore.data.generators import generate
from tests.reference_keys import find_table


def messy_table(n_rows=120):
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"size": rng.normal(size=n_rows), "kind": rng.choice(list("abcd"), n_rows)})
    y = X["size"] + 2 * X["kind"].isin(["a", "c"]) + rng.normal(0, 0.5, n_rows)
    return X.mask(rng.random(X.shape) < 0.1), y.to_numpy()


def labels(y):
    return np.array(["low", "middle", "high"])[np.digitize(y, [0, 1.5])]


@pytest.mark.parametrize("name", ["iris", "wine", "wdbc", "penguins", "titanic", "vote", "auto-mpg"])
def test_scores_as_scikit_learn_does_on_the_reference_tables(request, name):
    X, y, task = find_table(request, name)
    X = X.astype(dict.fromkeys(X.select_dtypes(exclude="number"), "category"))
    codes = X.apply(
        lambda column: column.cat.codes.where(column.notna()) if column.dtype == "category" else column
    )
    classifies = task == "classification"
    pair = (
        (ForestClassifier, RandomForestClassifier) if classifies else (ForestRegressor, RandomForestRegressor)
    )
    folds = KFold(3, shuffle=True, random_state=0)
    ours, theirs = (
        cross_val_score(learner(n_estimators=40, random_state=0), rows, y, cv=folds).mean()
        for learner, rows in zip(pair, (X, codes), strict=True)
    )
    standard_error = np.sqrt(theirs * (1 - theirs) / len(y))
    assert abs(ours - theirs) < 2 * standard_error


def test_each_tree_is_the_cart_tree_of_its_bootstrap_sample():
    X, y = messy_table()
    forest = ForestRegressor(n_estimators=6, random_state=1).fit(X, y)
    alone = [TreeRegressor().fit(X.iloc[rows], y[rows]).predict(X) for rows in forest.estimators_samples_]
    assert [len(rows) for rows in forest.estimators_samples_] == [len(y)] * 6
    np.testing.assert_allclose([tree.predict(X) for tree in forest.estimators_], alone)
    np.testing.assert_allclose(list(forest.staged_predict(X)), [np.mean(alone[:n], 0) for n in range(1, 7)])
    np.testing.assert_allclose(forest.predict(X), np.mean(alone, axis=0))
    np.testing.assert_array_equal(forest.apply(X).T, [tree.apply(X) for tree in forest.estimators_])


def test_out_of_bag_answers_come_only_from_trees_that_never_drew_the_row():
    X, y = messy_table()
    forest = ForestClassifier(n_estimators=5, oob_score=True, random_state=0).fit(X, labels(y))
    shares, hits = [tree.predict_proba(X) for tree in forest.estimators_], []
    for row, output in enumerate(forest.oob_decision_function_):
        votes = [
            each[row]
            for each, drawn in zip(shares, forest.estimators_samples_, strict=True)
            if row not in drawn
        ]
        if votes:
            np.testing.assert_allclose(output, np.mean(votes, axis=0))
            hits.append(forest.classes_[np.mean(votes, axis=0).round(9).argmax()] == labels(y)[row])
        else:
            assert np.isnan(output).all()
    assert 0 < len(hits) < len(y)
    assert forest.oob_score_ == pytest.approx(np.mean(hits))


def test_out_of_bag_score_and_importances_are_near_scikit_learns():
    data = generate("surface", 400, 0.2)
    ours = ForestRegressor(oob_score=True, random_state=0).fit(data.X, data.y)
    theirs = RandomForestRegressor(oob_score=True, random_state=0).fit(data.X, data.y)
    assert ours.oob_score_ == pytest.approx(theirs.oob_score_, abs=0.01)
    assert ours.oob_score_ == ours.staged_oob_scores(data)[-1]
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=0.01)
    assert np.mean(ours.in_bag_ == 0) == pytest.approx(np.exp(-1), abs=0.01)


def test_without_chance_a_forest_is_one_tree():
    X, y = messy_table()
    settings = {"max_depth": 4, "ccp_alpha": 0.01, "class_weight": "balanced"}
    forest = ForestClassifier(n_estimators=3, bootstrap=False, max_features=None, **settings).fit(
        X, labels(y)
    )
    np.testing.assert_allclose(
        forest.predict_proba(X), TreeClassifier(**settings).fit(X, labels(y)).predict_proba(X)
    )


def test_the_seed_decides_the_forest_and_row_order_does_not():
    X, y = messy_table()
    order = np.random.default_rng(0).permutation(len(y))

    def shares(seed, rows):
        model = ForestClassifier(n_estimators=10, random_state=seed)
        return model.fit(X.iloc[rows], labels(y)[rows]).predict_proba(X)

    np.testing.assert_allclose(shares(0, order), shares(0, np.arange(len(y))))
    assert not np.allclose(shares(0, order), shares(1, order))


def test_max_features_makes_every_feature_the_root_equally_often():
    data = generate("moons", 100)
    forest = ForestClassifier(n_estimators=400, max_depth=1, random_state=0).fit_dataset(data)
    assert np.mean([tree.splits[0].feature for tree in forest.trees_]) == pytest.approx(0.5, abs=0.08)


def test_rows_are_drawn_in_proportion_to_their_weight():
    X, y = messy_table()
    weight = np.arange(len(y)) % 3
    forest = ForestRegressor(max_depth=1, max_samples=0.5, random_state=0).fit(X, y, weight)
    assert (forest.in_bag_.sum(axis=1) == 60).all()
    drawn = np.bincount(weight, forest.in_bag_.sum(axis=0))
    assert drawn[0] == 0
    assert drawn[2] / drawn[1] == pytest.approx(2, abs=0.15)


def test_a_limit_given_as_a_share_counts_all_the_rows():
    forest = ForestRegressor(n_estimators=20, min_samples_leaf=0.1, random_state=0).fit(*messy_table())
    assert min(tree.n_rows.min() for tree in forest.trees_) == 12


def test_balanced_subsample_evens_the_classes_of_every_root():
    X, y = messy_table()
    forest = ForestClassifier(n_estimators=5, class_weight="balanced_subsample", random_state=0)
    np.testing.assert_allclose([tree.output[0] for tree in forest.fit(X, labels(y)).trees_], 1 / 3)


@pytest.mark.parametrize(
    "setting",
    [
        {"n_estimators": 2.5},
        {"max_samples": 1.5},
        {"oob_score": True, "bootstrap": False},
        {"criterion": "gini"},
    ],
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        ForestRegressor(**setting).fit(*messy_table())
