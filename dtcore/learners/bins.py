"""Turn a number into a few ranges, for learners that only know categories."""

import numpy as np

from dtcore.arrays import TOLERANCE
from dtcore.data.dataset import Dataset
from dtcore.growth.thresholds import midpoints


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
    return tuple(midpoints(values[gaps], values[gaps + 1], is_date).tolist())
