"""The optimal tree: its time, and the errors that it saves, beside the greedy tree of the same depth."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.datasets import load_iris, load_wine

from benchmarks.timing import median_seconds, milliseconds, print_table
from dtcore import OptimalTreeClassifier, TreeClassifier
from dtcore.data.dataset import Dataset
from dtcore.data.generators import generate


def random_classes(n_rows: int, n_features: int, n_classes: int) -> Dataset:
    """The hard case for the bounds at depth 3: every first cut is about as good as any other."""
    rng = np.random.default_rng(0)
    return Dataset.from_frame(rng.random((n_rows, n_features)), rng.integers(0, n_classes, n_rows))


def cases() -> Iterator[tuple[str, Dataset, int]]:
    yield "2 random classes", random_classes(500, 10, 2), 2
    yield "2 random classes", random_classes(5000, 10, 2), 2
    yield "iris", Dataset.from_frame(*load_iris(return_X_y=True)), 3
    yield "spiral", generate("spiral", 500), 3
    yield "4 random classes", random_classes(500, 2, 4), 3
    yield "wine", Dataset.from_frame(*load_wine(return_X_y=True)), 3


def measured(name: str, data: Dataset, depth: int) -> list[object]:
    models = OptimalTreeClassifier(depth), TreeClassifier(max_depth=depth)
    times = median_seconds(*(partial(model.fit_dataset, data) for model in models), budget=1)
    errors = [round((1 - model.score_dataset(data)) * len(data)) for model in models]
    return [f"{name}, {len(data):,}×{data.X.shape[1]}", depth, *map(milliseconds, times), *errors]


def main() -> None:
    header = ["data", "depth", "optimal", "greedy", "optimal's errors", "greedy's errors"]
    print_table(header, (measured(*case) for case in cases()))


if __name__ == "__main__":
    main()
