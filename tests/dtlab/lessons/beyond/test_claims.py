"""What /beyond says, against SciPy and its own figures: at every slider position, over several seeds."""

from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from dtcore.data.dataset import Dataset
from dtcore.learners.chaid import groups_by_step
from dtcore.learners.conditional import ConditionalTreeClassifier
from dtcore.tree.routing import route
from dtcore.tree.scores import score_tree
from dtlab.lessons.beyond import chaid, conditional, soft
from dtlab.lessons.beyond.controls import (
    DIAGONAL,
    MOONS,
    TESTED,
    XOR,
    hardening_facts,
    staircase_facts,
    xor_facts,
)
from dtlab.lessons.beyond.experiment import train_and_held_out
from dtlab.shell.data.many_categories import shop_visits
from dtlab.stage.parts import panels_of
from tests.captions import captions_of, figure, figures_in

SEEDS = range(4)


def p_between(table, *groups):
    counts = np.array([table[list(group)].sum(axis=0) for group in groups])
    return chi2_contingency(counts[:, counts.any(axis=0)], correction=False).pvalue


@pytest.mark.parametrize("seed", SEEDS)
def test_chaid_merges_and_stops_for_the_reason_that_it_gives(seed, monkeypatch):
    data = shop_visits(300, seed)
    fitted = chaid.models_of(data)
    monkeypatch.setattr(chaid, "models_of", lambda _data: fitted)
    for feature, grouping in enumerate(fitted[1].root_groupings_):
        captions, is_ordered = captions_of(chaid.chaid_scene(data, feature)), feature == 1
        for groups, caption in zip(groups_by_step(grouping), captions, strict=True):
            pairs = pairwise(groups) if is_ordered else combinations(groups, 2)
            most_alike = max(p_between(grouping.table, *pair) for pair in pairs)
            if "most alike" in caption:
                assert figures_in(caption)[-1] == pytest.approx(most_alike, abs=1e-3)
                assert most_alike > 0.05
                assert ("neighbours" in caption) == is_ordered
        assert "always stops at two" in caption if len(groups) == 2 else most_alike <= 0.05
        adjusted = p_between(grouping.table, *groups) * grouping.multiplier
        assert ("may not split" in caption) == (adjusted > 0.05)
        assert ("so it splits the root" in caption) == (fitted[1].tree_.splits[0].features == (feature,))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_conditional_tree_splits_when_a_test_is_bold_and_prints_the_p_that_passed(seed, monkeypatch):
    data = replace(TESTED, source="circles", noise=0.2, rows=160, seed=seed).load()
    fitted = conditional.trees_of(data)
    monkeypatch.setattr(conditional, "trees_of", lambda _data: fitted)
    table = panels_of(conditional.conditional_scene(data).layout)[-1]
    for step, alpha in enumerate(conditional.ALPHAS):
        model = ConditionalTreeClassifier(alpha=alpha).fit_dataset(train := fitted.cart.train_data)
        assert bool(table.strong.at(step)) == (model.get_n_leaves() > 1)
        for node, p in fitted.p_values[step].items():
            tests = {test.feature: test for test in model.tests(train, node)}
            assert p == tests[model.tree_.splits[node].feature].p_adjusted < alpha


def test_only_the_hard_tree_is_said_to_send_each_row_to_one_leaf():
    data = replace(MOONS, rows=100).load()
    train = train_and_held_out(data)[0]
    for tree, caption in zip(soft.models_of(data, 2)[2], captions_of(soft.soft_scene(data, 2)), strict=True):
        assert "one leaf" not in caption or len(route(tree, train.X).row) == len(train)
    assert "one leaf" in caption


@pytest.mark.parametrize("seed", SEEDS)
def test_each_prompts_verdict_agrees_with_its_figures(seed):
    xor = xor_facts(replace(XOR, rows=100, seed=seed))
    assert xor["verdict"].startswith("It will not") == (xor["leaves"] == "1 leaf")
    stairs = staircase_facts(replace(DIAGONAL, rows=60, noise=0.3, seed=seed))
    assert (stairs["verdict"] == "It stays behind.") == (figure(stairs["cart"]) < figure(stairs["oblique"]))
    hard = hardening_facts(replace(MOONS, rows=60, noise=0.3, seed=seed))
    assert (hard["verdict"] == "It stays ahead.") == (figure(hard["hard"]) > figure(hard["cart"]))


def test_the_lessons_own_scenes_make_their_points():
    assert xor_facts()["verdict"].startswith("It will not")
    assert staircase_facts()["verdict"] == "It stays behind."
    assert hardening_facts()["verdict"] == "It stays ahead."


def test_copied_rows_of_noise_do_not_lift_a_held_out_score():
    rng = np.random.default_rng(0)
    noise = Dataset.from_frame(rng.normal(size=(200, 2)), rng.integers(0, 2, 200))
    data = noise.take(rng.integers(0, 200, 800))
    fitted, (cart, model) = conditional.trees_of(data), chaid.models_of(data)
    assert not set(map(tuple, cart.train_data.X)) & set(map(tuple, cart.scored_data.X))
    scores = [score_tree(tree, cart.scored_data) for tree in (*fitted.trees, model.tree_, cart.tree)]
    assert max(scores) < 0.7
