"""Two ways in which importance misleads: it flatters columns with many values, and twins divide it."""

from typing import NamedTuple

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.stories import Columns, TwoWay, by_chance, first_and_rest, story_table
from dtcore.evaluation.importance import permutation_importance, shuffle_drops
from dtcore.learners.cart import TreeClassifier
from dtcore.notes import Note, Say
from dtcore.tree.tree import Tree

N_TRAIN, N_TEST = 500, 3000
# The columns of `run_noise`: only the first two matter.
N_REAL, COIN, RANDOM, ROW_ID = 2, 2, 3, 4
MOST_SENSORS = 5


class Importances(NamedTuple):
    """By impurity removed in training, and by accuracy lost on held-out rows when a column is shuffled."""

    tree: Tree
    impurity: Floats
    permutation: Floats
    accuracy: float


class TwinsRun(NamedTuple):
    """Column 0 is the vibration, and the rest are thermometers. `together` shuffles all of those at once."""

    each: Importances
    together: float


def run_noise(max_depth: int | None, seed: int = 0, say: Say = str) -> Importances:
    rng, n_rows = np.random.default_rng(seed), N_TRAIN + N_TEST
    studied, slept, coin = rng.random((3, n_rows)) < 0.5
    columns: Columns = {
        TwoWay(Note("studied", "studied")): studied,
        TwoWay(Note("slept", "slept well")): slept,
        TwoWay(Note("coin", "coin toss")): coin,
        Note("random", "random number"): rng.random(n_rows).round(4),
        Note("row_id", "student ID"): rng.permutation(n_rows),
    }
    passed = by_chance(-1.9 + 2.2 * studied + 1.6 * slept, rng)
    train, test = first_and_rest(story_table(columns, TwoWay(Note("passed", "passed")), passed, say), N_TRAIN)
    model = TreeClassifier(max_depth=max_depth).fit_dataset(train)
    shuffled = permutation_importance(model.tree_, test, repeats=3, seed=seed)
    return Importances(model.tree_, model.feature_importances_, shuffled.mean, model.score_dataset(test))


def run_twins(n_sensors: int, seed: int = 0, say: Say = str) -> TwinsRun:
    """Heat breaks the machine more than vibration does. Each thermometer reads the heat a little off."""
    rng, n_rows = np.random.default_rng(seed), N_TRAIN + N_TEST
    vibration, heat = rng.normal(size=(2, n_rows))
    readings = heat + 0.15 * rng.normal(size=(MOST_SENSORS, n_rows))
    columns: Columns = {Note("vibration", "vibration"): (5 + vibration).round(2)}
    for number, reading in enumerate(readings[:n_sensors], start=1):
        columns[Note("thermometer", "thermometer {number}", number=number)] = (70 + 8 * reading).round(1)
    fails = by_chance(3 * vibration + 4.5 * heat, rng)
    train, test = first_and_rest(story_table(columns, TwoWay(Note("fails", "fails")), fails, say), N_TRAIN)
    model = TreeClassifier(max_depth=6, min_samples_leaf=5).fit_dataset(train)
    groups = [*([column] for column in range(len(columns))), list(range(1, len(columns)))]
    drops = shuffle_drops(model.tree_, test, groups, repeats=3, seed=seed).mean(axis=1)
    each = Importances(model.tree_, model.feature_importances_, drops[:-1], model.score_dataset(test))
    return TwinsRun(each, float(drops[-1]))
