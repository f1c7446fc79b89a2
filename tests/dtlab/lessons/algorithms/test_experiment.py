"""Each effect that the lessons on other learners show holds on at least 16 of the seeds 0 to 19."""

from dataclasses import replace
from math import inf, log2

import numpy as np
import pandas as pd
import pytest

from dtcore import (
    C45Classifier,
    CHAIDClassifier,
    ConditionalTreeClassifier,
    ObliqueTreeClassifier,
    SoftTreeClassifier,
    TreeClassifier,
)
from dtcore.data.generators import generate
from dtcore.learners.soft import sharpened
from dtcore.pruning.validation import scores_by_depth
from dtcore.tree.routing import predict
from dtlab.lessons.algorithms.experiment import exam_results, label_trial, native_and_one_hot, one_hot
from dtlab.lessons.algorithms.overgrown import RAISING
from dtlab.lessons.beyond.controls import DIAGONAL, MOONS, TESTED
from dtlab.lessons.beyond.experiment import noise_records
from dtlab.lessons.beyond.oblique import halves
from dtlab.shell.data.many_categories import CHANCES, shop_visits
from dtlab.shell.data.samples import load_sample

SEEDS = range(20)


def usually(outcomes):
    outcomes = list(outcomes)
    assert len(outcomes) == 20
    return sum(map(bool, outcomes)) >= 16


@pytest.mark.parametrize(("sample", "fools_the_ratio"), [("buyers", True), ("penguins", False)])
def test_an_id_wins_on_gain_sometimes_on_ratio_and_never_in_c45(sample, fools_the_ratio):
    data = load_sample(sample)
    for seed in SEEDS:
        trial = label_trial(data, len(data), seed)
        assert trial.choice("information_gain") is trial.labels
        assert trial.labels.split_information == pytest.approx(log2(len(data)))
        assert (trial.choice("gain_ratio") is trial.labels) == fools_the_ratio
        assert trial.c45_scores[-1].objection.code == "small_branches"


def test_more_labels_gain_more():
    data = load_sample("buyers")
    gains = [[label_trial(data, count, seed).labels.information_gain for count in (2, 8)] for seed in SEEDS]
    assert usually(few < many for few, many in gains)


def test_one_hot_columns_are_those_of_pandas():
    data = shop_visits(50)
    expected = pd.get_dummies(data.to_frame().iloc[:, :-1], dtype=float)
    found = one_hot(data).to_frame()[expected.columns]
    assert (found.to_numpy() == expected.to_numpy()).all()


def test_one_hot_needs_more_depth():
    curves = [native_and_one_hot(shop_visits(seed=seed)) for seed in SEEDS]
    assert usually(native.accuracy[2] > encoded.accuracy[2] + 0.05 for native, encoded in curves)
    assert usually(encoded.accuracy[:4].max() < native.accuracy[1] for native, encoded in curves)
    assert usually(encoded.accuracy.argmax() > 2 for _native, encoded in curves)


def test_cutting_at_a_depth_scores_as_growing_to_it():
    train, new = halves(generate("spiral", 300, 0.1, 0))
    for learner in (TreeClassifier, ObliqueTreeClassifier):
        grown = [learner(max_depth=depth).fit_dataset(train) for depth in range(5)]
        assert scores_by_depth(grown[-1].tree_, new, 4) == pytest.approx(
            [m.score_dataset(new) for m in grown]
        )


def test_pessimism_never_grows_the_tree_and_expects_more_errors_than_it_saw():
    for seed in SEEDS:
        model = C45Classifier().fit_dataset(replace(RAISING, seed=seed).load())
        assert model.get_n_leaves() <= model.grown_tree_.n_leaves
        assert all(step.as_leaf > step.errors for step in model.pruning_.steps)


def test_pessimism_usually_cuts_superstitions_and_does_better_on_new_rows():
    models, fresh = (
        [C45Classifier().fit_dataset(exam_results(seed=seed)) for seed in SEEDS],
        exam_results(3000, 99),
    )
    grown = [C45Classifier(prune=False).fit_dataset(exam_results(seed=seed)) for seed in SEEDS]
    pairs = list(zip(models, grown, strict=True))
    assert usually(pruned.get_n_leaves() < whole.get_n_leaves() for pruned, whole in pairs)
    assert usually(pruned.score_dataset(fresh) >= whole.score_dataset(fresh) for pruned, whole in pairs)


def test_on_noise_cart_favours_many_values_and_only_the_tests_stop():
    runs = [noise_records(30, seed) for seed in SEEDS]

    def most_valued(run, learner):
        return (run[learner].favourite == 3).mean()

    assert usually(most_valued(run, "cart") > 0.6 for run in runs)
    assert usually(0.1 <= most_valued(run, "conditional") <= 0.4 for run in runs)
    assert usually(most_valued(run, "chaid") < 0.1 for run in runs)
    assert all(run["cart"].leaves.min() > 20 for run in runs)
    for learner in ("conditional", "chaid"):
        assert usually((run[learner].leaves == 1).mean() >= 0.8 for run in runs)
    shares = np.bincount(np.concatenate([run["conditional"].favourite for run in runs])) / 600
    assert shares == pytest.approx([0.25] * 4, abs=0.06)


def test_a_conditional_tree_does_not_start_on_xor():
    tables = (replace(TESTED, source="xor", seed=seed).load() for seed in SEEDS)
    assert usually(ConditionalTreeClassifier().fit_dataset(data).get_n_leaves() == 1 for data in tables)


def test_chaid_merges_only_shops_of_a_kind():
    chances = np.array(list(CHANCES.values()))
    roots = [CHAIDClassifier().fit_dataset(shop_visits(seed=seed)).tree_.splits[0] for seed in SEEDS]
    assert all(root.feature == 0 and 3 <= root.n_branches <= 6 for root in roots)
    assert usually(all(np.ptp(chances[list(group)]) == 0 for group in root.groups) for root in roots)


def test_one_slanted_cut_beats_six_levels_of_stairs():
    def wins(seed):
        train, new = halves(replace(DIAGONAL, seed=seed).load())
        models = (ObliqueTreeClassifier(max_depth=1), TreeClassifier(max_depth=6))
        slanted, stairs = (model.fit_dataset(train).score_dataset(new) for model in models)
        return slanted > stairs

    assert usually(map(wins, SEEDS))


def test_slanting_does_not_help_on_xor():
    def helps(seed):
        train, new = halves(replace(DIAGONAL, source="xor", seed=seed).load())
        models = (ObliqueTreeClassifier(max_depth=6), TreeClassifier(max_depth=6))
        slanted, straight = (model.fit_dataset(train).score_dataset(new) for model in models)
        return slanted > straight

    assert usually(not helps(seed) for seed in SEEDS)


def test_a_soft_tree_beats_cart_on_moons_even_when_made_hard():
    def wins(seed):
        train, new = halves(replace(MOONS, seed=seed).load())
        soft = SoftTreeClassifier().fit_dataset(train).tree_
        cart = TreeClassifier(max_depth=3).fit_dataset(train).score_dataset(new)
        return all(
            (predict(tree, new.X) == new.y).mean() > cart for tree in (soft, sharpened(soft, train, inf))
        )

    assert usually(map(wins, SEEDS))
