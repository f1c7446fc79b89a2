"""Each effect that /beyond shows holds on at least 16 of the seeds 0 to 19."""

from dataclasses import replace
from math import inf

import numpy as np
import pytest

from dtcore import (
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
from dtlab.lessons.beyond.controls import DIAGONAL, MOONS, TESTED
from dtlab.lessons.beyond.experiment import noise_records, train_and_held_out
from dtlab.shell.data.many_categories import CHANCES, shop_visits
from tests.seeds import SEEDS, usually


def test_cutting_at_a_depth_scores_as_growing_to_it():
    train, new = train_and_held_out(generate("spiral", 300, 0.1, 0))
    for learner in (TreeClassifier, ObliqueTreeClassifier):
        grown = [learner(max_depth=depth).fit_dataset(train) for depth in range(5)]
        assert scores_by_depth(grown[-1].tree_, new, 4) == pytest.approx(
            [m.score_dataset(new) for m in grown]
        )


def test_on_noise_cart_favours_many_values_and_only_the_tests_stop():
    runs = [noise_records(30, seed) for seed in SEEDS]

    def most_valued(run, learner):
        return (run[learner].first_choice == 3).mean()

    assert usually(most_valued(run, "cart") > 0.6 for run in runs)
    assert usually(0.1 <= most_valued(run, "conditional") <= 0.4 for run in runs)
    assert usually(most_valued(run, "chaid") < 0.1 for run in runs)
    assert all(run["cart"].leaves.min() > 20 for run in runs)
    for learner in ("conditional", "chaid"):
        assert usually((run[learner].leaves == 1).mean() >= 0.8 for run in runs)
    shares = np.bincount(np.concatenate([run["conditional"].first_choice for run in runs])) / 600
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
        train, new = train_and_held_out(replace(DIAGONAL, seed=seed).load())
        models = (ObliqueTreeClassifier(max_depth=1), TreeClassifier(max_depth=6))
        slanted, stairs = (model.fit_dataset(train).score_dataset(new) for model in models)
        return slanted > stairs

    assert usually(map(wins, SEEDS))


def test_slanting_does_not_help_on_xor():
    def helps(seed):
        train, new = train_and_held_out(replace(DIAGONAL, source="xor", seed=seed).load())
        models = (ObliqueTreeClassifier(max_depth=6), TreeClassifier(max_depth=6))
        slanted, straight = (model.fit_dataset(train).score_dataset(new) for model in models)
        return slanted > straight

    assert usually(not helps(seed) for seed in SEEDS)


def test_a_soft_tree_beats_cart_on_moons_even_when_made_hard():
    def wins(seed):
        train, new = train_and_held_out(replace(MOONS, seed=seed).load())
        soft = SoftTreeClassifier().fit_dataset(train).tree_
        cart = TreeClassifier(max_depth=3).fit_dataset(train).score_dataset(new)
        return all(
            (predict(tree, new.X) == new.y).mean() > cart for tree in (soft, sharpened(soft, train, inf))
        )

    assert usually(map(wins, SEEDS))
