"""XOR at its smallest: the class is B when exactly one of two switches is on."""

from dataclasses import dataclass

import pandas as pd

from dtcore.data.dataset import Dataset
from dtcore.learners.cart import TreeClassifier
from dtcore.tree.tree import Tree

# What the learner that demands a gain asks for. Any amount above 0 stops it here.
LEAST_GAIN = 0.001


@dataclass(frozen=True, eq=False)
class FourPoints:
    """`demanding` splits only for a gain; `accepting` also takes a split that gains nothing."""

    data: Dataset
    demanding: Tree
    accepting: Tree


def four_points() -> FourPoints:
    switches = pd.DataFrame({"x1": [0, 0, 1, 1], "x2": [0, 1, 0, 1]})
    data = Dataset.from_frame(switches, pd.Series(["A", "B", "B", "A"], name="class"))
    learners = TreeClassifier(min_impurity_decrease=LEAST_GAIN), TreeClassifier()
    return FourPoints(data, *(learner.fit_dataset(data).tree_ for learner in learners))
