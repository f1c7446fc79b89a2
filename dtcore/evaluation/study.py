"""How good each tree along the pruning path is, with no refit per alpha."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from dtcore.arrays import TOLERANCE, Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.data.encoding import Rows
from dtcore.data.holdout import splitting_notes
from dtcore.evaluation.cross_validation import FoldMasks, grow_on_folds
from dtcore.growth.levelwise.grower import Progress
from dtcore.learners.cart import CartEstimator
from dtcore.notes import Note
from dtcore.pruning.weakest_link import PruningPath, pruning_path
from dtcore.tree.scores import node_losses


class Splitter(Protocol):
    """Such as scikit-learn's KFold."""

    def split(self, X: Any, y: Any) -> Iterable[tuple[Ints, Ints]]: ...


Folds = int | Splitter | Iterable[tuple[Ints, Ints]]


@dataclass(frozen=True, eq=False)
class PruningStudy:
    """One entry per step of `path`. Scores are accuracy for classes and R² for numbers."""

    path: PruningPath
    train_scores: Floats
    fold_scores: Floats  # folds × steps
    validation_scores: Floats | None
    notes: tuple[Note, ...]

    @property
    def ccp_alphas(self) -> Floats:
        return self.path.ccp_alphas

    @property
    def n_leaves(self) -> Ints:
        return self.path.n_leaves

    @cached_property
    def cv_scores(self) -> Floats:
        return np.asarray(self.fold_scores.mean(axis=0))

    @cached_property
    def cv_errors(self) -> Floats:
        """The standard error of `cv_scores`: the folds' standard deviation / √k."""
        n_folds = len(self.fold_scores)
        return np.asarray(self.fold_scores.std(axis=0, ddof=min(1, n_folds - 1)) / np.sqrt(n_folds))

    @property
    def best_step(self) -> int:
        """The highest cross-validated score; of equals, the smaller tree."""
        return _last_reaching(self.cv_scores, self.cv_scores.max())

    @property
    def one_se_step(self) -> int:
        """The smallest tree within one standard error of the best."""
        return _last_reaching(self.cv_scores, self.cv_scores[self.best_step] - self.cv_errors[self.best_step])

    @property
    def best_alpha(self) -> float:
        return float(self.path.short_alphas[self.best_step])

    @property
    def one_se_alpha(self) -> float:
        return float(self.path.short_alphas[self.one_se_step])


def pruning_study(
    estimator: CartEstimator,
    X: Rows,
    y: ArrayLike,
    cv: Folds = 5,
    *,
    validation: tuple[Rows, ArrayLike] | None = None,
    sample_weight: ArrayLike | None = None,
    random_state: int = 0,
) -> PruningStudy:
    """Score every `ccp_alpha` of an estimator on its training rows, on k folds, and on `validation` rows.

    `cv` is a number of shuffled, stratified folds that keep copies of a row together, a scikit-learn
    splitter, or (train, test) row numbers.
    """
    data = Dataset.from_frame(X, y, estimator.task, sample_weight)
    held_out = None if validation is None else Dataset.with_schema(data.schema, *validation)
    return study_dataset(estimator, data, cv, validation=held_out, seed=random_state)


def study_dataset(
    estimator: CartEstimator,
    data: Dataset,
    cv: Folds = 5,
    *,
    validation: Dataset | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> PruningStudy:
    """`pruning_study` on encoded rows."""
    tree, folds = grow_on_folds(estimator, data, _fold_masks(data, cv, seed), progress)
    path = pruning_path(tree)
    fold_scores = []
    for fold_tree, held_out in folds:
        fold_path = pruning_path(fold_tree)
        fold_scores.append(path_scores(fold_path, held_out)[fold_path.steps_at(path.typical_alphas)])
    return PruningStudy(
        path=path,
        train_scores=path_scores(path, data),
        fold_scores=np.array(fold_scores),
        validation_scores=None if validation is None else path_scores(path, validation),
        notes=splitting_notes(data) if isinstance(cv, Integral) else (),
    )


def path_scores(path: PruningPath, data: Dataset) -> Floats:
    """Each step's score on these rows."""
    losses = node_losses(path.tree, data)
    return losses.score(path.total_over_leaves(losses.as_leaf))


def _last_reaching(scores: Floats, target: float) -> int:
    return int(np.flatnonzero(scores >= target - TOLERANCE)[-1])


def _fold_masks(data: Dataset, cv: Folds, seed: int) -> FoldMasks:
    if isinstance(cv, int | np.integer):
        return FoldMasks.stratified(data, cv, seed)
    pairs = cv if isinstance(cv, Iterable) else cv.split(data.X, data.y)
    return FoldMasks.from_row_numbers(pairs, len(data))
