"""The five strategies side by side. Every row is answered by a tree that was not trained on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import comb

import numpy as np

from dtcore.arrays import Bools, Floats, Ints
from dtcore.data.copies import mark_copies, originals_of
from dtcore.data.dataset import Dataset
from dtcore.data.holdout import NO_FOLD, assign_folds
from dtcore.experiments.missing.removal import Removal
from dtcore.experiments.missing.strategies import STRATEGIES, fit_strategy

N_FOLDS = 3
DEPTH = 4
# The best of five is picked after the scores are seen, so the usual 5% is shared among all ten pairs.
_LEVEL = 0.05 / comb(len(STRATEGIES), 2)


@dataclass(frozen=True, eq=False)
class Trial:
    """`answers` is strategies × rows, for the rows of `data`, each of which was answered in its fold."""

    data: Dataset
    answers: Ints
    folds: Ints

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

    def clearly_beats(self, first: int, second: int) -> bool:
        """By a sign test on the rows that just one of the two gets right, where copies of a row count once.

        That test takes the trees as given, but a tree can be lucky too. So the lead must show in every fold.
        """
        distinct = originals_of(self.data)[0]
        lead, folds = (self.right[first].astype(int) - self.right[second])[distinct], self.folds[distinct]
        wins, losses = int((lead > 0).sum()), int((lead < 0).sum())
        p = 2 * sum(comb(wins + losses, count) for count in range(losses + 1)) / 2 ** (wins + losses)
        return p < _LEVEL and all(lead[folds == fold].sum() > 0 for fold in np.unique(folds))

    def changed_since(self, earlier: "Trial") -> Floats:
        """Each strategy's share of answers that are no longer the same."""
        return np.asarray((self.answers != earlier.answers).mean(axis=1))


def compare(
    data: Dataset,
    removal: Removal,
    shares: Sequence[float],
    progress: Callable[[float], object] = lambda share: None,
) -> list[Trial]:
    """For each share of values removed, from training rows and new rows alike."""
    data = mark_copies(data)
    folds, trials = assign_folds(data, N_FOLDS, removal.seed), []
    for share in shares:
        blanked = removal.apply(data, share)
        trials += _answer(blanked, folds, [blanked])
        progress(len(trials) / len(shares))
    return trials


def after_training(data: Dataset, removal: Removal, share: float, further: Sequence[float]) -> list[Trial]:
    """Train with `share` removed. Then new rows lose each `further` share of what is left, at random."""
    data = mark_copies(data)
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
        Trial(version.take(scored), own[:, scored], folds[scored])
        for version, own in zip(versions, answers, strict=True)
    ]
