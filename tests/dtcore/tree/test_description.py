"""What nodes and branches say is plain, and true of the training rows."""

import json
import pickle
import re
from io import StringIO

import numpy as np
import pandas as pd
import pytest

from dtcore import (
    C45Classifier,
    CHAIDClassifier,
    ConditionalTreeClassifier,
    ID3Classifier,
    TreeClassifier,
    TreeRegressor,
    cart,
)
from dtcore.data.dataset import Dataset
from dtcore.export.python import to_python
from dtcore.export.saved import load_model, to_json
from dtcore.export.sql import to_sql
from dtcore.export.text import to_text
from dtcore.growth.candidates import explain
from dtcore.growth.criteria import criterion_named
from dtcore.tree.description import Description
from dtcore.tree.routing import rows_at
from dtcore.tree.threshold import Threshold, rounded
from tools.server import REPOSITORY

# Li Hang, Statistical Learning Methods, table 5.1: the columns that its tree asks about.
LOANS = pd.read_csv(
    StringIO(
        "有工作,有自己的房子,类别\n"
        + "否,否,否\n" * 6
        + "是,否,是\n" * 3
        + "是,是,是\n" * 2
        + "否,是,是\n" * 4
    )
)


def grown(table, model=None):
    return (model or TreeClassifier()).fit(table.iloc[:, :-1], table.iloc[:, -1]).tree_


def said(tree):
    """Each node's branch, and its question or its whole line as a leaf."""
    words = Description(tree.schema)
    leaves = words.leaves(tree)
    return [
        (words.branch_to(tree, node), words.question_at(tree, node) or leaves[node].line)
        for node in range(len(tree))
    ]


def long_floats(seed, n_rows=150):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"a": rng.normal(1500, 400, n_rows), "b": rng.normal(0, 1e-3, n_rows)})
    return X, np.where(X["a"] + 4e5 * X["b"] + rng.normal(0, 200, n_rows) > 1500, "high", "low")


# Branches


@pytest.mark.parametrize("model", [TreeClassifier(), ID3Classifier(), C45Classifier()])
def test_homeowners_follow_the_branch_that_says_so(model):
    assert said(grown(LOANS, model)) == [
        ("", "有自己的房子"),
        ("否", "有工作"),
        ("是", "类别 = 是 (100%, 6 of 6)"),
        ("否", "类别 = 否 (100%, 6 of 6)"),
        ("是", "类别 = 是 (100%, 3 of 3)"),
    ]


def test_mitchells_windy_days_are_not_played():
    nodes = said(grown(pd.read_csv(REPOSITORY / "assets/samples/weather.csv"), ID3Classifier()))
    assert ("rainy", "windy") in nodes
    assert {("no", "play = yes (100%, 3 of 3)"), ("yes", "play = no (100%, 2 of 2)")} <= set(nodes)


def test_no_question_has_yes_or_no_for_its_value():
    table = pd.DataFrame({"loan": ["no", "no", "unknown", "yes", None], "c": list("aabbb")})
    assert [label for label, _ in said(grown(table))] == ["", "no", "unknown, yes or missing"]


def test_the_last_two_categories_that_can_arrive_are_named():
    table = pd.DataFrame({"coat": ["blue"] * 4 + ["grey"] * 2 + ["red"], "c": list("aaaabbc")})
    nodes = said(grown(table))
    assert nodes[0][1] == "coat = blue"
    assert (nodes[2], nodes[3][0], nodes[4][0]) == (("no", "coat"), "grey", "red")


@pytest.mark.parametrize("dtype", ["int64", "float64", "Int64"])
def test_a_column_of_zeros_and_ones_names_them_but_a_count_does_not(dtype):
    flag = grown(pd.DataFrame({"smoker": pd.array([0, 0, 1, 1], dtype), "ill": [0, 0, 1, 1]}))
    expected = [("", "smoker"), ("0", "ill = 0 (100%, 2 of 2)"), ("1", "ill = 1 (100%, 2 of 2)")]
    assert said(flag) == said(load_model(to_json(flag).encode()).tree) == expected
    assert Description(flag.schema).exact_question_at(flag, 0) == "Exactly: smoker <= 0.5"
    count = grown(pd.DataFrame({"children": pd.array([0, 0, 1, 2], dtype), "c": list("aabb")}))
    assert said(count)[0] == ("", "children <= 0.5")


# Leaves


def test_a_leaf_says_how_sure_it_is():
    table = pd.DataFrame({"x": 0.0, "fate": ["survived"] * 118 + ["died"] * 7})
    assert said(grown(table)) == [("", "survived (94%, 118 of 125)")]
    table = pd.DataFrame({"x": 0.0, "fate": [True] * 999 + [False]})
    assert said(grown(table)) == [("", "fate = True (99.9%, 999 of 1000)")]


def test_weights_are_not_passed_off_as_rows():
    tree = TreeClassifier().fit([[0.5]] * 3, list("aab"), sample_weight=[1, 1, 6]).tree_
    assert said(tree) == [("", "b (75% by weight, n = 3)")]


def test_a_number_comes_with_its_name_and_its_spread():
    table = pd.DataFrame({"x": 0.0, "price": [2, 4, 4, 4, 5, 5, 7, 9]})
    assert said(grown(table, TreeRegressor())) == [("", "price = 5 (± 2, n = 8)")]
    assert said(grown(table, TreeRegressor(criterion="absolute_error"))) == [
        ("", "price = 4.5 (± 1.5, n = 8)")
    ]


# Thresholds


@pytest.mark.parametrize(
    ("value", "lower", "upper", "shown"),
    [
        (1704.296361053865, 1690.1, 1718.5, 1704),
        (1704.296361053865, 1704.28, 1704.31, 1704.3),
        (-0.048371234, -0.9, 0.9, -0.0484),
        (1704.2963, 1704.2963, 1710, 1705),
        (1.23456789e200, 1e200, 2e200, 1.23e200),
        (0.30000000000000004, 0.30000000000000004, 0.3000000000000001, 0.30000000000000004),
        *[(short, short - 50, short + 50, short) for short in (2.45, 4.315, 210.5, 0.048975, 0.0, 1234567.5)],
    ],
)
def test_only_a_long_threshold_is_rounded_and_only_within_its_gap(value, lower, upper, shown):
    assert rounded(pickle.loads(pickle.dumps(Threshold(value, lower, upper)))) == shown


def test_a_moment_loses_its_seconds():
    moments = pd.to_datetime(["2024-03-01 09:00:07", "2024-03-01 11:20:30"])
    assert said(grown(pd.DataFrame({"at": moments, "c": ["a", "b"]})))[0][1] == "at <= 2024-03-01 10:10"


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "model",
    [TreeClassifier(), C45Classifier(), ID3Classifier(), CHAIDClassifier(), ConditionalTreeClassifier()],
)
def test_the_printed_numbers_part_the_training_rows_as_the_tree_does(model, seed):
    X, y = long_floats(seed)
    tree = model.fit(X, y).tree_
    words = Description(tree.schema)
    assert len(tree) > 1
    for node in range(1, len(tree)):
        statement = words.condition_at(tree, node)
        came, offered = (rows_at(tree, X.to_numpy(), each).row for each in (node, tree.parent[node]))
        assert sorted(X.iloc[offered].query(statement).index) == sorted(came)
        assert not re.search(r"[1-9]\d{7}", statement.replace(".", ""))


def test_both_growers_and_the_list_of_candidates_round_alike():
    data = Dataset.from_frame(*long_floats(0, 40))
    tree = TreeClassifier().fit_dataset(data).tree_
    assert said(cart.grow(data, "gini")) == said(tree)
    found = explain(data, criterion_named("gini", data.schema)).features[tree.splits[0].feature]
    names = list(map(Description(data.schema).question, found.splits))
    assert len(set(names)) == len(names)
    assert said(tree)[0][1] in names


def test_code_and_text_stay_exact_and_a_saved_model_draws_the_same():
    tree = TreeClassifier(max_depth=2).fit(*long_floats(0)).tree_
    whole = repr(float(tree.splits[0].threshold))
    assert len(whole) > 12
    assert all(whole in write(tree) for write in (to_text, to_python, to_sql, to_json))
    assert whole in Description(tree.schema).exact_question_at(tree, 0)
    assert said(load_model(to_json(tree).encode()).tree) == said(tree)


@pytest.mark.parametrize("shown", [None, [123456.0]])
def test_a_model_without_a_true_rounding_shows_its_exact_threshold(shown):
    tree = TreeClassifier(max_depth=1).fit(*long_floats(0)).tree_
    document = json.loads(to_json(tree))
    document["nodes"][0]["split"]["shown"] = shown
    loaded = load_model(json.dumps(document).encode()).tree
    assert said(loaded)[0][1].endswith(repr(float(tree.splits[0].threshold)))
