"""A rare class: when 1 payment in 100 is fraud, a tree that never raises the alarm is 99% accurate."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from dtcore.data.dataset import Dataset
from dtcore.data.stories import Columns, TwoWay, story_table
from dtcore.evaluation.metrics import ClassMetrics, class_metrics
from dtcore.learners.cart import TreeClassifier
from dtcore.notes import Note, Say
from dtcore.tree.routing import predict
from dtcore.tree.tree import Tree

HONEST, FRAUD = 0, 1
ONE_IN = 100
N_TRAIN, N_TEST = 3000, 10_000

_OUTCOME = TwoWay(Note("payment", "payment"), (Note("genuine", "genuine"), Note("fraud", "fraud")))


class RareRun(NamedTuple):
    train: Dataset
    tree: Tree
    tested: ClassMetrics


def run_rare_class(fraud_weight: float, seed: int = 0, say: Say = str) -> RareRun:
    """A weight of 99 balances the classes, as `class_weight="balanced"` would."""
    rng = np.random.default_rng(seed)
    train, test = _payments(N_TRAIN, rng, say), _payments(N_TEST, rng, say)
    weights = {train.schema.classes[FRAUD]: fraud_weight}
    tree = TreeClassifier(max_depth=3, min_samples_leaf=40, class_weight=weights).fit_dataset(train).tree_
    return RareRun(train, tree, class_metrics(test.y, predict(tree, test.X), 2))


def _payments(n_rows: int, rng: Generator, say: Say) -> Dataset:
    """The frauds come last, so that a picture draws them on top."""
    is_fraud = np.arange(n_rows) >= n_rows - n_rows // ONE_IN
    amount, distance = rng.normal(size=(2, n_rows)) + 1.6 * is_fraud
    columns: Columns = {
        Note("amount", "amount"): (200 + 45 * amount).round(),
        Note("distance", "distance from home"): (45 + 10 * distance).round(1),
    }
    return story_table(columns, _OUTCOME, is_fraud, say)
