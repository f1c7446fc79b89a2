"""A column of cells as text: which are missing, how names are compared, and how messages quote them."""

import re
from collections.abc import Collection
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
import pandas as pd

from dtcore.arrays import Bools

if TYPE_CHECKING:
    Texts: TypeAlias = pd.Series[str]
else:
    Texts = pd.Series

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


def shorten(cell: object, longest: int = 40) -> str:
    text = str(cell)
    return text if len(text) <= longest else text[: longest - 1] + "…"


def plain_words(name: str) -> str:
    """PassengerId, passenger_id and Passenger ID are all "passenger id"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\s_.:()-]+", " ", name).lower().strip()


def spelled_as_in(names: Collection[str], name: str) -> str:
    """The one of `names` that differs from `name` only in case or outer spaces; else `name` itself."""
    alike = [each for each in names if each.strip().casefold() == name.strip().casefold()]
    return alike[0] if len(alike) == 1 else name


def plain_forms(cells: Texts) -> Texts:
    """Full-width digits, no-break spaces and typographic minus signs as their ASCII twins."""
    if cells.str.isascii().all():
        return cells
    return cells.str.normalize("NFKC").str.replace("[−–]", "-", regex=True).str.replace("’", "'")
