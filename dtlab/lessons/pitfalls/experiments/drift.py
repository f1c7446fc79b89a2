"""Drift: what people will pay moves with the weeks, and a random split hides that the future differs."""

from typing import NamedTuple

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.data.holdout import Holdout, hold_out, hold_out_latest
from dtcore.data.stories import Columns, TwoWay, by_chance, story_table
from dtcore.learners.cart import TreeClassifier
from dtcore.notes import Note, Say
from dtcore.tree.tree import Tree

WEEK = 0
TODAY, LAST_WEEK = 40, 52
_OFFERS = 1300

_OUTCOME = TwoWay(Note("offer", "offer"), (Note("declined", "declined"), Note("accepted", "accepted")))


class DriftRun(NamedTuple):
    """Two estimates from the past, and the accuracy that `tree`, grown on all the past, has in the future."""

    data: Dataset
    tree: Tree
    random_split: float
    time_split: float
    future: float


def run_drift(rise: float, seed: int = 0, say: Say = str) -> DriftRun:
    """`rise` is how much more people will pay with each week."""
    rng = np.random.default_rng(seed)
    week, price = rng.uniform(0, LAST_WEEK, _OFFERS).round(1), rng.uniform(0, 100, _OFFERS).round(1)
    willing = 50 + rise * (week - LAST_WEEK / 2)
    columns: Columns = {Note("week", "week"): week, Note("price", "price"): price}
    data = story_table(columns, _OUTCOME, by_chance((willing - price) / 1.5, rng), say)
    past, future = data.take(week <= TODAY), data.take(week > TODAY)
    model = _fitted(past)
    return DriftRun(
        data,
        model.tree_,
        random_split=_estimate(past, hold_out(past, seed=seed)),
        time_split=_estimate(past, hold_out_latest(past.X[:, WEEK])),
        future=model.score_dataset(future),
    )


def _fitted(data: Dataset) -> TreeClassifier:
    return TreeClassifier(max_depth=5, ccp_alpha=0.003).fit_dataset(data)


def _estimate(past: Dataset, split: Holdout) -> float:
    return _fitted(past.take(split.train)).score_dataset(past.take(split.held_out))
