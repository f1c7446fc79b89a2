"""The five strategies side by side. Every row is answered by a tree that was not trained on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt

import numpy as np

from dtcore.arrays import Bools, Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.data.holdout import NO_FOLD, assign_folds
from dtcore.experiments.missing.removal import Removal
from dtcore.experiments.missing.strategies import STRATEGIES, fit_strategy

N_FOLDS = 3
DEPTH = 4


@dataclass(frozen=True, eq=False)
class Trial:
    """`answers` is strategies × rows, for the rows of `data`."""

    data: Dataset
    answers: Ints

    @property
    def right(self) -> Bools:
        return np.asarray(self.answers == self.data.y)

    @property
    def accuracy(self) -> Floats:
        return np.asarray(self.right.mean(axis=1))

    @property
    def class_counts(self) -> Ints:
        """Strategies × classes: how often each class was the answer."""
        return np.array([np.bincount(each, minlength=len(self.data.schema.classes)) for each in self.answers])

    def differ_clearly(self, first: int, second: int) -> bool:
        """A sign test, at two standard deviations, on the rows that just one of the two gets right."""
        wins, losses = (
            (self.right[first] > self.right[second]).sum(),
            (self.right[first] < self.right[second]).sum(),
        )
        return bool(abs(wins - losses) > 2 * sqrt(wins + losses))

    def changed_since(self, earlier: "Trial") -> Floats:
        """Each strategy's share of answers that are no longer the same."""
        return np.asarray((self.answers != earlier.answers).mean(axis=1))


def compare(data: Dataset, removal: Removal, shares: Sequence[float]) -> list[Trial]:
    """For each share of values removed, from training rows and new rows alike."""
    folds = assign_folds(data, N_FOLDS, removal.seed)
    return [
        _answer(blanked, folds, [blanked])[0] for blanked in (removal.apply(data, share) for share in shares)
    ]


def after_training(data: Dataset, removal: Removal, share: float, further: Sequence[float]) -> list[Trial]:
    """Train with `share` removed. Then new rows lose each `further` share of what is left, at random."""
    blanked, fault = removal.apply(data, share), replace(removal, cause="random", seed=removal.seed + 1)
    return _answer(
        blanked, assign_folds(data, N_FOLDS, removal.seed), [fault.apply(blanked, each) for each in further]
    )


def _answer(train: Dataset, folds: Ints, versions: Sequence[Dataset]) -> list[Trial]:
    """Grow each fold's trees once, and let them answer that fold's rows in every version of the table."""
    answers = np.zeros((len(versions), len(STRATEGIES), len(train)), dtype=np.intp)
    for fold in range(N_FOLDS):
        held = folds == fold
        X = np.vstack([version.X[held] for version in versions])
        for place, strategy in enumerate(STRATEGIES):
            fitted = fit_strategy(strategy, train.take(~held), DEPTH)
            answers[:, place, held] = fitted.predict(X).reshape(len(versions), -1)
    scored = folds != NO_FOLD
    return [
        Trial(version.take(scored), own[:, scored]) for version, own in zip(versions, answers, strict=True)
    ]
