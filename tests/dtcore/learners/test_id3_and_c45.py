"""The textbook's figures, and the rules of C4.5 that no reference tree exercises."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from dtcore import C45Classifier, ID3Classifier, InputError
from dtcore.data.dataset import Dataset
from dtcore.data.generators import generate
from dtcore.export.saved import load_model, to_json
from dtcore.growth.thresholds import bin_edges
from dtcore.learners.scoreboard import textbook_scores
from dtcore.pruning.pessimistic import estimated_errors, leaf_errors
from dtlab.shell.data.samples import load_sample
from tests.reference_keys import find_table


def test_the_buyers_table_has_the_worked_figures():
    scores = textbook_scores(load_sample("buyers"))
    found = [(score.gini_gain, score.information_gain, score.gain_ratio) for score in scores]
    expected = [
        (0.18, 0.3219, 0.2115),
        (0.0633, 0.0955, 0.0608),
        (0.08, 0.1245, 0.1245),
        (0.0133, 0.02, 0.0206),
    ]
    assert np.array(found) == pytest.approx(np.array(expected), abs=5e-5)


@pytest.mark.parametrize(
    ("name", "gains"),
    [
        ("watermelon-2.0", [0.108, 0.143, 0.141, 0.381, 0.289, 0.006]),
        ("watermelon-2.0-alpha", [0.252, 0.171, 0.145, 0.424, 0.289, 0.006]),
    ],
)
def test_the_watermelons_have_the_books_gains(request, name, gains):
    data = find_table(request, name).dataset()
    boards = [
        learner().fit_dataset(data).scoreboard(data).scores for learner in (ID3Classifier, C45Classifier)
    ]
    for scores in (textbook_scores(data), *boards):
        assert [score.information_gain for score in scores] == pytest.approx(gains, abs=5e-4)


@pytest.mark.parametrize("model", [ID3Classifier(), C45Classifier(prune=False)], ids=repr)
@pytest.mark.parametrize("name", ["labor", "penguins", "vote"])
def test_the_scoreboard_names_the_split_that_each_node_has(request, model, name):
    data = find_table(request, name).dataset()
    tree = model.fit_dataset(data).tree_
    for node in np.flatnonzero(~tree.is_leaf):
        assert model.scoreboard(data, node).choice == tree.splits[node]


def test_id3_puts_numbers_into_even_ranges_and_says_so():
    X = pd.DataFrame({"age": np.arange(9.0)})
    model = ID3Classifier().fit(X, list("aaabbbccc"))
    assert model.tree_.splits[0].edges == (2.5, 5.5)
    assert model.predict(pd.DataFrame({"age": [-4, 2.5, 2.6, 99]})).tolist() == list("aabc")
    assert "“age” was put into 3 ranges" in str(model.notes_[0])
    with pytest.raises(InputError, match="“age” holds numbers"):
        ID3Classifier(bins=None).fit(X, list("aaabbbccc"))


def test_bins_survive_a_value_that_fills_most_rows():
    data = Dataset.from_frame(np.array([0.0] * 90 + list(range(1, 11)))[:, None], [0, 1] * 50)
    assert bin_edges(data, 0, 3) == (0.5,)


def test_a_column_of_many_values_stays_out_of_the_average_gain():
    X = pd.DataFrame({"pair": np.repeat(list("abcdefghij"), 2), "flag": list("xxxxxxxxxyyyyyyyyyyx")})
    data = Dataset.from_frame(X, [0] * 10 + [1] * 10)
    board = C45Classifier().fit_dataset(data).scoreboard(data)
    assert board.average_gain == pytest.approx(board.scores[1].gain)
    assert board.winner.feature == 1

    alone = data.select([0])
    assert C45Classifier().fit_dataset(alone).scoreboard(alone).average_gain == pytest.approx(1)


def test_of_equally_heavy_branches_the_last_would_be_raised():
    model = C45Classifier().fit(pd.DataFrame({"x": list("aaaabbbbcc")}), list("nnnnyyyynn"))
    assert [step.heaviest for step in model.pruning_.steps] == [1]


def test_the_estimate_is_the_limit_that_it_claims_to_be():
    assert stats.binom.cdf(0, 6, estimated_errors(6, 0) / 6) == pytest.approx(0.25)
    for weight, errors, confidence in [(16, 1, 0.25), (100, 12, 0.25), (40, 7, 0.05)]:
        rate = estimated_errors(weight, errors, confidence) / weight
        below = stats.norm.cdf(errors + 0.5, weight * rate, np.sqrt(weight * rate * (1 - rate)))
        assert below == pytest.approx(confidence)


@pytest.mark.parametrize("name", ["labor", "titanic", "vote"])
def test_the_recorded_steps_replay_to_the_pruned_tree(request, name):
    data = find_table(request, name).dataset()
    model = C45Classifier().fit_dataset(data)
    trees, steps = list(model.pruning_.replay(data)), model.pruning_.steps
    assert trees[0] is model.grown_tree_
    assert list(trees[-1].splits) == list(model.tree_.splits)

    def total(tree):
        return sum(estimated_errors(tree.weight[leaf], leaf_errors(tree.value[leaf])) for leaf in tree.leaves)

    for step, before, after in zip(steps, trees, trees[1:], strict=False):
        chosen = {"keep": step.as_subtree, "leaf": step.as_leaf, "raise": step.as_raised}[step.decision]
        assert total(after) - total(before) == pytest.approx(chosen - step.as_subtree, abs=1e-8)


def test_a_lower_confidence_prunes_more():
    tables = [generate("circles", 400, 0.3, seed) for seed in range(20)]
    leaves = np.array(
        [
            [C45Classifier(confidence=each).fit_dataset(data).get_n_leaves() for each in (0.001, 0.5)]
            for data in tables
        ]
    )
    assert (leaves[:, 0] <= leaves[:, 1]).all()
    assert leaves[:, 0].sum() < leaves[:, 1].sum()


def test_sharing_blanks_among_a_thousand_branches_is_refused_before_memory_runs_out():
    town = np.arange(60_000) % 1000
    X = pd.DataFrame({"town": pd.Series(town.astype(str)).where(np.arange(60_000) < 20_000), "same": 1.0})
    with pytest.raises(InputError, match="“town” needs too many copies"):
        C45Classifier().fit(X.assign(flag=np.where(town % 3 == 0, town % 2, 0)), town % 3)


def test_id3_pools_very_many_empty_branches_and_answers_as_if_it_had_not(monkeypatch):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.integers([60, 90], size=(900, 2)).astype(str), columns=["a", "b"])
    y = rng.integers(4, size=900)
    X.loc[::17, "a"] = None
    train, test = X[:400], X[400:][X.a[400:].isin(X.a[:400]) & X.b[400:].isin(X.b[:400])]
    model = ID3Classifier().fit(train, y[:400])
    empty_children = model.tree_.child_sums(model.tree_.n_rows == 0)
    assert empty_children.max() == 1
    assert [note.code for note in model.notes_] == ["empty_branches_pooled"]
    assert load_model(to_json(model.tree_).encode()).predict(X).tolist() == model.predict(X).tolist()

    monkeypatch.setattr("dtcore.learners.id3.MOST_EMPTY_BRANCHES", 1000)
    textbook = ID3Classifier().fit(train, y[:400])
    assert textbook.get_n_leaves() > 5 * model.get_n_leaves()
    assert (textbook.predict_proba(test) == model.predict_proba(test)).all()
