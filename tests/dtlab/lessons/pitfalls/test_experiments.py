"""Each lesson's effect is a property of the trap, not of the sample that the page opens on."""

import numpy as np
import pytest

from dtcore import TreeClassifier
from dtlab.lessons.pitfalls.experiments.drift import run_drift
from dtlab.lessons.pitfalls.experiments.importance import COIN, N_REAL, RANDOM, ROW_ID, run_noise, run_twins
from dtlab.lessons.pitfalls.experiments.leak import run_leak
from dtlab.lessons.pitfalls.experiments.overconfidence import run_overconfidence
from dtlab.lessons.pitfalls.experiments.proxy import run_proxy
from dtlab.lessons.pitfalls.experiments.rare_class import FRAUD, run_rare_class


def leak(seed):
    run, perfect = run_leak(0.9, seed), run_leak(1, seed)
    return {
        "the test flatters": run.tested > run.clean + 0.15,
        "in use it is worse than no leak": run.in_use < run.clean - 0.05,
        "a full leak looks perfect, and is worse": perfect.tested == 1 and perfect.in_use < perfect.clean,
    }


def drift(seed):
    run, still = run_drift(1.8, seed), run_drift(0, seed)
    return {
        "a random split flatters": run.random_split > run.future + 0.05,
        "a time split is nearer": abs(run.time_split - run.future) < run.random_split - run.future,
        "without drift it does not": abs(still.random_split - still.future) < 0.03,
    }


def rare_class(seed):
    plain, balanced = run_rare_class(1, seed).tested, run_rare_class(99, seed).tested
    return {
        "99% with no fraud caught": plain.accuracy == 0.99 and plain.recall[FRAUD] == 0,
        "a weight catches most": balanced.recall[FRAUD] > 0.6,
        "at a price": balanced.accuracy < 0.97 and balanced.precision[FRAUD] < 0.2,
    }


def noise(seed):
    run = run_noise(None, seed)
    return {
        "impurity puts noise and ID first": run.impurity[[RANDOM, ROW_ID]].min()
        > run.impurity[:N_REAL].max(),
        "the coin earns far less": run.impurity[COIN] < run.impurity[RANDOM] / 3,
        "permutation puts the real ones first": run.permutation[:N_REAL].min()
        > run.permutation[N_REAL:].max(),
    }


def twins(seed):
    alone, five = run_twins(1, seed), run_twins(5, seed)
    return {
        "alone, heat leads": alone.each.impurity.argmax() == alone.each.permutation.argmax() == 1,
        "a twin looks idle by impurity": five.each.impurity[1:].min() < five.each.impurity[0] / 5,
        "and by permutation": five.each.permutation[1:].min() < five.each.permutation[0] / 5,
        "together they lead again": five.together > max(0.85 * alone.together, five.each.permutation[0]),
    }


def proxy(seed):
    run, mixed = run_proxy(0.95, seed), run_proxy(0.5, seed)
    return {
        "the address predicts": run.blind.accuracy > mixed.blind.accuracy + 0.04,
        "and moves answers": run.blind.changed_by_moving > 0.3,
        "mixed, group A is refused more": mixed.blind.gap < 0,
        "group B is refused more": run.blind.gap > 0.25,
        "the cause narrows the gap": abs(run.informed.gap) < run.blind.gap / 3,
        "and displaces the address": run.informed.changed_by_moving < 0.02,
    }


def overconfidence(seed):
    tiny, larger, coarse = (run_overconfidence(size, seed) for size in (1, 30, 200))
    return {
        "certain and often wrong": tiny.raw.certain_and_wrong > 0.25 * tiny.raw.certain,
        "smoothing helps": tiny.smoothed.brier < tiny.raw.brier - 0.05,
        "larger leaves help more": larger.best_brier < larger.raw.brier < tiny.smoothed.brier,
        "up to a point": coarse.raw.brier > larger.raw.brier,
    }


@pytest.mark.parametrize("effects", [leak, drift, rare_class, noise, twins, proxy, overconfidence])
def test_each_effect_holds_on_at_least_16_of_20_seeds(effects):
    runs = [effects(seed) for seed in range(20)]
    counts = {claim: sum(run[claim] for run in runs) for claim in runs[0]}
    assert {claim: count for claim, count in counts.items() if count < 16} == {}


def test_a_weight_of_99_is_the_balanced_one():
    run = run_rare_class(99)
    balanced = TreeClassifier(max_depth=3, min_samples_leaf=40, class_weight="balanced").fit_dataset(
        run.train
    )
    np.testing.assert_allclose(run.tree.output, balanced.tree_.output)


def test_the_language_changes_no_number():
    assert run_leak(0.6, 0, lambda note: str(note)[::-1])[1:3] == run_leak(0.6, 0)[1:3]
