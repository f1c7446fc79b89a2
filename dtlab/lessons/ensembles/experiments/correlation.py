"""How alike are a forest's trees, and what does that leave of its variance?

Fix a point x, and draw fresh training sets. One tree's answer at x has variance σ², and two trees grown on
the same set have correlation ρ. The average of N trees then has the variance

    ρσ² + (1 − ρ)σ² / N

Correlating one forest's trees across different points gives another, much larger, number.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtcore.arrays import Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.learners.forest import ForestRegressor

N_FEATURES = 5
N_ROWS = 60
N_POINTS = 60
N_SETS = 40
N_TREES = 24
NOISE = 1.0


def friedman(X: Floats) -> Floats:
    """Friedman's test function on [0, 1]⁵: 10 sin(πx₁x₂) + 20(x₃ − ½)² + 10x₄ + 5x₅."""
    x1, x2, x3, x4, x5 = X.T
    return np.asarray(10 * np.sin(np.pi * x1 * x2) + 20 * (x3 - 0.5) ** 2 + 10 * x4 + 5 * x5)


@dataclass(frozen=True, eq=False)
class Correlation:
    """`answers` is training sets × trees × points. Variances are taken at each point, then averaged."""

    answers: Floats
    truth: Floats

    @cached_property
    def own_variance(self) -> float:
        """(1 − ρ)σ²: how the trees of one training set differ from each other."""
        return float(self.answers.var(axis=1, ddof=1).mean())

    @cached_property
    def shared_variance(self) -> float:
        """ρσ²: the mean covariance of two different trees of one training set."""
        centred = self.answers - self.answers.mean(axis=(0, 1))
        n_sets, n_trees, _n_points = centred.shape
        products_of_pairs = centred.sum(axis=1) ** 2 - (centred**2).sum(axis=1)
        covariance = products_of_pairs.mean() / (n_trees * (n_trees - 1))
        # Centring on the sample's own mean took away that mean's variance.
        return float(covariance + self.measured_variance(n_trees) / n_sets)

    @property
    def tree_variance(self) -> float:
        """σ²."""
        return self.shared_variance + self.own_variance

    @property
    def rho(self) -> float:
        return self.shared_variance / self.tree_variance

    @property
    def squared_bias(self) -> float:
        """How far the average tree is from the truth. No number of trees changes it."""
        return float(((self.answers.mean(axis=(0, 1)) - self.truth) ** 2).mean())

    def formula_variance(self, n_trees: Floats | Ints) -> Floats:
        return np.asarray(self.rho * self.tree_variance + (1 - self.rho) * self.tree_variance / n_trees)

    def measured_variance(self, n_trees: int) -> float:
        """The variance of a forest from set to set, averaged over as many forests as the trees make."""
        n_sets, n_grown, n_points = self.answers.shape
        forests = self.answers[:, : n_grown - n_grown % n_trees].reshape(n_sets, -1, n_trees, n_points)
        return float(forests.mean(axis=2).var(axis=0, ddof=1).mean())


def fixed_points() -> Floats:
    return np.random.default_rng(0).random((N_POINTS, N_FEATURES))


def training_set(rng: np.random.Generator) -> Dataset:
    X = rng.random((N_ROWS, N_FEATURES))
    return Dataset.from_frame(X, friedman(X) + rng.normal(0, NOISE, N_ROWS), "regression")


def measure_correlations(seed: int = 1, progress: Callable[[float], None] | None = None) -> list[Correlation]:
    """One measurement for each `max_features` from 1 to N_FEATURES, all on the same training sets."""
    rng, points = np.random.default_rng(seed), fixed_points()
    answers = np.empty((N_FEATURES, N_SETS, N_TREES, N_POINTS))
    for place in range(N_SETS):
        data = training_set(rng)
        for max_features, own in enumerate(answers, 1):
            settings = {"max_features": max_features, "random_state": int(rng.integers(2**31))}
            forest = ForestRegressor(n_estimators=N_TREES).set_params(**settings).fit_dataset(data)
            own[place] = np.hstack(list(forest.tree_outputs(points))).T
        if progress:
            progress((place + 1) / N_SETS)
    return [Correlation(own, friedman(points)) for own in answers]
