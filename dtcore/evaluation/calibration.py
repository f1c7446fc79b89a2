"""Whether probabilities mean what they say: of the rows that are given 80%, are 80% positive?"""

from typing import NamedTuple

import numpy as np

from dtcore.arrays import Bools, Floats, Ints
from dtcore.tree.routing import route
from dtcore.tree.tree import Tree


class Calibration(NamedTuple):
    """For each bin of probabilities that has rows: their mean, the share that is positive, and how many."""

    claimed: Floats
    observed: Floats
    rows: Ints


def brier_score(is_positive: Bools, probabilities: Floats) -> float:
    """The mean of (probability − outcome)². 0 is perfect, and always saying 50% scores 0.25."""
    return float(np.mean((probabilities - is_positive) ** 2))


def calibration_curve(is_positive: Bools, probabilities: Floats, n_bins: int = 5) -> Calibration:
    """The bins are equally wide, and each includes its upper edge."""
    bins = np.searchsorted(np.linspace(0, 1, n_bins + 1)[1:-1], probabilities)
    rows = np.bincount(bins)
    claimed, observed = (
        np.bincount(bins, each)[rows > 0] / rows[rows > 0] for each in (probabilities, is_positive)
    )
    return Calibration(claimed, observed, rows[rows > 0])


def smoothed_output(tree: Tree, X: Floats, extra: float = 1.0) -> Floats:
    """Probabilities as if each leaf had `extra` more rows of each class: (nₖ + extra) / (n + K · extra).

    With 1 this is Laplace's rule. It hardly moves a large leaf, and pulls a small one towards even odds.
    """
    shares = (tree.value + extra) / (tree.weight + extra * len(tree.schema.classes))[:, None]
    ends = route(tree, X)
    return np.column_stack(
        [np.bincount(ends.row, ends.weight * each[ends.node], len(X)) for each in shares.T]
    )
