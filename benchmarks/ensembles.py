"""Forests and boosting with their default 100 trees, against scikit-learn on one core."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from sklearn import ensemble

from benchmarks.fit import Case, compared
from benchmarks.timing import median_seconds, print_table
from dtcore import BoostedClassifier, BoostedRegressor, ForestClassifier, ForestRegressor

CASES = [
    Case(500, 2),
    Case(500, 2, "squared_error", 0),
    Case(1_000, 10),
    Case(1_000, 10, "squared_error", 0),
    Case(1_000, 10, classes=5),
    Case(5_000, 20),
]


def rivals(case: Case) -> dict[str, tuple[Any, Any]]:
    if case.classes:
        return {
            "forest": (ForestClassifier(), ensemble.RandomForestClassifier()),
            "boosting": (BoostedClassifier(), ensemble.GradientBoostingClassifier()),
        }
    return {
        "forest": (ForestRegressor(), ensemble.RandomForestRegressor()),
        "boosting": (BoostedRegressor(), ensemble.GradientBoostingRegressor()),
    }


def comparisons() -> Iterator[list[str]]:
    for case in CASES:
        X, y = case.data()
        table = f"{case.rows:,}×{case.columns}, {f'{case.classes} classes' if case.classes else 'numbers'}"
        for name, models in rivals(case).items():
            fits = (partial(model.fit, X, y) for model in models)
            yield compared(f"fit {name}, {table}", *median_seconds(*fits, budget=1))
            if case == Case(1_000, 10):
                predictions = (partial(model.predict, X) for model in models)
                yield compared(f"predict {name}, {table}", *median_seconds(*predictions, budget=0.5))


def main() -> None:
    print_table(["work", "dtcore", "scikit-learn", "ratio"], comparisons())


if __name__ == "__main__":
    main()
