"""Each effect that /algorithms shows holds on at least 16 of the seeds 0 to 19."""

from dataclasses import replace
from math import log2

import pandas as pd
import pytest

from dtcore import (
    C45Classifier,
)
from dtlab.lessons.algorithms.controls import RAISING
from dtlab.lessons.algorithms.experiment import exam_results, label_trial, native_and_one_hot, one_hot
from dtlab.shell.data.many_categories import shop_visits
from dtlab.shell.data.samples import load_sample
from tests.seeds import SEEDS, usually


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


def test_pessimism_never_grows_the_tree_and_expects_more_errors_than_it_saw():
    for seed in SEEDS:
        model = C45Classifier().fit_dataset(replace(RAISING, seed=seed).load())
        assert model.get_n_leaves() <= model.grown_tree_.n_leaves
        assert all(step.as_leaf > step.errors for step in model.pruning_.steps)


def test_pessimism_usually_cuts_noise_splits_and_does_better_on_new_rows():
    models, fresh = (
        [C45Classifier().fit_dataset(exam_results(seed=seed)) for seed in SEEDS],
        exam_results(3000, 99),
    )
    grown = [C45Classifier(prune=False).fit_dataset(exam_results(seed=seed)) for seed in SEEDS]
    pairs = list(zip(models, grown, strict=True))
    assert usually(pruned.get_n_leaves() < whole.get_n_leaves() for pruned, whole in pairs)
    assert usually(pruned.score_dataset(fresh) >= whole.score_dataset(fresh) for pruned, whole in pairs)
