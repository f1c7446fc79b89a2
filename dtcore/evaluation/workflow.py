"""From a table to a tree whose score can be believed.

1. Set a quarter of the rows aside.
2. On the rest, grow the tree and let cross-validation choose how far to prune it.
3. Score it once on the rows set aside, beside a baseline that asks no question.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dtcore.arrays import Ints
from dtcore.data.copies import mark_copies
from dtcore.data.dataset import Dataset
from dtcore.data.holdout import Holdout, hold_out, n_spare_rows
from dtcore.data.profile import profile_of
from dtcore.data.schema import Label
from dtcore.evaluation import remarks
from dtcore.evaluation.by_time import split_by_time
from dtcore.evaluation.recipe import Recipe
from dtcore.evaluation.study import Folds, PruningStudy, study_dataset
from dtcore.learners.base import TreeEstimator
from dtcore.learners.cart import CartEstimator
from dtcore.learners.saved import SavedModel
from dtcore.notes import Note
from dtcore.tables import ReadOptions
from dtcore.tree.scores import score_answers
from dtcore.tree.tree import ROOT, Tree

MIN_ROWS = 30
N_FOLDS = 5

# Called with the share of the work that is done, and what is under way.
Progress = Callable[[float, Note], None]

_GROWING = Note("growing", "Growing the tree")
_VALIDATING = Note("validating", "Growing the tree and cross-validating its pruning")
_DONE = Note("done", "Done")


class Baseline(NamedTuple):
    """The training rows' commonest class, or their mean, and the score of always answering it."""

    answer: Label
    score: float


@dataclass(frozen=True, eq=False)
class EvaluatedTree:
    """A fitted `model`, and the rows of `data` that it was trained and scored on.

    Scores are accuracy for classes and R² for numbers. `study` is there if folds chose the pruning.
    """

    data: Dataset
    recipe: Recipe
    model: TreeEstimator
    split: Holdout
    study: PruningStudy | None = None
    time_column: str | None = None
    reading: ReadOptions = field(default_factory=ReadOptions)

    @property
    def tree(self) -> Tree:
        return self.model.tree_

    @property
    def train(self) -> Ints:
        return self.split.train

    @property
    def held_out(self) -> Ints:
        return self.split.held_out

    @cached_property
    def train_data(self) -> Dataset:
        return self.data.take(self.train)

    @cached_property
    def held_out_data(self) -> Dataset | None:
        return self.data.take(self.held_out) if len(self.held_out) else None

    @property
    def scored_data(self) -> Dataset:
        """The held-out rows or, where there are none, the training rows."""
        return self.held_out_data or self.train_data

    @cached_property
    def train_score(self) -> float:
        return self.model.score_dataset(self.train_data)

    @cached_property
    def held_out_score(self) -> float | None:
        return None if self.held_out_data is None else self.model.score_dataset(self.held_out_data)

    @cached_property
    def baseline(self) -> Baseline:
        answer, classes, rows = self.tree.answer[ROOT].item(), self.data.schema.classes, self.scored_data
        return Baseline(
            classes[answer] if classes else answer, score_answers(rows, np.full(len(rows), answer))
        )

    @property
    def step(self) -> int | None:
        """The step of `study` that was chosen."""
        return None if self.study is None else _chosen_step(self.study, self.recipe)

    @cached_property
    def saved(self) -> SavedModel:
        return SavedModel(self.tree, profile_of(self.train_data), self.reading)

    @cached_property
    def notes(self) -> tuple[Note, ...]:
        """How the rows were split, and whatever about the tree would puzzle its reader."""
        return (
            *self.split.notes,
            *getattr(self.model, "notes_", ()),
            *remarks.on_shape(self.tree, self.recipe, cross_validated=self.study is not None),
            *(remarks.on_root_ties(self.tree, self.train_data) if self.recipe.algorithm == "cart" else ()),
        )


def fit_and_evaluate(
    data: Dataset,
    recipe: Recipe | None = None,
    *,
    times: pd.Series[Any] | None = None,
    reading: ReadOptions | None = None,
    progress: Progress = lambda share, doing: None,
) -> EvaluatedTree:
    """Splits are stratified or, given each row's time in `times`, put the past before the future.

    `reading`, the table's `options`, goes into the saved model.
    """
    data, recipe = mark_copies(data), recipe or Recipe()
    model = recipe.learner(data.schema)
    split, folds = _plan(data, recipe, times)
    train, study = data.take(split.train), None
    if folds and isinstance(model, CartEstimator):
        progress(0, _VALIDATING)
        study = study_dataset(
            model, train, folds, seed=recipe.seed, progress=lambda done: progress(0.9 * done, _VALIDATING)
        )
        _adopt(model, study, _chosen_step(study, recipe))
    else:
        progress(0, _GROWING)
        model.fit_dataset(train)
    progress(1, _DONE)
    time_column = str(times.name) if times is not None and folds else None
    return EvaluatedTree(data, recipe, model, split, study, time_column, reading or ReadOptions())


def _plan(data: Dataset, recipe: Recipe, times: pd.Series[Any] | None) -> tuple[Holdout, Folds | None]:
    """The rows to set aside, and the folds of the rest. With no folds, no row is set aside."""
    if recipe.ccp_alpha is not None:
        return _all_rows(data, remarks.given_alpha(recipe.ccp_alpha)), None
    if len(data) < MIN_ROWS:
        return _all_rows(data, remarks.small_table(recipe, MIN_ROWS)), None
    if times is not None:
        return split_by_time(times, N_FOLDS)
    split = hold_out(data, seed=recipe.seed)
    if data.schema.classes and n_spare_rows(data.take(split.train)) < N_FOLDS:
        return _all_rows(data, remarks.LONE_CLASSES), None
    return split, N_FOLDS


def _all_rows(data: Dataset, reason: Note) -> Holdout:
    return Holdout(np.arange(len(data)), np.arange(0), (reason,))


def _chosen_step(study: PruningStudy, recipe: Recipe) -> int:
    return study.best_step if recipe.pruning == "best" else study.one_se_step


def _adopt(model: CartEstimator, study: PruningStudy, step: int) -> None:
    """Leave the model as `fit` would at this step's alpha. The study has already grown its tree."""
    model.ccp_alpha = float(study.path.short_alphas[step])
    model.grown_tree_, model.tree_ = study.path.tree, study.path.subtree(step)
    model.schema_ = model.tree_.schema
