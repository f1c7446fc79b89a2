"""What the training rows looked like, so that new rows can be compared with them."""

from typing import NamedTuple

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.data.schema import Feature


class ColumnProfile(NamedTuple):
    """The share of blanks, the range of a number or date, and the category codes that no training row had."""

    missing_share: float
    span: tuple[float, float] | None = None
    absent: tuple[int, ...] = ()


def profile_of(data: Dataset) -> tuple[ColumnProfile, ...]:
    return tuple(map(_profile, data.X.T, data.schema.features))


def _profile(values: Floats, feature: Feature) -> ColumnProfile:
    filled = values[~np.isnan(values)]
    missing_share = (len(values) - len(filled)) / len(values)
    if feature.is_categorical:
        absent = np.setdiff1d(np.arange(len(feature.categories)), filled)
        return ColumnProfile(missing_share, absent=tuple(absent.tolist()))
    return ColumnProfile(missing_share, (float(filled.min()), float(filled.max())) if len(filled) else None)
