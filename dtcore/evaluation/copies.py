"""The split for a table whose equal rows are known to be copies, however few or many they are.

Exported scripts import it from here.
"""

from dataclasses import replace

from dtcore.data.copies import equal_rows
from dtcore.data.dataset import Dataset
from dtcore.data.holdout import Holdout, hold_out


def hold_out_with_copies(data: Dataset, share: float = 0.25, seed: int = 0) -> Holdout:
    """`hold_out`, with equal rows kept together even where chance could explain them."""
    return hold_out(replace(data, groups=equal_rows(data)), share, seed)
