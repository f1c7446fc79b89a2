"""Add a column of meaningless labels, up to one for each row, and see which rule falls for it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.data.holdout import content_order
from dtcore.data.schema import Feature
from dtcore.growth.criteria import criterion_named
from dtcore.growth.nodewise import Address, tree_from_plan
from dtcore.growth.nodewise.scoreboard import FeatureScore, leader, textbook_scores
from dtcore.learners.c45 import C45Classifier
from dtcore.learners.c45.choice import Judge
from dtcore.tree import stops
from dtcore.tree.splits import Split
from dtcore.tree.tree import Tree

Measure = Literal["information_gain", "gain_ratio"]


@dataclass(frozen=True, eq=False)
class LabelTrial:
    """The root of a table whose last column holds the labels: the textbook's scores, and C4.5's.

    `stump` is the tree of the one split that information gain chooses.
    """

    scores: list[FeatureScore]
    c45_scores: list[FeatureScore]
    c45_choice: FeatureScore | None
    stump: Tree

    @property
    def labels(self) -> FeatureScore:
        return self.scores[-1]

    def choice(self, measure: Measure) -> FeatureScore | None:
        return leader(self.scores, lambda score: getattr(score, measure))

    def best_real(self, measure: Measure) -> FeatureScore:
        return leader(self.scores[:-1], lambda score: getattr(score, measure)) or self.scores[0]


def with_labels(data: Dataset, n_labels: int, seed: int = 0, name: str = "ID") -> Dataset:
    """Deal the labels 1 … `n_labels` out to the rows like cards, after a shuffle."""
    labels = np.empty(len(data))
    labels[np.random.default_rng(seed).permutation(content_order(data))] = np.arange(len(data)) % n_labels
    column = Feature(name, "category", tuple(f"#{label + 1}" for label in range(n_labels)))
    return data.with_columns([column], labels)


def label_trial(data: Dataset, n_labels: int, seed: int = 0, name: str = "ID") -> LabelTrial:
    labelled = with_labels(data, n_labels, seed, name)
    scores, c45 = textbook_scores(labelled), Judge(labelled, C45Classifier.min_samples_leaf)(labelled)
    best = leader(scores, lambda score: score.information_gain)
    plan: dict[Address, Split] = {(): best.split()} if best else {}
    stump = tree_from_plan(labelled, criterion_named("entropy", data.schema), plan, stops.NOT_YET_SPLIT)
    return LabelTrial(scores, c45.scores, c45.winner, stump)


def label_trials(
    data: Dataset, seed: int, name: str, progress: Callable[[float], object] = lambda share: None
) -> list[LabelTrial]:
    """One for each of `label_counts`."""
    counts, trials = label_counts(len(data)), []
    for count in counts:
        trials.append(label_trial(data, count, seed, name))
        progress(len(trials) / len(counts))
    return trials


def label_counts(n_rows: int) -> list[int]:
    """From two labels, through one for every two rows, to one for each."""
    if n_rows <= 16:
        return list(range(2, n_rows + 1))
    return sorted({*np.geomspace(2, n_rows // 2, 12).round().astype(int).tolist(), n_rows})
