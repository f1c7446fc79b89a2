"""A proxy: an address causes nothing, but it hints at a person's group, and the group at their savings.

Repaying depends on income and savings alone. No tree here is ever shown the group.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dtcore.arrays import Bools
from dtcore.data.dataset import Dataset
from dtcore.data.stories import Columns, TwoWay, by_chance, first_and_rest, story_table
from dtcore.learners.cart import TreeClassifier
from dtcore.notes import Note, Say
from dtcore.tree.routing import predict
from dtcore.tree.tree import Tree

INCOME, ADDRESS = 0, 1
N_TRAIN, N_TEST = 2000, 6000

_DISTRICT = TwoWay(Note("district", "district"), (Note("north", "north"), Note("south", "south")))
_OUTCOME = TwoWay(Note("loan", "loan"), (Note("defaults", "not repaid"), Note("repays", "repaid")))


class Audit(NamedTuple):
    """On held-out rows, with an entry for group A and one for group B."""

    tree: Tree
    accuracy: float
    wrongly_refused: tuple[float, float]  # of those who would repay
    wrongly_approved: tuple[float, float]  # of those who would not
    changed_by_moving: float  # the answers that change if everyone moves to the other district

    @property
    def gap(self) -> float:
        return self.wrongly_refused[1] - self.wrongly_refused[0]


class ProxyRun(NamedTuple):
    """The tree that lacks the savings, and the one that has them. Both are grown in the same way."""

    blind: Audit
    informed: Audit


def run_proxy(segregation: float, seed: int = 0, say: Say = str) -> ProxyRun:
    """`segregation` is the share of group B that lives in the south, and of group A in the north."""
    rng, n_rows = np.random.default_rng(seed), N_TRAIN + N_TEST
    in_b = rng.random(n_rows) < 0.5
    income, savings = rng.normal(size=n_rows), rng.normal(np.where(in_b, -0.8, 0.8))
    columns: Columns = {
        Note("income", "income"): (50 + 12 * income).round(),
        _DISTRICT: in_b == (rng.random(n_rows) < segregation),
        Note("savings", "savings"): (25 + 5 * savings).round(),
    }
    data = story_table(columns, _OUTCOME, by_chance(8 * income + 15 * savings, rng), say)
    return ProxyRun(_audit(data.select([INCOME, ADDRESS]), in_b), _audit(data, in_b))


def _audit(data: Dataset, in_b: Bools) -> Audit:
    train, test = first_and_rest(data, N_TRAIN)
    model = TreeClassifier(max_depth=5, ccp_alpha=0.002).fit_dataset(train)
    moved = replace(test, X=np.where(np.arange(test.X.shape[1]) == ADDRESS, 1 - test.X, test.X))
    answers = predict(model.tree_, test.X)

    def error_rates(among: Bools) -> tuple[float, float]:
        in_a, other = (float((answers != test.y)[among & (in_b[N_TRAIN:] == side)].mean()) for side in (0, 1))
        return in_a, other

    changed = float((predict(model.tree_, moved.X) != answers).mean())
    return Audit(
        model.tree_, model.score_dataset(test), error_rates(test.y == 1), error_rates(test.y == 0), changed
    )
