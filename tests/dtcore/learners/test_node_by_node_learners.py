"""What ID3, C4.5, CHAID, and conditional, oblique and soft trees must all do."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV

from dtcore import (
    C45Classifier,
    CHAIDClassifier,
    ConditionalTreeClassifier,
    ID3Classifier,
    InputError,
    ObliqueTreeClassifier,
    SoftTreeClassifier,
)
from dtcore.data.dataset import Dataset
from dtcore.data.generators import generate
from dtcore.tree.routing import visits

MIXED = [ID3Classifier, C45Classifier, ConditionalTreeClassifier, CHAIDClassifier, ObliqueTreeClassifier]
ALL = [*MIXED, SoftTreeClassifier]


def messy(seed, n=150):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "a": rng.normal(size=n).round(2),
            "b": rng.integers(5, size=n),
            "c": rng.normal(size=n).round(1),
            "colour": rng.choice(list("rgbyk"), n),
            "day": pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(400, size=n), "D"),
            "constant": 1.0,
            "empty": np.nan,
        }
    )
    y = np.digitize(X.a + X.b / 2 + 2 * X.colour.isin(["r", "k"]) + rng.normal(0, 0.5, n), [1, 2.5])
    for column in ("c", "colour"):
        X[column] = X[column].mask(rng.random(n) < 0.15)
    return X, y


@pytest.mark.parametrize("learner", MIXED)
@pytest.mark.parametrize("seed", range(3))
def test_counts_are_what_routing_gives_and_row_order_changes_nothing(learner, seed):
    data = Dataset.from_frame(*messy(seed))
    tree = learner().fit_dataset(data).tree_
    passed, counts = visits(tree, data.X), np.zeros(tree.value.shape)
    np.add.at(counts, (passed.node, data.y[passed.row]), passed.weight)
    assert tree.n_leaves > 2
    assert counts == pytest.approx(tree.value)
    assert all(tree.stops[leaf] for leaf in tree.leaves)
    shuffled = data.take(np.random.default_rng(seed).permutation(len(data)))
    assert list(learner().fit_dataset(shuffled).tree_.splits) == list(tree.splits)


@pytest.mark.parametrize("learner", [ID3Classifier, ConditionalTreeClassifier, CHAIDClassifier])
def test_a_weight_of_two_is_the_row_twice(learner):
    data = Dataset.from_frame(*messy(0))
    times = np.random.default_rng(0).integers(3, size=len(data))
    weighted = learner().fit_dataset(replace(data, weight=times.astype(float))).tree_
    repeated = learner().fit_dataset(data.take(np.arange(len(data)).repeat(times))).tree_
    assert list(weighted.splits) == list(repeated.splits)


@pytest.mark.parametrize("learner", MIXED)
def test_new_categories_and_blanks_get_an_answer(learner):
    X, y = messy(0)
    shares = learner().fit(X, y).predict_proba(X.assign(colour="mauve", a=np.nan))
    assert shares.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("learner", ALL)
def test_it_works_inside_a_grid_search(learner):
    data = generate("blobs", 90, 0.05, 0)
    search = GridSearchCV(learner(), {"max_depth": [1, 3]}, cv=2, error_score="raise").fit(
        data.X, data.labels
    )
    assert search.best_score_ > 0.75


@pytest.mark.parametrize("learner", ALL)
def test_tables_with_nothing_to_learn(learner):
    assert learner().fit([[1.0, 2.0]], ["a"]).predict([[0.0, 0.0]]).tolist() == ["a"]
    assert learner().fit(np.ones((30, 2)), ["b", "a"] * 15).predict([[0.0, 0.0]]).tolist() == ["a"]
    assert learner().fit(np.arange(60.0).reshape(30, 2), ["a"] * 30).predict([[0.0, 0.0]]).tolist() == ["a"]


@pytest.mark.parametrize("learner", ALL)
def test_a_bad_setting_is_refused_by_name(learner):
    with pytest.raises(InputError, match="max_depth"):
        learner(max_depth=-1).fit([[0.0], [1.0]], [0, 1])
