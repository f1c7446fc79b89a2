"""Conditional inference trees against partykit's trees, and their statistics against SciPy."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from dtcore import ConditionalTreeClassifier, ConditionalTreeRegressor
from dtcore.data.dataset import Dataset
from dtcore.learners.conditional import independence_tests
from dtcore.learners.significance import log_p_value
from dtcore.tree.routing import predict
from tests.reference_keys import find_key


@pytest.mark.parametrize(
    ("name", "learner"), [("iris", ConditionalTreeClassifier), ("airquality", ConditionalTreeRegressor)]
)
def test_the_tree_and_every_test_are_partykits(request, name, learner):
    key, table = find_key(request, f"{name}.ctree")
    data = table.dataset()
    model = learner().fit_dataset(data)
    tree, names = model.tree_, data.schema.names
    assert (tree.n_leaves, tree.max_depth) == (key["n_leaves"], key["depth"])
    for inner in key["extra"]["inner_nodes"]:
        node = tree.depth_first()[inner["id"] - 1]
        split = tree.splits[node]
        assert (names[split.feature], split.threshold) == (inner["feature"], inner["threshold"])
        found = {names[test.feature]: test for test in model.tests(data, node)}
        assert found.keys() == inner["tests"].keys()
        for feature, expected in inner["tests"].items():
            assert found[feature].statistic == pytest.approx(expected["statistic"], rel=1e-9)
            assert found[feature].p_adjusted == pytest.approx(expected["p_adjusted"], rel=1e-7, abs=0)
    answers = predict(tree, data.X)
    if data.schema.classes:
        assert np.array(data.schema.classes)[answers].tolist() == key["train_predictions"]
    else:
        assert answers == pytest.approx(key["train_predictions"])


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 7, 30, 199, 1000])
def test_p_values_match_scipy(freedom):
    for statistic in (1e-9, 0.3, 1, 5.5, 40, 300, 1190, 1210, 1400):
        expected = stats.chi2.logsf(statistic, freedom)
        assert log_p_value(statistic, freedom) == pytest.approx(expected, rel=1e-9, abs=1e-11)


def test_p_values_too_small_for_a_float_still_rank():
    assert log_p_value(9000, 1) < log_p_value(8000, 1) < log_p_value(8000, 5) < -3000


@pytest.mark.parametrize("seed", range(5))
def test_the_statistics_are_the_classical_ones_scaled(seed):
    rng, n = np.random.default_rng(seed), 90
    X = pd.DataFrame({"number": rng.normal(size=n), "category": rng.choice(list("abcd"), n)})
    classes, numbers = rng.integers(3, size=n), rng.normal(size=n)

    chi_square = stats.chi2_contingency(pd.crosstab(X.category, classes), correction=False)
    by_category = independence_tests(Dataset.from_frame(X, classes))[1]
    assert by_category.statistic == pytest.approx(chi_square.statistic * (n - 1) / n)
    assert by_category.freedom == chi_square.dof

    by_number, by_category = independence_tests(Dataset.from_frame(X, numbers, "regression"))
    assert by_number.statistic == pytest.approx((n - 1) * stats.pearsonr(X.number, numbers).statistic ** 2)
    f = stats.f_oneway(*(numbers[X.category == name] for name in "abcd")).statistic
    assert by_category.statistic == pytest.approx((n - 1) * 3 * f / (3 * f + n - 4))


def test_categories_split_into_the_two_groups_that_differ():
    colour = np.repeat(list("abcd"), 20)
    model = ConditionalTreeClassifier().fit(pd.DataFrame({"colour": colour}), np.isin(colour, ["a", "c"]))
    assert model.tree_.splits[0].groups == ((0, 2), (1, 3))
