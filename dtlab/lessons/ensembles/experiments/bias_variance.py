"""Bias and variance by depth, on a function that is known.

Over fresh training sets, at each point x:   mean (fit − truth)² = (mean fit − truth)² + variance of the fits
"""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.generators import generate, sine
from dtcore.learners.cart import TreeRegressor
from dtcore.learners.forest import ForestRegressor
from dtcore.tree.routing import descend
from dtcore.tree.tree import Tree

DEPTHS = range(1, 9)
N_ROWS = 60
N_SETS = 30
N_TREES = 20
POINTS = np.linspace(-1, 1, 161)[:, None]


@dataclass(frozen=True, eq=False)
class Fits:
    """`answers` is depths × training sets × POINTS. Each property has one entry for each depth."""

    answers: Floats

    @property
    def mean(self) -> Floats:
        return np.asarray(self.answers.mean(axis=1))

    @property
    def squared_bias(self) -> Floats:
        return np.asarray(((self.mean - sine(POINTS)) ** 2).mean(axis=1))

    @property
    def variance(self) -> Floats:
        return np.asarray(self.answers.var(axis=1).mean(axis=1))

    @property
    def error(self) -> Floats:
        """Against the true function, so without the noise that no model can predict."""
        return np.asarray(((self.answers - sine(POINTS)) ** 2).mean(axis=(1, 2)))


def fit_by_depth(noise: float, seed: int = 0) -> tuple[Fits, Fits]:
    """One tree's fits to a noisy sine, and a forest's, on the same training sets."""
    alone, together = [], []
    for own_seed in range(seed * N_SETS, (seed + 1) * N_SETS):
        data = generate("sine", N_ROWS, noise, own_seed)
        alone.append(_by_depth(TreeRegressor(max_depth=DEPTHS[-1]).fit_dataset(data).tree_))
        # A seed of its own, or the bootstrap would repeat the draws that made the rows.
        forest = ForestRegressor(n_estimators=N_TREES, max_depth=DEPTHS[-1], random_state=2**20 + own_seed)
        together.append(np.mean([_by_depth(tree) for tree in forest.fit_dataset(data).trees_], axis=0))
    return Fits(np.stack(alone, axis=1)), Fits(np.stack(together, axis=1))


def _by_depth(tree: Tree) -> Floats:
    """Depths × POINTS. A tree with a depth limit is the top of the deep one, so one trip gives them all."""
    answers = np.full((len(DEPTHS), len(POINTS)), tree.answer[0])
    for place, here in enumerate(islice(descend(tree, POINTS), DEPTHS[0], None)):
        answers[place:, here.row] = tree.answer[here.node]
    return answers
