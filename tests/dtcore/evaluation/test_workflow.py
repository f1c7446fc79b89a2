from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from dtcore import InputError, TreeClassifier
from dtcore.data.dataset import Dataset
from dtcore.data.generators import generate
from dtcore.data.holdout import forward_folds, hold_out_latest
from dtcore.evaluation.recipe import MAX_DEPTH, Recipe
from dtcore.evaluation.workflow import fit_and_evaluate
from dtcore.export.saved import to_json

MOONS = generate("moons", 400, noise=0.3)


def codes(result):
    return [note.code for note in result.notes]


def test_held_out_rows_take_no_part_in_fitting_or_choosing_alpha():
    times = pd.Series(np.random.default_rng(0).permutation(len(MOONS)), name="t")
    result = fit_and_evaluate(MOONS, times=times)
    is_held = np.isin(np.arange(len(MOONS)), result.held_out)
    spoiled = replace(MOONS, X=MOONS.X + 9 * is_held[:, None], y=np.where(is_held, 1 - MOONS.y, MOONS.y))
    again = fit_and_evaluate(spoiled, times=times)
    assert to_json(again.saved) == to_json(result.saved)
    np.testing.assert_array_equal(again.study.fold_scores, result.study.fold_scores)
    assert again.held_out_score != result.held_out_score


def test_the_default_is_a_stratified_quarter_and_a_pruned_tree():
    result = fit_and_evaluate(MOONS)
    assert sorted([*result.train, *result.held_out]) == list(range(400))
    assert np.bincount(result.held_out_data.y).tolist() == [50, 50]
    assert result.study.path.tree.n_rows[0] == 300
    refitted = TreeClassifier(**result.model.get_params()).fit_dataset(result.train_data)
    assert to_json(refitted.tree_) == to_json(result.tree)
    best = fit_and_evaluate(MOONS, Recipe(pruning="best"))
    assert 1 < result.tree.n_leaves <= best.tree.n_leaves < result.study.n_leaves[0]
    assert result.held_out_score > 0.8 > result.baseline.score == 0.5


def test_noise_scores_no_better_than_chance():
    rngs = map(np.random.default_rng, range(10))
    results = [
        fit_and_evaluate(Dataset.from_frame(rng.random((200, 8)), rng.integers(2, size=200))) for rng in rngs
    ]
    assert np.mean([result.held_out_score for result in results]) == pytest.approx(0.5, abs=0.06)
    assert all("no_split_helps" in codes(result) for result in results if len(result.tree) == 1)


def test_the_order_of_rows_changes_nothing():
    shuffled = MOONS.take(np.random.default_rng(1).permutation(len(MOONS)))
    assert to_json(fit_and_evaluate(shuffled).saved) == to_json(fit_and_evaluate(MOONS).saved)


def test_the_baseline_is_learned_from_training_rows():
    steps = np.arange(40.0)
    result = fit_and_evaluate(Dataset.from_frame(steps[:, None], steps, "regression"), times=pd.Series(steps))
    assert result.baseline.answer == 14.5
    assert result.baseline.score == pytest.approx(1 - np.mean((steps[30:] - 14.5) ** 2) / np.var(steps[30:]))


@pytest.mark.parametrize(("n_rows", "is_split"), [(29, False), (30, True)])
def test_under_30_rows_get_their_full_tree(n_rows, is_split):
    result = fit_and_evaluate(generate("moons", n_rows, noise=0.5))
    assert (result.held_out_score is not None) == is_split
    assert ("small_table" in codes(result)) != is_split
    assert is_split or result.train_score == 1


def test_a_given_alpha_fits_all_rows():
    result = fit_and_evaluate(MOONS, Recipe(ccp_alpha=0.01))
    assert to_json(result.tree) == to_json(TreeClassifier(ccp_alpha=0.01).fit_dataset(MOONS).tree_)
    assert (result.held_out_data, result.study, codes(result)[0]) == (None, None, "given_alpha")


@pytest.mark.parametrize("repeats", range(8))
def test_nearly_every_row_a_class_of_its_own(repeats):
    labels = [*range(40), *range(repeats)]
    result = fit_and_evaluate(Dataset.from_frame(np.arange(len(labels))[:, None], labels))
    assert ("lone_classes" in codes(result)) == (result.held_out_data is None)


def test_the_depth_cap_is_stated_when_it_is_reached():
    result = fit_and_evaluate(
        Dataset.from_frame(np.arange(99)[:, None], np.arange(99) % 2), Recipe(ccp_alpha=0)
    )
    assert result.tree.max_depth == MAX_DEPTH
    assert "depth_cap" in codes(result)


@pytest.mark.parametrize(("algorithm", "name"), [("id3", "ID3Classifier"), ("c45", "C45Classifier")])
def test_other_algorithms_are_scored_on_the_same_rows(algorithm, name):
    result = fit_and_evaluate(MOONS, Recipe(algorithm, max_depth=1))
    assert (type(result.model).__name__, result.tree.max_depth) == (name, 1)
    np.testing.assert_array_equal(result.held_out, fit_and_evaluate(MOONS).held_out)
    assert ("binned" in codes(result)) == (algorithm == "id3")
    with pytest.raises(InputError, match="predicts classes"):
        fit_and_evaluate(Dataset.from_frame([[1], [2]], [0.5, 1.5], "regression"), Recipe(algorithm))


@pytest.mark.parametrize(
    "settings",
    [
        {"max_depth": MAX_DEPTH + 1},
        {"max_depth": -1},
        {"ccp_alpha": -1},
        {"ccp_alpha": np.nan},
        {"ccp_alpha": np.inf},
        {"seed": -1},
        {"algorithm": "c45", "ccp_alpha": 0},
        {"algorithm": "c50"},
    ],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(InputError, match=list(settings)[-1]):
        Recipe(**settings)


def test_progress_rises_to_one():
    shares = []
    fit_and_evaluate(MOONS, progress=lambda share, _doing: shares.append(share))
    assert (shares[0], shares[-1]) == (0, 1)
    assert shares == sorted(set(shares))
    assert len(shares) > 2


@pytest.mark.parametrize("seed", range(10))
def test_no_split_by_time_trains_on_the_future(seed):
    rng = np.random.default_rng(seed)
    times = np.where(rng.random(120) < 0.1, np.nan, rng.integers(0, 4 + 10 * seed, 120))
    split = hold_out_latest(times)
    folds = forward_folds(times)
    assert len(split.train) + len(split.held_out) == 120
    assert 12 <= len(split.held_out) <= 40
    assert len(folds) >= 3
    for train, test in [(split.train, split.held_out), *folds]:
        assert np.nanmax(times[train]) < times[test].min()


@pytest.mark.parametrize(("values", "message"), [(["a", "b"], "dates or numbers"), ([1, 2], "too few")])
def test_a_column_that_cannot_order_the_rows(values, message):
    with pytest.raises(InputError, match=f"when.*{message}"):
        fit_and_evaluate(MOONS, times=pd.Series(values * 200, name="when"))
