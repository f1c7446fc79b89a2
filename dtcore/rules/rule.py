"""Rules, and how well the rows bear them out."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import nan
from typing import NamedTuple

import numpy as np

from dtcore.arrays import Bools, Floats
from dtcore.data.dataset import Dataset
from dtcore.data.schema import Schema
from dtcore.notes import Note
from dtcore.tree.conditions import Condition
from dtcore.tree.scores import row_losses, score_answers


class Support(NamedTuple):
    """The rows that a rule covers, their share of all rows, and their mean loss (NaN if there are none)."""

    rows: float
    coverage: float
    loss: float

    @classmethod
    def of(cls, weight: float, loss: float, total_weight: float) -> "Support":
        return cls(float(weight), float(weight / total_weight), float(loss / weight) if weight else nan)

    @property
    def confidence(self) -> float:
        """For classes: the share of the covered rows that the rule gets right."""
        return 1 - self.loss

    @property
    def rmse(self) -> float:
        """For numbers: the root mean squared error on the covered rows."""
        return float(self.loss**0.5)


@dataclass(frozen=True)
class Rule:
    """IF all `conditions` hold THEN `answer`, which is encoded as `Dataset.y` is. It came from `leaf`."""

    conditions: tuple[Condition, ...]
    answer: float
    leaf: int
    train: Support
    held_out: Support | None = None

    def covers(self, X: Floats) -> Bools:
        return all_hold(self.conditions, X)


@dataclass(frozen=True, eq=False)
class RuleSet:
    """The first rule that covers a row answers it, or else `default`. A tree's own rules never overlap."""

    schema: Schema
    rules: tuple[Rule, ...]
    default: Rule | None = None
    notes: tuple[Note, ...] = ()

    def predict(self, X: Floats) -> Floats:
        """Each encoded row's encoded answer; NaN where no rule covers it and there is no default."""
        answers = np.full(len(X), self.default.answer if self.default else nan)
        for rule in reversed(self.rules):
            answers[rule.covers(X)] = rule.answer
        return answers

    def score(self, data: Dataset) -> float:
        """Accuracy for classes, R² for numbers."""
        return score_answers(data, self.predict(data.X))


def all_hold(conditions: Iterable[Condition], X: Floats) -> Bools:
    holds = np.ones(len(X), dtype=bool)
    for condition in conditions:
        holds &= condition.holds(X)
    return holds


def weighted_losses(data: Dataset, answer: float) -> Floats:
    """What it would cost on each row to give this answer."""
    return row_losses(data.y, np.asarray(answer), data) * data.weight


def support_on(data: Dataset, covered: Bools, answer: float) -> Support:
    loss = weighted_losses(data, answer)[covered].sum()
    return Support.of(data.weight[covered].sum(), loss, data.weight.sum())
