"""Fitting, predicting and studying a pruning path, against scikit-learn on the same data."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from sklearn.datasets import make_classification, make_regression
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from benchmarks.timing import median_seconds, milliseconds, print_table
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
    Case(1_000, 10),
    Case(10_000, 20),
    Case(100_000, 20),
    Case(10_000, 20, "entropy"),
    Case(10_000, 20, classes=5),
    Case(10_000, 20, "squared_error", 0),
    Case(10_000, 20, "absolute_error", 0),
    Case(10_000, 20, classes=30),
    Case(10_000, 20, twist="whole numbers"),
    Case(10_000, 20, twist="10% blanks"),
]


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


def main() -> None:
    print_table(["work", "dtcore", "scikit-learn", "ratio"], comparisons())
    print(f"A fit of 100,000×20 allocates {peak_megabytes(Case(100_000, 20)):.0f} MB at its peak.\n")


if __name__ == "__main__":
    main()
