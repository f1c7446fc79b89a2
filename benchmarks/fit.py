"""Fitting, predicting and studying a pruning path, against scikit-learn and XGBoost on the same data.

python -m benchmarks.fit [peers]    `peers` stops after the table of full trees
"""

import sys
import tracemalloc
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import xgboost
from sklearn.datasets import make_classification, make_regression
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from benchmarks.timing import least_cpu_seconds, median_seconds, milliseconds, print_table
from dtcore import TreeClassifier, TreeRegressor, pruning_study


class Case(NamedTuple):
    rows: int
    columns: int
    criterion: str = "gini"
    classes: int = 2
    twist: str = ""

    def __str__(self) -> str:
        parts = (
            f"{self.rows:,}×{self.columns}",
            self.criterion,
            self.classes and f"{self.classes} classes",
            self.twist,
        )
        return ", ".join(part for part in parts if part)

    def data(self) -> tuple[Any, Any]:
        shape = {"n_informative": max(2, self.columns // 2), "random_state": 0}
        if self.classes:
            X, y = make_classification(
                self.rows, self.columns, n_redundant=0, n_classes=self.classes, **shape
            )
        else:
            X, y = make_regression(self.rows, self.columns, noise=10, **shape)
        if self.twist == "whole numbers":
            X = (X * 3).round()
        if self.twist == "10% blanks":
            X[np.random.default_rng(0).random(X.shape) < 0.1] = np.nan
        return X, y

    def models(self) -> tuple[Any, Any]:
        if self.classes:
            return TreeClassifier(self.criterion), DecisionTreeClassifier(criterion=self.criterion)
        return TreeRegressor(self.criterion), DecisionTreeRegressor(criterion=self.criterion)


CASES = [
    Case(300, 2),
    Case(10_000, 20, "entropy"),
    Case(10_000, 20, classes=5),
    Case(10_000, 20, "squared_error", 0),
    Case(10_000, 20, "absolute_error", 0),
    Case(10_000, 20, classes=30),
    Case(10_000, 20, twist="whole numbers"),
    Case(10_000, 20, twist="10% blanks"),
]


# One tree that splits until its leaves are pure. On labels 0 and 1, squared error ranks splits as Gini does.
ONE_FULL_TREE = {
    "tree_method": "exact",
    "nthread": 1,
    "max_depth": 1000,
    "learning_rate": 1,
    "reg_lambda": 0,
    "min_child_weight": 0,
}
# Rows, columns, and how many tables. A tree's depth varies much from one small table to the next.
SIZES = [(1_000, 10, 9), (10_000, 20, 3), (100_000, 20, 1)]


def labelled(rows: int, columns: int, noise: float, seed: int) -> tuple[Any, Any]:
    """Two classes, with the share `noise` of the labels turned round."""
    X, y = make_classification(
        rows, columns, n_informative=columns // 2, n_redundant=0, flip_y=0, random_state=seed
    )
    return X, y ^ (np.random.default_rng(seed).random(rows) < noise)


def fit_xgboost(X: Any, y: Any) -> xgboost.Booster:
    return xgboost.train(ONE_FULL_TREE, xgboost.DMatrix(X, y, nthread=1), num_boost_round=1)


def against_peers(rows: int, columns: int, n_tables: int, noise: float) -> list[str]:
    """Mean times, and the range of the ratios. The leaves show that all three do the same work."""
    times, leaves = [], []
    for seed in range(100, 100 + n_tables):
        X, y = labelled(rows, columns, noise, seed)
        trees = TreeClassifier(), DecisionTreeClassifier(random_state=0)
        fits = [*(partial(tree.fit, X, y) for tree in trees), partial(fit_xgboost, X, y)]
        times.append(least_cpu_seconds(*fits, budget=0.5))
        leaves.append(
            [*(tree.get_n_leaves() for tree in trees), fit_xgboost(X, y).get_dump()[0].count("leaf")]
        )
    ours, *theirs = np.array(times).T
    cells = [f"{rows:,}×{columns}, {noise:.0%} label noise", milliseconds(ours.mean())]
    for peer in theirs:
        spread = f" ({min(peer / ours):.1f} to {max(peer / ours):.1f})" if n_tables > 1 else ""
        cells += [milliseconds(peer.mean()), f"{peer.sum() / ours.sum():.2f}×{spread}"]
    return [*cells, " / ".join(f"{count:,.0f}" for count in np.mean(leaves, axis=0))]


def compared(name: str, ours: float, theirs: float) -> list[str]:
    return [name, milliseconds(ours), milliseconds(theirs), f"{theirs / ours:.1f}×"]


def comparisons() -> Iterator[list[str]]:
    for case in CASES:
        X, y = case.data()
        yield compared(f"fit {case}", *median_seconds(*(partial(model.fit, X, y) for model in case.models())))
    case = Case(10_000, 20)
    X, y = case.data()
    predictions = (partial(model.fit(X, y).predict, X) for model in case.models())
    yield compared(f"predict {case}", *median_seconds(*predictions))
    X, y = Case(1_000, 20).data()
    times = median_seconds(lambda: pruning_study(TreeClassifier(), X, y, cv=5), lambda: refit_per_alpha(X, y))
    yield compared("`pruning_study`, 5 folds, 1,000×20, against a refit per alpha", *times)


def refit_per_alpha(X: Any, y: Any) -> None:
    for alpha in DecisionTreeClassifier().cost_complexity_pruning_path(X, y).ccp_alphas:
        model = DecisionTreeClassifier(ccp_alpha=max(alpha, 0))
        model.fit(X, y).score(X, y)
        cross_val_score(model, X, y, cv=5)


def peak_megabytes(case: Case) -> float:
    X, y = case.data()
    tracemalloc.start()
    case.models()[0].fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def print_peers() -> None:
    print_table(
        ["a full tree, in CPU time", "dtcore", "scikit-learn", "ratio", "XGBoost exact", "ratio", "leaves"],
        (against_peers(*size, noise) for size in SIZES for noise in (0, 0.08)),
    )


def main() -> None:
    print_peers()
    print_table(["work", "dtcore", "scikit-learn", "ratio"], comparisons())
    print(f"A fit of 100,000×20 allocates {peak_megabytes(Case(100_000, 20)):.0f} MB at its peak.\n")


if __name__ == "__main__":
    print_peers() if sys.argv[1:] == ["peers"] else main()
