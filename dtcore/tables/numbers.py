"""Numbers as people write them: 1,234.5, 1.234,5, 12%, $5, (3.50), 70 kg."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from dtcore.arrays import Bools, Floats
from dtcore.tables.options import DecimalMark
from dtcore.tables.text import Texts, plain_forms

_EXPONENT = r"(?:[eE][+-]?[0-9]+)?"
_PLAIN = rf"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+){_EXPONENT}"
_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪฿]|USD|EUR|GBP|CHF|CNY|RMB|JPY)"
# Letters that touch the digits must be a known unit, because 3A, 2nd and 5G are names.
_KNOWN_UNIT = rf"%|{_CURRENCY}|°[CF]?|[kmc]m|[km]g|ml|lbs?|min|[万亿]元?|[元岁円]"
_UNIT = rf"(?: ?(?:{_KNOWN_UNIT})| [A-Za-zµμł]{{1,8}}(?:/[a-zA-Z]{{1,3}})?)"
_DIGITS = rf"[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?{_EXPONENT}"
_WRITTEN = rf"\(?[+-]? ?(?:{_CURRENCY} ?)?[+(-]?{_DIGITS}\)?{_UNIT}?[)-]?"


# Beside "60 k", a bare 800 is not 800 k.
MAGNITUDE = re.compile(r"[kKMB]|mn|bn|Mio|Mrd|thousand|[mb]illion|[万亿]元?")
# Accounting formats write nothing as "$ -", and German ones no cents as "12,-".
_ZERO_AMOUNT = rf"^({_CURRENCY}) ?-$|^- ?({_CURRENCY})$"


def _digits_with(decimal: str, thousands: str) -> str:
    """Groups of three, or India's groups of two before the last three."""
    grouped = (
        rf"[1-9][0-9]{{0,2}}(?:[{thousands}][0-9]{{3}})+|[1-9][0-9]?(?:,[0-9]{{2}})+[{thousands}][0-9]{{3}}"
    )
    return rf"(?:(?:{grouped}|[0-9]+)(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+){_EXPONENT}"


_WITH_POINT = _digits_with(".", ",' ")
_WITH_COMMA = _digits_with(",", ".' ")


def looks_like_number(cells: Texts) -> Bools:
    return np.asarray(plain_forms(cells).str.fullmatch(_WRITTEN), dtype=bool)


@dataclass(frozen=True, eq=False)
class WrittenNumbers:
    """Each cell's parts. `digits` is "" where a cell is no number; `units` holds %, $, kg and the like."""

    digits: Texts
    units: Texts
    negative: Bools
    fits_point: Bools
    fits_comma: Bools

    @cached_property
    def unit(self) -> str:
        """The column's unit: the commonest, if it is on most cells or is a sign such as % or $."""
        written = self.units[self.units != ""]
        if written.empty:
            return ""
        counts = written.value_counts().sort_index()
        unit = str(counts.idxmax())
        return unit if not unit.isalpha() or 2 * counts.max() > (self.digits != "").sum() else ""

    @cached_property
    def readable(self) -> Bools:
        """A number in another unit than the column's cannot be compared with the rest."""
        units = [self.unit] if MAGNITUDE.fullmatch(self.unit) else ["", self.unit]
        return np.asarray((self.fits_point | self.fits_comma) & self.units.isin(units))

    @cached_property
    def decimal_mark(self) -> DecimalMark | None:
        """The mark that the cells prove: 1,5 proves a comma, but 1,500 proves nothing."""
        lead = int(self.fits_point.sum()) - int(self.fits_comma.sum())
        # One cell may be a slip, and must not multiply many others by a thousand.
        if lead == 0 or (abs(lead) == 1 and self.ambiguous.sum() > 2):
            return None
        return "." if lead > 0 else ","

    @cached_property
    def ambiguous(self) -> Bools:
        return np.asarray(self.fits_point & self.fits_comma & self.digits.str.contains("[.,]"))

    def values(self, decimal: DecimalMark) -> Floats:
        """NaN where a cell is no finite number. `decimal` settles the cells that fit both marks."""
        with_comma = self.fits_comma & (~self.fits_point | (decimal == ","))
        digits = self.digits.str.replace("[,' ]", "", regex=True)
        if with_comma.any():
            digits = digits.mask(with_comma, self.digits.str.replace("[.' ]", "", regex=True))
            digits = digits.str.replace(",", ".")
        readable = self.readable
        values = np.full(len(digits), np.nan)
        values[readable] = digits[readable].astype("float64")
        percent = readable & np.asarray(self.units == "%")
        values[percent] = times_power_of_ten(values[percent], -2)
        return np.where(np.isfinite(values), np.where(self.negative, 0.0 - values, values), np.nan)


def times_power_of_ten(values: Floats, power: int) -> Floats:
    """1.1 / 100 is not 0.011 in floats, but rounding to the digits that a float holds makes it so."""
    return np.array([float(f"{value * 10.0**power:.15g}") for value in values.tolist()])


def read_numbers(cells: Texts) -> WrittenNumbers:
    text = _without_dashes(plain_forms(cells))
    is_plain = text.str.fullmatch(_PLAIN)
    # Most columns hold nothing but plain numbers and words, and are spared the long patterns.
    if (is_plain | ~text.str.contains("[0-9]")).all():
        text = text.where(is_plain, "")
        digits, units = text.str.lstrip("+-"), pd.Series("", index=text.index, dtype="str")
        negative = text.str.startswith("-")
    else:
        balanced = text.str.contains("(", regex=False) == text.str.contains(")", regex=False)
        text = text.where(text.str.fullmatch(_WRITTEN) & balanced, "")
        digits = text.str.replace(rf"^[^0-9.,]*({_DIGITS}).*$", r"\1", regex=True)
        around = text.str.replace(_DIGITS, "", regex=True)
        units = _in_plural(around.str.replace(r"[ ()+-]", "", regex=True))
        negative = around.str.contains("[(-]")
    return WrittenNumbers(
        digits,
        units,
        np.asarray(negative, dtype=bool),
        np.asarray(digits.str.fullmatch(_WITH_POINT), dtype=bool),
        np.asarray(digits.str.fullmatch(_WITH_COMMA), dtype=bool),
    )


def _without_dashes(text: Texts) -> Texts:
    if not text.str.contains(r"[^0-9A-Za-z ] ?-|- ?[^0-9. ]").any():
        return text
    return text.str.replace(_ZERO_AMOUNT, r"\1\2 0", regex=True).str.replace(
        r"([0-9]),-", r"\1,00", regex=True
    )


def _in_plural(units: Texts) -> Texts:
    """1 year and 2 years are in one unit, unlike 1 m and 2 ms."""
    plurals = units + "s"
    return units.mask((units.str.len() > 1) & plurals.isin(units.unique()), plurals)
