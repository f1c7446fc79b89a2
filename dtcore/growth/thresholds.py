"""Where a split lies: between two values, between the rows on its two sides, or between bins."""

from math import inf

import numpy as np

from dtcore.arrays import TOLERANCE, Bools, Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.tree.splits import LEFT, RIGHT, CategorySplit, ThresholdSplit, heavier_side
from dtcore.tree.threshold import Threshold

_DAY = 86_400
_POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])


def midpoints(lower: Floats, upper: Floats, is_date: Bools | bool = False) -> Floats:
    """Halfway between, as a person would write it, and always in [lower, upper). Before a blank (∞): ∞."""
    before_blank = upper == np.inf
    upper = np.where(before_blank, lower, upper)
    middle, size = lower / 2 + upper / 2, np.maximum(-lower, upper)
    # (0.1 + 0.7) / 2 is 0.39999999999999997: drop what lies past the 15 digits that a float can hold.
    tidy = _rounded(middle, 14 - np.floor(np.log10(np.where(size > 0, size, 1))).astype(np.intp))
    preferred = [np.where(np.abs(tidy - middle) <= 2 * np.spacing(size), tidy, middle)]
    if np.any(is_date):
        # Better still: back to a whole second, and back to midnight.
        preferred += [np.where(is_date, middle // unit * unit, preferred[0]) for unit in (1, _DAY)]
    threshold = lower
    for candidate in (middle, *preferred):
        threshold = np.where((lower <= candidate) & (candidate < upper), candidate, threshold)
    return np.where(before_blank, np.inf, threshold)


def thresholds_between(lower: Floats, upper: Floats, is_date: Bools | bool = False) -> list[Threshold]:
    """The `midpoints`, each with its gap."""
    return list(map(Threshold, midpoints(lower, upper, is_date).tolist(), lower.tolist(), upper.tolist()))


def split_sending_left(data: Dataset, feature: int, left: Bools) -> ThresholdSplit | CategorySplit:
    """The split that sends these rows left. What it has not seen joins the heavier child.

    ValueError if the feature cannot divide the rows so.
    """
    if left.all() or not left.any():
        raise ValueError("A split leaves rows on both sides.")
    values, kind = data.X[:, feature], data.schema.features[feature].kind
    blank = np.isnan(values)
    lefts, rights = values[left & ~blank], values[~left & ~blank]
    heavier = int(heavier_side(data.weight[left].sum(), data.weight[~left].sum()))
    saw_missing = bool(blank.any())
    missing = (LEFT if left[blank].any() else RIGHT) if saw_missing else heavier
    if kind == "category":
        groups = tuple(tuple(np.unique(side).astype(np.intp).tolist()) for side in (lefts, rights))
        # "Is it missing?" must answer no for any value, a new one too.
        return CategorySplit(feature, groups, heavier if all(groups) else 1 - missing, missing, saw_missing)
    if not len(lefts) or lefts.max() >= rights.min(initial=inf):
        raise ValueError("A threshold sends the lower values left.")
    gap = lefts.max(keepdims=True), np.array([rights.min(initial=inf)])
    return ThresholdSplit(feature, thresholds_between(*gap, kind == "date")[0], missing, saw_missing)


def bin_edges(data: Dataset, feature: int, n_bins: int) -> tuple[float, ...]:
    """Midpoints that divide the known values into at most `n_bins` ranges of nearly equal weight.

    With no more values than bins, each value gets its own.
    """
    known = ~np.isnan(data.X[:, feature]) & (data.weight > 0)
    values, place = np.unique(data.X[known, feature], return_inverse=True)
    gaps = np.arange(len(values) - 1)
    if len(values) > n_bins:
        running = np.bincount(place, data.weight[known]).cumsum()
        wanted = running[-1] * np.arange(1, n_bins) / n_bins * (1 - TOLERANCE)
        # The gap nearest to a wanted weight is the first whose reach, halfway to the next gap, covers it.
        gaps = np.unique(np.searchsorted((running[:-2] + running[1:-1]) / 2, wanted))
    is_date = data.schema.features[feature].kind == "date"
    return tuple(thresholds_between(values[gaps], values[gaps + 1], is_date))


def _rounded(values: Floats, decimals: Ints) -> Floats:
    """Floats hold the powers of ten only up to 10²². Beyond, Python's slower `round` stays exact."""
    is_plain = (decimals >= 0) & (decimals <= 22)
    scale = _POWERS_OF_TEN[decimals * is_plain]
    rounded: Floats = np.rint(values * scale) / scale
    for index in np.flatnonzero(~is_plain):
        rounded[index] = round(float(values[index]), int(decimals[index]))
    return rounded + 0.0  # never −0.0
