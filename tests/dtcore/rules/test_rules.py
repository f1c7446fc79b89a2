from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from dtcore import InputError, TreeClassifier
from dtcore.data.dataset import Dataset
from dtcore.data.generators import generate
from dtcore.export.rule_table import rule_table
from dtcore.rules import rules_of, simplify
from tests.awkward import LEARNERS, awkward_model


def test_conditions_are_merged_and_counted_on_both_sets_of_rows():
    train = Dataset.from_frame(pd.DataFrame({"age": [20, 20, 30, 30, 30, 30, 50, 50]}), list("nnyyynnn"))
    held_out = Dataset.with_schema(train.schema, pd.DataFrame({"age": [25, 26, 40, 40]}), list("nyyn"))
    table = rule_table(rules_of(TreeClassifier().fit_dataset(train).tree_, train, held_out))
    assert table["IF"].tolist() == ["age <= 25", "25 < age <= 40", "age > 40"]
    assert table["THEN"].tolist() == ["n", "y", "n"]
    assert table["training coverage"].tolist() == [0.25, 0.5, 0.25]
    assert table["training confidence"].tolist() == [1, 0.75, 1]
    assert table["held-out rows"].tolist() == [1, 3, 0]
    np.testing.assert_allclose(table["held-out confidence"], [1, 2 / 3, np.nan], rtol=1e-5)


@pytest.mark.parametrize("learner", LEARNERS)
def test_support_from_the_tree_alone_is_that_of_its_training_rows(learner):
    model, train, _ = awkward_model(learner, 1)
    own, counted = rules_of(model.tree_).rules, rules_of(model.tree_, train).rules
    np.testing.assert_allclose([rule.train for rule in own], [rule.train for rule in counted], atol=1e-9)


def test_simplification_finds_the_rules_behind_a_replicated_subtree():
    """(a and b) or (c and d): a tree must ask one pair twice."""
    X = pd.DataFrame(np.tile(np.indices([2] * 4).reshape(4, -1).T, (10, 1)), columns=list("abcd"))
    data = Dataset.from_frame(X, (X.a & X.b) | (X.c & X.d))
    rules = simplify(rules_of(TreeClassifier().fit_dataset(data).tree_, data), data)
    table = rule_table(rules)[:-1]
    assert {frozenset(premise.split(" and ")) for premise in table["IF"][table["THEN"] == 1]} == {
        frozenset({"a > 0.5", "b > 0.5"}),
        frozenset({"c > 0.5", "d > 0.5"}),
    }
    assert table["THEN"].sum() == 2
    assert rules.score(data) == 1


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("seed", range(3))
def test_simplified_rules_answer_every_row_and_state_their_true_support(learner, seed):
    model, train, _ = awkward_model(learner, seed)
    full = rules_of(model.tree_, train)
    rules = simplify(full, train, train)
    assert len({frozenset(rule.conditions) for rule in rules.rules}) == len(rules.rules) <= len(full.rules)
    assert not np.isnan(rules.predict(np.full((1, train.X.shape[1]), np.nan))).any()
    for rule in rules.rules:
        y = train.y[rule.covers(train.X)]
        loss = np.mean((y - rule.answer) ** 2 if learner == "numbers" else y != rule.answer)
        np.testing.assert_allclose(
            [rule.train, rule.held_out], [[len(y), len(y) / len(train), loss]] * 2, atol=1e-9
        )


def test_where_rules_overlap_the_better_supported_wins():
    X = pd.DataFrame([[1, 0]] * 30 + [[0, 1]] * 5 + [[0, 0]] * 40, columns=["a", "b"])
    data = Dataset.from_frame(X, ["many"] * 30 + ["few"] * 5 + ["neither"] * 40)
    rules = simplify(rules_of(TreeClassifier().fit_dataset(data).tree_, data), data)
    both = np.array([[1.0, 1.0]])
    assert sum(rule.covers(both)[0] for rule in rules.rules) == 2
    assert data.schema.classes[int(rules.predict(both)[0])] == "many"


def test_simplified_rules_are_shorter_and_about_as_accurate_on_new_rows():
    changes, lengths = [], []
    for seed in range(8):
        train, new = generate("moons", 300, 0.3, seed), generate("moons", 2000, 0.3, 100 + seed)
        full = rules_of(TreeClassifier().fit_dataset(train).tree_, train)
        short = simplify(full, train)
        changes.append(short.score(new) - full.score(new))
        lengths.append(len(short.rules) / len(full.rules))
    assert np.mean(changes) > -0.01
    assert np.mean(lengths) < 0.8


def test_a_single_leaf_is_one_rule():
    data = Dataset.from_frame([[1], [2]], ["yes", "yes"])
    rules = rules_of(TreeClassifier().fit_dataset(data).tree_, data)
    for each in (rules, simplify(rules, data)):
        assert rule_table(each)[["IF", "THEN", "training rows"]].to_numpy().tolist() == [["always", "yes", 2]]


def test_too_much_to_simplify_is_refused():
    data = generate("moons", 20_000)
    rules = rules_of(TreeClassifier(max_depth=1).fit_dataset(data).tree_)
    with pytest.raises(InputError, match="at most 20,000 rules"):
        simplify(replace(rules, rules=rules.rules * 10_001), data)
