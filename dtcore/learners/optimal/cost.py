"""How large a search would be, so that one too large is refused before it starts.

With two classes and no repeated values, MAX_WORK allows about these rows × features:

    depth 1    1,000,000 × 1,000
    depth 2    500 × 100,  10,000 × 20,  100,000 × 6
    depth 3    200 × 12,  500 × 6,  2,500 × 2

More classes, blanks and columns of many categories lower these; repeated values raise them.
"""

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.learners.optimal.problem import count_orderings
from dtcore.notes import Note

MAX_DEPTH = 3
# Below the root the search holds classes² numbers for each row.
MAX_CLASSES = 16
MAX_WORK = 4_000_000_000
# What a page can ask for and still answer at once.
QUICK_WORK = MAX_WORK // 20

# Below the root it also holds a running count for each class, ordering and row. This many take about 400 MB.
_MOST_COUNTS = 8_000_000
# At depth 3 the lower bounds rule out all but about one first cut in so many, even for random classes.
_CUTS_PER_SOLVED = 8


def refusal(data: Dataset, depth: int, allowed: int = MAX_WORK) -> Note | None:
    """Why no optimal tree of this depth can be had, or None if it can. Asking only sorts the columns."""
    data = data.take(data.weight > 0)
    if not data.schema.classes:
        return Note("optimal_numbers", "Optimal trees are found only for classes, not for a numeric target.")
    if not 1 <= depth <= MAX_DEPTH:
        return Note(
            "optimal_depth",
            "Optimal trees are found only at depth 1 to {most}, not {depth}.",
            most=MAX_DEPTH,
            depth=depth,
        )
    n_classes = len(np.unique(data.y))
    if depth > 1 and n_classes > MAX_CLASSES:
        return Note(
            "optimal_classes",
            "Past depth 1, optimal trees are found for at most {most} classes, not {classes}.",
            most=MAX_CLASSES,
            classes=n_classes,
        )
    fits = depth == 1 or n_classes * sum(_orderings_per_feature(data)) * len(data) <= _MOST_COUNTS
    return None if fits and work_needed(data, depth) <= allowed else _too_large(data, depth)


def work_needed(data: Dataset, depth: int) -> int:
    """About how many operations on one number the search takes."""
    n_classes, n_cells, n_orderings = (
        len(np.unique(data.y)),
        _cells_per_feature(data),
        _orderings_per_feature(data),
    )
    is_categorical = [feature.is_categorical for feature in data.schema.features]
    if depth == 1:
        return int(n_classes * (data.X.size + n_classes * np.dot(n_cells, is_categorical)))
    halvings = 0
    for categorical in (False, True):
        alike = [at for at, kind in enumerate(is_categorical) if kind == categorical]
        n_last_orderings = sum(1 if categorical else n_orderings[at] for at in alike)
        halvings += n_last_orderings * (1 + max((n_cells[at] - 1 for at in alike), default=0).bit_length())
    at_depth_two = 2 * sum(n_orderings) * len(data) * halvings * (2 * n_classes**2 + 12)
    n_cuts = sum(orderings * (cells - 1) for orderings, cells in zip(n_orderings, n_cells, strict=True))
    return at_depth_two * (1 if depth == 2 else max(min(n_cuts, 32), n_cuts // _CUTS_PER_SOLVED, 1))


def _cells_per_feature(data: Dataset) -> list[int]:
    return [len(np.unique(values)) for values in data.X.T]


def _orderings_per_feature(data: Dataset) -> list[int]:
    return [count_orderings(*column) for column in zip(data.X.T, data.schema.features, strict=True)]


def _too_large(data: Dataset, depth: int) -> Note:
    n_orderings = _orderings_per_feature(data)
    worst = n_orderings.index(max(n_orderings))
    if depth > 1 and n_orderings[worst] > max(2 * len(n_orderings), 30):
        return Note(
            "optimal_categories",
            "“{column}” has too many categories to try every subset in an optimal tree of depth {depth}. "
            "Leave it out, or lower the depth.",
            column=data.schema.names[worst],
            depth=depth,
        )
    return Note(
        "optimal_size",
        "{rows} rows × {features} features is too much to prove a tree of depth {depth} optimal. "
        "Use fewer rows or features, or lower the depth.",
        rows=len(data),
        features=len(n_orderings),
        depth=depth,
    )
