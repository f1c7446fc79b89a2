"""One splitter: on copied rows with random labels, no held-out score of any lesson beats a guess."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from dtcore import ForestClassifier, TreeClassifier, pruning_study
from dtcore.data.copies import mark_copies, n_copies
from dtcore.data.dataset import Dataset
from dtcore.data.generators import FUNCTIONS, SHAPES, generate
from dtcore.data.holdout import assign_folds, hold_out, sample_rows
from dtcore.evaluation.copies import hold_out_with_copies
from dtcore.evaluation.recipe import Recipe
from dtcore.evaluation.workflow import fit_and_evaluate
from dtlab.lessons.algorithms.experiment import native_and_one_hot
from dtlab.lessons.beyond import oblique
from dtlab.lessons.build.experiment import TrainValidation
from dtlab.lessons.ensembles.experiments.boosting import boost
from dtlab.lessons.ensembles.experiments.born_again import fit_born_again
from dtlab.lessons.ensembles.experiments.forest import grow_forest
from dtlab.lessons.ensembles.experiments.rows import set_aside
from dtlab.lessons.missing.experiment import Removal, after_training, compare
from dtlab.lessons.pruning.experiment import Parts, study_sizes, three_parts
from dtlab.lessons.regression.experiment import deepen
from dtlab.lessons.your_data.experiment import score_ensembles
from dtlab.shell.data.samples import SAMPLES, load_sample

N_ORIGINALS = 400


def noise(counts=3, n_rows=N_ORIGINALS, n_columns=3, task="classification"):
    """Random rows, each there `counts` times, and which original each row is."""
    rng = np.random.default_rng(0)
    original = rng.permutation(np.arange(n_rows).repeat(counts))
    X, y = rng.normal(size=(n_rows, n_columns)).round(2), rng.integers(0, 2, n_rows)
    return Dataset.from_frame(X[original], y[original], task), original


def pruning(data):
    experiment = study_sizes(three_parts(data), "gini")
    return [*experiment.study.cv_scores, *experiment.study.validation_scores, *experiment.test_scores]


def forest(data):
    grown = grow_forest(set_aside(data.select([0, 1])), 1)
    return [*grown.out_of_bag, *grown.validation]


def boosting(data):
    rows = set_aside(data.select([0, 1]))
    return boost(rows, 1.0, 4).model.staged_scores(rows.validation)


def born_again(data):
    rows = set_aside(data.select([0, 1]))
    return [fit_born_again(ForestClassifier(random_state=0).fit_dataset(rows.train), rows).ensemble_score]


def your_data(data):
    results = [fit_and_evaluate(data, Recipe(algorithm)) for algorithm in ("cart", "id3", "c45")]
    found = score_ensembles(results[0].train_data, results[0].held_out_data)
    return [found.forest, found.boosting, *results[0].study.cv_scores, *(r.held_out_score for r in results)]


def build(data):
    rows = TrainValidation.of(data)
    return [rows.scores_of(TreeClassifier().fit_dataset(rows.training).tree_).validation]


def missing(data):
    removal = Removal(column=0, driver=1, marked=0)
    trials = [*compare(data, removal, [0.3]), *after_training(data, removal, 0.1, [0.2])]
    return np.ravel([trial.accuracy for trial in trials])


LESSONS = {
    "pruning": pruning,
    "pruning on all rows": lambda data: study_sizes(Parts(data.select([0, 1])), "gini").study.cv_scores,
    "forest": forest,
    "boosting": boosting,
    "born again": born_again,
    "your data": your_data,
    "build": build,
    "missing": missing,
    "algorithms": lambda data: np.ravel([curve.accuracy for curve in native_and_one_hot(data)]),
    "beyond": lambda data: np.ravel(
        [curve.accuracy for curve in oblique.depth_curves_of(data.select([0, 1]))]
    ),
}


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_lesson_beats_a_guess_on_copied_noise(lesson):
    assert np.max(LESSONS[lesson](sample_rows(noise()[0], 1000))) < 0.64


def test_the_regression_lesson_gains_nothing_from_copies_in_its_one_column():
    grown = deepen(sample_rows(noise(task="regression")[0], 1000).select([0]), 30)
    assert grown.held_out_errors[-1] > 1.3 * grown.held_out_errors[0]


def test_the_library_needs_no_marks():
    data = noise()[0]
    assert ForestClassifier(oob_score=True, random_state=0).fit(data.X, data.y).oob_score_ < 0.6
    assert pruning_study(TreeClassifier(), data.X, data.y).cv_scores.max() < 0.6


@pytest.mark.parametrize(
    ("counts", "n_rows", "n_columns"),
    [(3, 100, 3), (10, 100, 3), (2, 50, 2), (2, 14, 4), (np.arange(200) % 4 + 1, 200, 3)],
)
def test_copies_stay_together_after_columns_are_dropped_and_values_moved(counts, n_rows, n_columns):
    data, original = noise(counts, n_rows, n_columns)
    assert n_copies(data) == len(data) - n_rows
    column = mark_copies(data).select([0])
    for version in (data, column, replace(column, X=np.random.default_rng(1).random(column.X.shape))):
        split = hold_out(version, seed=3)
        assert not set(original[split.train]) & set(original[split.held_out])
        assert abs(len(set(original[split.held_out])) - n_rows / 4) <= 0.5
        assert len(set(zip(original, assign_folds(version, 5), strict=True))) == n_rows


@pytest.mark.parametrize(
    "kinds",
    [
        pd.DataFrame({"town": [f"town {number}" for number in range(40)]}),
        pd.DataFrame({"dose": np.arange(40)}),
        pd.DataFrame({"dose": np.arange(48) // 4, "heat": np.arange(48) % 4}),
    ],
)
def test_a_balanced_design_is_no_pasted_table(kinds):
    frame = pd.concat([kinds] * 4)
    assert n_copies(Dataset.from_frame(frame, frame.index % 2)) == 0


def test_a_sample_has_the_size_asked_for_however_uneven_the_copies():
    data = noise(np.where(np.arange(N_ORIGINALS) < 2, 500, 1))[0]
    assert len(sample_rows(data, 300)) == 300


def test_a_class_of_one_copied_row_stays_in_training():
    data, original = noise()
    data = Dataset.from_frame(data.X, np.where(original == 0, 2, data.y))
    split = hold_out(data)
    assert 2 not in data.y[split.held_out]
    assert [note.code for note in split.notes] == ["copies", "lone_class"]


def test_no_sample_or_generator_has_copies():
    generated = [generate(name, 2000, 0.0) for name in (*SHAPES, *FUNCTIONS)]
    assert not any(n_copies(data) for data in (*map(load_sample, SAMPLES), *generated))


def test_exported_scripts_hold_out_the_rows_that_they_always_did():
    data = noise(2, 40)[0]
    assert hold_out_with_copies(data, seed=1).held_out.tolist() == hold_out(data, seed=1).held_out.tolist()
    assert hold_out(data, seed=1).held_out[:6].tolist() == [7, 9, 14, 18, 22, 26]
    assert hold_out(load_sample("iris")).held_out[:6].tolist() == [11, 16, 21, 23, 26, 28]
