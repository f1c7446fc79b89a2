"""The numbers behind the lesson on ID3, C4.5 and CART."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.data.holdout import content_order
from dtcore.data.schema import Feature
from dtcore.data.stories import NO_YES, Columns, TwoWay, story_table
from dtcore.evaluation.cross_validation import FoldMasks, grow_on_folds
from dtcore.growth.criteria import criterion_named
from dtcore.growth.nodewise import Address, tree_from_plan
from dtcore.learners.c45 import C45Classifier, GainRatioSplitter
from dtcore.learners.cart import TreeClassifier
from dtcore.learners.scoreboard import FeatureScore, best_by, textbook_scores
from dtcore.notes import Note, Say
from dtcore.pruning.validation import scores_by_depth
from dtcore.tree import stops
from dtcore.tree.splits import Split
from dtcore.tree.tree import Tree

# An ID column: meaningless labels, up to one for each row, and which measure takes them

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
        return best_by(self.scores, lambda score: getattr(score, measure))

    def best_real(self, measure: Measure) -> FeatureScore:
        return best_by(self.scores[:-1], lambda score: getattr(score, measure)) or self.scores[0]


def _with_labels(data: Dataset, n_labels: int, seed: int = 0, name: str = "ID") -> Dataset:
    """Deal the labels 1 … `n_labels` out to the rows like cards, after a shuffle."""
    labels = np.empty(len(data))
    labels[np.random.default_rng(seed).permutation(content_order(data))] = np.arange(len(data)) % n_labels
    column = Feature(name, "category", tuple(f"#{label + 1}" for label in range(n_labels)))
    return data.with_columns([column], labels)


def label_trial(data: Dataset, n_labels: int, seed: int = 0, name: str = "ID") -> LabelTrial:
    labelled = _with_labels(data, n_labels, seed, name)
    scores, c45 = (
        textbook_scores(labelled),
        GainRatioSplitter(labelled, C45Classifier.min_samples_leaf)(labelled),
    )
    best = best_by(scores, lambda score: score.information_gain)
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


# One-hot or native: CART on categories as they are, and on one 0/1 column for each

DEEPEST, N_FOLDS = 8, 5


@dataclass(frozen=True, eq=False)
class DepthCurve:
    """The tree on all the rows, and the cross-validated accuracy at each depth from 0 to DEEPEST."""

    tree: Tree
    accuracy: Floats


def one_hot(data: Dataset) -> Dataset:
    """A column named "feature_category" for each category. A blank is 0 in all of them."""
    features, columns = [], []
    for feature, values in zip(data.schema.features, data.X.T, strict=True):
        if feature.is_categorical:
            features += [Feature(f"{feature.name}_{category}") for category in feature.categories]
            columns += [values == code for code in range(len(feature.categories))]
        else:
            features.append(feature)
            columns.append(values)
    schema = replace(data.schema, features=tuple(features))
    return replace(data, schema=schema, X=np.column_stack(columns).astype(np.float64))


def native_and_one_hot(data: Dataset) -> tuple[DepthCurve, DepthCurve]:
    """Both are scored on the same folds."""
    folds = FoldMasks.stratified(data, N_FOLDS)
    return _depth_curve(data, folds), _depth_curve(one_hot(data), folds)


def _depth_curve(data: Dataset, folds: FoldMasks) -> DepthCurve:
    tree, grown = grow_on_folds(TreeClassifier(max_depth=DEEPEST), data, folds)
    scores = [scores_by_depth(fold_tree, held_out, DEEPEST) for fold_tree, held_out in grown]
    return DepthCurve(tree, np.mean(scores, axis=0))


# A table to prune: one habit matters, and a full tree splits on the other four as well

# The chance of passing, for those who studied and for the others.
STUDIED, IDLE = 0.75, 0.25


def exam_results(n_rows: int = 60, seed: int = 0, say: Say = str) -> Dataset:
    """Whether a student passes depends on the first column alone."""
    habits = (
        Note("studied", "studied"),
        Note("red_pen", "red pen"),
        Note("window_seat", "window seat"),
        Note("lucky_socks", "lucky socks"),
        Note("tea", "drank tea"),
    )
    rng = np.random.default_rng(seed)
    answers = rng.random((len(habits), n_rows)) < 0.5
    passed = rng.random(n_rows) < np.where(answers[0], STUDIED, IDLE)
    # A node asks about the first label, and "studied = no" would make its edges double negatives.
    columns: Columns = {
        TwoWay(habit, NO_YES[::-1]): ~each for habit, each in zip(habits, answers, strict=True)
    }
    outcome = TwoWay(Note("exam", "exam"), (Note("failed", "failed"), Note("passed", "passed")))
    return story_table(columns, outcome, passed, say)
