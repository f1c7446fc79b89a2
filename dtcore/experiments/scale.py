"""A tree only compares a feature's values, so any size will do. Squaring or multiplying them has limits."""

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.notes import InputError, Note

_SMALLEST, _LARGEST = 1e-100, 1e100


def check_scale(data: Dataset) -> None:
    """Refuse a feature whose products would overflow, or vanish."""
    for name, size in zip(data.schema.names, np.fmax.reduce(np.abs(data.X), axis=0), strict=True):
        if size > _LARGEST or 0 < size < _SMALLEST:
            raise InputError(
                Note(
                    "extreme_scale",
                    "This picture multiplies values, and those of “{column}” are too large or too small for "
                    "that. Choose another column, or change its unit.",
                    column=name,
                )
            )
