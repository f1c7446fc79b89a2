"""A column of cells as text, and how messages quote a cell."""

from typing import TYPE_CHECKING, TypeAlias

import pandas as pd

if TYPE_CHECKING:
    Texts: TypeAlias = pd.Series[str]
else:
    Texts = pd.Series


def shorten(cell: object, longest: int = 40) -> str:
    text = str(cell)
    return text if len(text) <= longest else text[: longest - 1] + "…"


def plain_forms(cells: Texts) -> Texts:
    """Full-width digits, no-break spaces and typographic minus signs as their ASCII twins."""
    if cells.str.isascii().all():
        return cells
    return cells.str.normalize("NFKC").str.replace("[−–]", "-", regex=True).str.replace("’", "'")
