"""Numbers as students type them: 0.48, 0,48, 12/25, 1 1/2, 48%."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from dtcore.notes import InputError, Note

_LONGEST = 60
_DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]{1,2})?"
_FORM = re.compile(
    rf"(?P<sign>[-+]?) ?(?:(?P<whole>[0-9]+) (?=.*/))?(?P<top>{_DECIMAL})"
    rf"(?: ?/ ?(?P<bottom>{_DECIMAL}))? ?(?P<percent>%?)"
)
_SPELLINGS = str.maketrans(",。−–⁄÷", "..--//")
_UNREADABLE = Note("unreadable_answer", "Type one number, such as 0.48, 0,48 or 12/25.")


class Reading(NamedTuple):
    """`unit` is the worth of the last digit typed, and `digits` counts the significant ones.

    A fraction has no last digit, so its unit is 0. One of whole numbers claims to be `exact`.
    """

    value: float
    unit: float = 0.0
    digits: int = 0
    exact: bool = False


def read_number(text: str) -> Reading:
    found = _FORM.fullmatch(_tidy(text)) if len(text) <= _LONGEST else None
    if found is None:
        raise InputError(_UNREADABLE)
    scale = (-1 if found["sign"] == "-" else 1) * (0.01 if found["percent"] else 1)
    top = Decimal(found["top"])
    if found["bottom"] is None:
        _sign, digits, exponent = top.as_tuple()
        return Reading(scale * float(top), abs(scale) * 10.0 ** int(exponent), len(digits))
    if float(found["bottom"]) == 0:
        raise InputError(Note("zero_denominator", "A fraction cannot have 0 below the line."))
    value = int(found["whole"] or 0) + float(top) / float(found["bottom"])
    return Reading(scale * value, exact=(found["top"] + found["bottom"]).isdigit())


def _tidy(text: str) -> str:
    # The space keeps 1½ from becoming 11/2.
    spaced = re.sub("(?=[¼-¾⅐-⅞])", " ", text)
    plain = unicodedata.normalize("NFKC", spaced).translate(_SPELLINGS).lower()
    return " ".join(plain.split()).lstrip("=≈~ ")
