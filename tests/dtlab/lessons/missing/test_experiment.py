from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.impute import SimpleImputer

from dtcore.data.dataset import Dataset
from dtcore.data.generators import generate
from dtcore.data.holdout import assign_folds
from dtlab.lessons.missing.experiment import (
    DEPTH,
    N_FOLDS,
    STRATEGIES,
    Filling,
    Removal,
    Trial,
    after_training,
    columns_by_use,
    compare,
    fit_strategy,
    row_examples,
)

MOONS = generate("moons", 600, 0.2)
DROP, FILL, INDICATOR, SIDE, SHARE = range(5)


def blanks(cause, share):
    return np.isnan(Removal(1, 0, 0, cause).apply(MOONS, share).X[:, 1])


@pytest.mark.parametrize("cause", ["random", "column", "answer"])
def test_a_larger_share_removes_the_same_cells_and_more(cause):
    few, many = blanks(cause, 0.1), blanks(cause, 0.4)
    assert (few.sum(), many.sum(), (few & many).sum()) == (60, 240, 60)
    assert not np.isnan(MOONS.X).any()


def test_each_cause_removes_where_it_says():
    def lean(cause, values):
        return np.corrcoef(blanks(cause, 0.3), values)[0, 1]

    assert max(abs(lean("random", MOONS.X[:, 0])), abs(lean("random", MOONS.y))) < 0.1
    assert lean("column", MOONS.X[:, 0]) > 0.4
    assert lean("answer", MOONS.y == 0) > 0.4


def test_filling_is_learned_on_training_rows_as_scikit_learn_does():
    X = Removal(1, 0, 0).apply(MOONS, 0.3).X
    train, new = replace(MOONS, X=X).take(np.arange(300)), X[300:] + 5
    theirs = SimpleImputer(strategy="median", add_indicator=True).fit(train.X)
    np.testing.assert_allclose(Filling.learn(train, indicators=True).apply(new), theirs.transform(new))


def test_a_category_is_filled_with_the_commonest():
    data = Dataset.from_frame(pd.DataFrame({"colour": ["a", "b", "c", "c", None]}), [0, 0, 1, 1, 1])
    assert Filling.learn(data, indicators=False).apply(data.X)[:, 0].tolist() == [0, 1, 2, 2, 2]


def test_every_row_is_answered_by_trees_of_the_other_folds():
    removal = Removal(1, 0, 0, "answer")
    (trial,), held = compare(MOONS, removal, [0.3]), assign_folds(MOONS, N_FOLDS) == 1
    for place, strategy in enumerate(STRATEGIES):
        model = fit_strategy(strategy, trial.data.take(~held), DEPTH)
        np.testing.assert_array_equal(model.predict(trial.data.X[held]), trial.answers[place, held])
    np.testing.assert_array_equal(after_training(MOONS, removal, 0.3, [0, 1])[0].answers, trial.answers)


def test_a_table_with_no_complete_row_and_an_empty_column():
    X = np.column_stack([MOONS.X, np.full(len(MOONS), np.nan)])
    (trial,) = compare(Dataset.from_frame(X, MOONS.y), Removal(1, 0, 0), [0])
    assert trial.accuracy[DROP] == 0.5
    assert trial.accuracy[FILL:].min() > 0.85


def test_there_is_always_an_incomplete_row_to_follow():
    for share in (0, 0.3):
        assert np.isnan(row_examples(MOONS, Removal(1, 0, 0), share).rows.X[:, 1]).all()


def trial_with_lead(wins, losses=(), groups=None):
    """Of 60 rows in three folds, the first strategy alone is right in `wins`, the second in `losses`."""
    rows = np.arange(60)
    data = replace(Dataset.from_frame(rows[:, None], rows % 2), groups=groups)
    return Trial(data, np.array([data.y ^ np.isin(rows, losses), data.y ^ np.isin(rows, wins)]), rows % 3)


@pytest.mark.parametrize("losses", [0, 3, 6])
def test_a_lead_is_clear_at_the_level_that_ten_pairs_leave(losses):
    for wins in range(losses + 3, 33):
        trial = trial_with_lead(np.arange(wins), 59 - np.arange(losses))
        assert trial.clearly_beats(0, 1) == (binomtest(wins, wins + losses).pvalue < 0.005)
        assert not trial.clearly_beats(1, 0)


def test_one_lucky_tree_or_one_copied_row_makes_no_clear_lead():
    assert not trial_with_lead(np.arange(0, 60, 3)).clearly_beats(0, 1)
    assert trial_with_lead(np.arange(30)).clearly_beats(0, 1)
    assert not trial_with_lead(np.arange(30), groups=np.arange(60) % 6).clearly_beats(0, 1)


def effects(seed):
    data = generate("moons", 600, 0.2, seed)
    removal = Removal(*columns_by_use(data), 0, "answer", seed)
    whole, telling = (trial.accuracy for trial in compare(data, removal, [0, 0.4]))
    random, biased = (
        compare(data, replace(removal, cause=c), [0.4])[0].accuracy for c in ("random", "column")
    )
    start, broken = after_training(data, removal, 0.3, [0, 1])
    return {
        "at random, all lose": (random < whole - 0.03).all(),
        "by a column, dropping is worst": biased[DROP] < biased[FILL:].min() - 0.05,
        "by the answer, a learned side keeps its score": telling[SIDE] > whole[SIDE] - 0.03,
        "and with the indicator beats sharing and dropping": telling[[INDICATOR, SIDE]].min()
        > telling[[DROP, SHARE]].max(),
        "later, every tree drifts": (broken.changed_since(start) > 0.05).all(),
        "the learned side towards the marked class": broken.class_counts[SIDE, 0]
        > 1.3 * start.class_counts[SIDE, 0],
        "and loses accuracy": broken.accuracy[SIDE] < start.accuracy[SIDE] - 0.15,
    }


def test_each_effect_holds_on_at_least_16_of_20_seeds():
    runs = [effects(seed) for seed in range(20)]
    counts = {claim: sum(run[claim] for run in runs) for claim in runs[0]}
    assert {claim: count for claim, count in counts.items() if count < 16} == {}
