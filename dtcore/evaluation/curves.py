"""What happens as the probability that is needed to answer "positive" falls from 1 to 0."""

from typing import NamedTuple

import numpy as np

from dtcore.arrays import Bools, Floats, Ints


class Curve(NamedTuple):
    """Point i answers "positive" where the score is at least `thresholds[i]`. The first answers it nowhere.

    Where the rows lack the classes to define a curve, its `area` is NaN.
    """

    x: Floats
    y: Floats
    thresholds: Floats
    area: float


def roc_curve(is_positive: Bools, scores: Floats) -> Curve:
    """The true positive rate against the false positive rate, with the area under it."""
    thresholds, hits, false_alarms = _counts_by_threshold(is_positive, scores)
    x, y = false_alarms / max(false_alarms[-1], 1), hits / max(hits[-1], 1)
    return Curve(x, y, thresholds, float(np.trapezoid(y, x)) if hits[-1] and false_alarms[-1] else np.nan)


def pr_curve(is_positive: Bools, scores: Floats) -> Curve:
    """Precision against recall. Its area is the average precision, Σ (recallᵢ − recallᵢ₋₁) · precisionᵢ."""
    thresholds, hits, false_alarms = _counts_by_threshold(is_positive, scores)
    recall, precision = hits / max(hits[-1], 1), np.append(1.0, hits[1:] / (hits + false_alarms)[1:])
    return Curve(
        recall, precision, thresholds, float(np.diff(recall) @ precision[1:]) if hits[-1] else np.nan
    )


def _counts_by_threshold(is_positive: Bools, scores: Floats) -> tuple[Floats, Ints, Ints]:
    """The thresholds from ∞ down, and the positive and the negative rows that reach each."""
    negated, rank = np.unique(-scores, return_inverse=True)
    hits = np.bincount(rank[is_positive] + 1, minlength=len(negated) + 1).cumsum()
    false_alarms = np.bincount(rank[~is_positive] + 1, minlength=len(negated) + 1).cumsum()
    return np.append(np.inf, -negated), hits, false_alarms
