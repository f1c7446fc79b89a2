"""The pruned and tested tree against the usual scikit-learn recipe, and how each export scales."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.tree import DecisionTreeClassifier

from benchmarks.timing import median_seconds, milliseconds, print_table
from dtcore.data.dataset import Dataset
from dtcore.evaluation.recipe import Recipe
from dtcore.evaluation.workflow import fit_and_evaluate
from dtcore.export.saved import load_model
from dtlab.exports import export

_FORMATS = ("text", "rules", "sql", "python", "json")
_GRID = 10


def noisy_table(n_rows: int, n_columns: int) -> Dataset:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n_rows, n_columns)).round(3)
    return Dataset.from_frame(X, X[:, 0] + X[:, 1] * X[:, 2] + rng.normal(size=n_rows) > 0)


def grid_search(data: Dataset) -> float:
    """It tries only a few alphas, where `fit_and_evaluate` scores every one."""
    X, new_X, y, new_y = train_test_split(data.X, data.y, stratify=data.y, random_state=0)
    grid = {"ccp_alpha": np.geomspace(1e-4, 0.1, _GRID)}
    return float(GridSearchCV(DecisionTreeClassifier(), grid, cv=5).fit(X, y).score(new_X, new_y))


def held_out_score(data: Dataset) -> float | None:
    return fit_and_evaluate(data).held_out_score


def workflow_rows() -> Iterator[list[str]]:
    for shape in ((1_000, 12), (3_000, 20)):
        data = noisy_table(*shape)
        ours, theirs = median_seconds(partial(held_out_score, data), partial(grid_search, data), budget=1)
        yield ["{:,}×{}".format(*shape), milliseconds(ours), milliseconds(theirs), f"{theirs / ours:.0f}×"]


def export_rows() -> Iterator[list[str]]:
    for n_rows in (1_000, 10_000, 20_000):
        result = fit_and_evaluate(noisy_table(n_rows, 10), Recipe(ccp_alpha=0))
        jobs = [partial(export, name, result) for name in _FORMATS]
        extras = (
            partial(export, "rules", result, simplified=True),
            partial(load_model, export("json", result)),
        )
        yield [
            f"{n_rows:,}",
            f"{result.tree.n_leaves:,}",
            *map(milliseconds, median_seconds(*jobs, *extras, budget=1)),
        ]


def main() -> None:
    print_table(["table", "fit_and_evaluate", f"GridSearchCV, {_GRID} alphas", "ratio"], workflow_rows())
    print_table(["rows", "leaves, unpruned", *_FORMATS, "simplified rules", "loading JSON"], export_rows())


if __name__ == "__main__":
    main()
