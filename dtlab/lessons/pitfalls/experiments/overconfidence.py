"""Overconfidence: a leaf of one row says 0% or 100%, however uncertain the matter is."""

from typing import NamedTuple

import numpy as np

from dtcore.arrays import Bools, Floats, sigmoid
from dtcore.data.stories import Columns, TwoWay, by_chance, first_and_rest, story_table
from dtcore.evaluation.metrics import Calibration, brier_score, calibration_curve, smoothed_output
from dtcore.learners.cart import TreeClassifier
from dtcore.notes import Note
from dtcore.tree.routing import predict_output

N_TRAIN, N_TEST = 600, 5000


class Forecast(NamedTuple):
    """How probabilities fare on held-out rows."""

    calibration: Calibration
    brier: float
    certain: int  # rows that were given 0% or 100%
    certain_and_wrong: int


class ConfidenceRun(NamedTuple):
    """`best_brier` is the score of the true chances, which no model can be expected to beat."""

    n_leaves: int
    raw: Forecast
    smoothed: Forecast
    best_brier: float


def run_overconfidence(min_samples_leaf: int, seed: int = 0) -> ConfidenceRun:
    rng = np.random.default_rng(seed)
    humidity, pressure = rng.normal(size=(2, N_TRAIN + N_TEST)).round(3)
    log_odds = 1.2 * humidity - 0.8 * pressure
    columns: Columns = {Note("humidity", "humidity"): humidity, Note("pressure", "pressure"): pressure}
    data = story_table(columns, TwoWay(Note("rain", "rain")), by_chance(log_odds, rng), str)
    train, test = first_and_rest(data, N_TRAIN)
    tree, rained = TreeClassifier(min_samples_leaf=min_samples_leaf).fit_dataset(train).tree_, test.y == 1
    return ConfidenceRun(
        tree.n_leaves,
        _forecast(rained, predict_output(tree, test.X)[:, 1]),
        _forecast(rained, smoothed_output(tree, test.X)[:, 1]),
        brier_score(rained, sigmoid(log_odds[N_TRAIN:])),
    )


def _forecast(happened: Bools, chances: Floats) -> Forecast:
    return Forecast(
        calibration_curve(happened, chances),
        brier_score(happened, chances),
        certain=int(np.isin(chances, (0, 1)).sum()),
        certain_and_wrong=int((chances == ~happened).sum()),
    )
