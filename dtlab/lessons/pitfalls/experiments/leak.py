"""A leak: the exit survey is filled in after a customer has left, so it cannot help to foresee leaving."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dtcore.data.stories import Columns, TwoWay, by_chance, first_and_rest, story_table
from dtcore.learners.cart import TreeClassifier
from dtcore.notes import Note, Say
from dtcore.tree.tree import Tree

SURVEY = 2
N_TRAIN, N_TEST = 600, 2000

# A node asks about the first label, so "sent" comes first and is coded 0.
_SURVEY = TwoWay(Note("survey", "exit survey"), (Note("sent", "sent"), Note("unsent", "not sent")))
_OUTCOME = TwoWay(Note("customer", "customer"), (Note("stays", "stays"), Note("cancels", "cancels")))


class LeakRun(NamedTuple):
    """Accuracy on held-out rows of the same table, and on those customers before any survey was sent."""

    tree: Tree
    tested: float
    in_use: float
    clean: float


def run_leak(surveyed: float, seed: int = 0, say: Say = str) -> LeakRun:
    """`surveyed` is the share of those who left that have a survey on file."""
    rng, n_rows = np.random.default_rng(seed), N_TRAIN + N_TEST
    months, complaints = rng.integers(1, 61, n_rows), rng.poisson(1.5, n_rows)
    leaves = by_chance(0.4 - 0.08 * months + 1.1 * complaints, rng)
    columns: Columns = {
        Note("months", "months as customer"): months,
        Note("complaints", "complaints"): complaints,
        _SURVEY: ~(leaves & (rng.random(n_rows) < surveyed)),
    }
    train, test = first_and_rest(story_table(columns, _OUTCOME, leaves, say), N_TRAIN)
    before_leaving = replace(test, X=np.where(np.arange(len(columns)) == SURVEY, 1, test.X))
    model = TreeClassifier(max_depth=2).fit_dataset(train)
    clean = TreeClassifier(max_depth=2).fit_dataset(train.select(range(SURVEY)))
    return LeakRun(
        model.tree_,
        model.score_dataset(test),
        model.score_dataset(before_leaving),
        clean.score_dataset(test.select(range(SURVEY))),
    )
