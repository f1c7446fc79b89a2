import numpy as np

from dtcore import BoostedClassifier, ForestClassifier
from dtcore.data.dataset import Dataset
from dtcore.data.generators import generate
from dtcore.data.holdout import hold_out
from dtlab.lessons.your_data import experiment


def set_aside(data):
    return hold_out(data, 1 / 3).divide(data)


def test_a_small_tables_scores_are_those_of_the_default_ensembles():
    train, held_out = set_aside(generate("moons", 150, 0.3))
    scores = experiment.score_ensembles(train, held_out)
    assert (scores.sampled, scores.n_rows, scores.n_rounds) == (False, 100, 100)
    assert scores.forest == ForestClassifier(random_state=0).fit_dataset(train).score_dataset(held_out)
    assert scores.boosting == BoostedClassifier().fit_dataset(train).score_dataset(held_out)


def test_a_large_table_is_sampled_and_many_classes_get_fewer_rounds(monkeypatch):
    monkeypatch.setattr(experiment, "MOST_WORK", 1000)
    monkeypatch.setattr(experiment, "MOST_BOOSTED_TREES", 100)
    x = np.random.default_rng(0).random((3000, 1))
    scores = experiment.score_ensembles(*set_aside(Dataset.from_frame(x, (x * 10).astype(int))))
    assert (scores.sampled, scores.n_rounds) == (True, 10)
    assert scores.n_rows < 500
    assert min(scores.forest, scores.boosting) > 0.95
