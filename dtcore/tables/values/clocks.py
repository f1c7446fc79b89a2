"""Times of day and durations, as hours: 13:30, 1:30 PM, 29:53:47, 2 days 03:00:00."""

import numpy as np

from dtcore.arrays import Bools, Floats
from dtcore.tables.text import Texts, plain_forms

_CLOCK = (
    r"^(-)?(?:([0-9]{1,5}) days?,? )?([0-9]{1,5}):([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]+)?))?"
    r" ?(?:([ap])\.?m\.?|uhr)?$"
)


def looks_like_clock(cells: Texts) -> Bools:
    has_colon = cells.str.contains("[:：]")
    return np.asarray(plain_forms(cells).str.lower().str.fullmatch(_CLOCK) if has_colon.any() else has_colon)


def read_hours(cells: Texts) -> Floats:
    """NaN where a cell is no time."""
    hours = np.full(len(cells), np.nan)
    is_clock = looks_like_clock(cells)
    if not is_clock.any():
        return hours
    parts = plain_forms(cells[is_clock]).str.lower().str.extract(_CLOCK)
    days, hour, minute, second = parts[[1, 2, 3, 4]].astype("float64").fillna(0).to_numpy().T
    hour = np.where(parts[5].notna(), hour % 12 + 12 * (parts[5] == "p"), hour)
    values = np.where(parts[0].notna(), -1, 1) * (((days * 24 + hour) * 60 + minute) * 60 + second) / 3600
    # Beside 1:02:03, 59:30 is no time of day, and may count minutes.
    is_short = np.asarray(parts[4].isna() & parts[5].isna())
    in_doubt = parts[4].notna().any() and (hour[is_short] >= 24).any()
    hours[is_clock] = np.where(is_short & in_doubt, np.nan, values)
    return hours
