"""What each first cut gains by itself, and what it gains once its children may ask one question more."""

from dataclasses import dataclass

import numpy as np

from dtcore.arrays import Floats, first_best
from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import Candidates, explain
from dtcore.growth.criteria import default_criterion
from dtcore.growth.levelwise.cart import Cart
from dtcore.growth.limits import Limits
from dtcore.tree.splits import LEFT, Split
from dtcore.tree.tree import ROOT


@dataclass(frozen=True, eq=False)
class Lookahead:
    """One entry for each first cut on a feature.

    two_step = one_step + Σ over the children of (child's share of the weight × its best gain)
    """

    first: list[Split]
    second: list[tuple[Split | None, Split | None]]  # each child's best question; None if nothing gains
    one_step: Floats
    two_step: Floats

    @property
    def greedy(self) -> int:
        return int(first_best(self.one_step))

    @property
    def farsighted(self) -> int:
        return int(first_best(self.two_step))


def look_ahead(data: Dataset, feature: int) -> Lookahead | None:
    """None if the feature offers no cut."""
    found = explain(data, default_criterion(data.schema)).features[feature]
    return _two_steps(data, found) if found else None


def _two_steps(data: Dataset, found: Candidates) -> Lookahead:
    rows = np.arange(len(data))
    goes_left = np.array([split.branches(data.X, rows) == LEFT for split in found.splits])
    weights = np.stack([goes_left, ~goes_left], axis=1).reshape(-1, len(data)) * data.weight
    stumps = Cart(default_criterion(data.schema), Limits(max_depth=1)).grow_many(data, weights)
    gains = np.array([stump.risk_decrease[ROOT] for stump in stumps])
    added = (gains * weights.sum(axis=1) / data.weight.sum()).reshape(-1, 2).sum(axis=1)
    questions = [stump.splits[ROOT] if gain else None for stump, gain in zip(stumps, gains, strict=True)]
    second = list(zip(questions[::2], questions[1::2], strict=True))
    return Lookahead(list(found.splits), second, found.gain, found.gain + added)
