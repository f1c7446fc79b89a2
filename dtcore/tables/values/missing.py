"""Words that stand for a missing value."""

import numpy as np

from dtcore.arrays import Bools
from dtcore.tables.text import Texts

# These name no category in any column.
ALWAYS_MISSING = frozenset(
    {"", "?", "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "<na>", "\\n"}
)
# Among text these may be categories: NA is a region, None an answer, - a sign.
MISSING_AMONG_NUMBERS = ALWAYS_MISSING | frozenset(
    {
        "na",
        "n/a",
        "n.a.",
        "nan",
        "nat",
        "null",
        "none",
        "nil",
        "missing",
        "-",
        "--",
        "–",
        "—",
        ".",
        "？",
        "缺失",
    }
)


def marks_missing(cells: Texts) -> Bools:
    return np.asarray(cells.str.lower().isin(MISSING_AMONG_NUMBERS))
