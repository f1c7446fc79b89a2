"""Cells that look like numbers but are none: postcodes, versions, ticked answers, part numbers."""

import re
from itertools import pairwise

import pandas as pd

from dtcore.notes import Note
from dtcore.tables.text import Texts, plain_words, shorten
from dtcore.tables.values.column import TextColumn

_CODE_NAME = re.compile(
    r"(.* )?(zip|zip ?code|post(al)? ?code|plz|postleitzahl|code postal|phone ?number)|邮编|邮政编码"
)
_PADDED_CODE_NAME = re.compile(r".*(code|id|no|nr|number|fips|phone|码|号)")
_VERSION_NAME = re.compile(r"(.* )?(version|ver|release|section)|.*版本号?")
_FEWEST_AMOUNTS = 10
# Few products reach a version 1.21, and few questions offer more answers than this.
_LAST_MINOR_VERSION = 20
_MOST_TICKS = 12


def named_codes(column: TextColumn) -> Note | None:
    if not (_CODE_NAME.fullmatch(plain_words(column.name)) and column.numbers.readable.any()):
        return None
    return Note(
        "named_codes", "“{column}” holds codes, not amounts, and was read as categories.", column=column.name
    )


def written_codes(column: TextColumn, separator: str | None) -> Note | None:
    """Why reading this column as numbers would change what its cells say, if it would."""
    filled = column.spellings[~column.missing]
    if filled.str.fullmatch("[0-9]+").all():
        note = Note(
            "codes",
            "“{column}” holds codes (leading zeros or very many digits), read as categories.",
            column=column.name,
        )
        return note if _are_padded_codes(column.name, filled) or _are_too_long(filled) else None
    if (example := _version(column.name, filled) or _part_number(filled)) is not None:
        return Note(
            "codes_like_numbers",
            "“{column}” holds codes such as “{value}”, and was read as categories. "
            "If they are numbers, choose that type.",
            column=column.name,
            value=shorten(example),
        )
    if (example := _ticked_answer(filled, separator)) is not None:
        return Note(
            "lists_like_numbers",
            "“{column}” holds lists such as “{value}”, and was read as categories. "
            "If they are numbers, choose that type.",
            column=column.name,
            value=shorten(example),
        )
    return None


def _are_padded_codes(name: str, filled: Texts) -> bool:
    """02134 is a postcode. Many values of mixed sizes, like 00088 and 00400, are padded amounts."""
    is_padded = filled.str.fullmatch("0[0-9]{2,}")
    if not is_padded.any():
        return False
    if len(filled) <= _FEWEST_AMOUNTS or _PADDED_CODE_NAME.fullmatch(plain_words(name)):
        return True
    sizes, values = filled.str.lstrip("0").str.len(), filled.astype("float64")
    is_numbering = values.max() - values.min() < 1.1 * len(filled)
    return bool(is_padded.mean() < 0.5 or sizes.nunique() == 1 or is_numbering)


def _are_too_long(filled: Texts) -> bool:
    """Floats would merge them."""
    return bool(filled.str.len().max() > 15 and filled.astype("float64").nunique() < len(filled))


def _version(name: str, filled: Texts) -> str | None:
    """1.10 beside 1.1, or under a name such as Version."""
    if not filled.str.fullmatch(r"[0-9]+(\.(0|[1-9][0-9]?))?").all():
        return None
    minors = pd.to_numeric(filled.str.partition(".")[2], errors="coerce")
    is_named = bool(_VERSION_NAME.fullmatch(plain_words(name)))
    if is_named and (minors >= 10).any() and (minors < 10).any():
        return str(filled[minors >= 10].iloc[0])
    twins = filled[filled.isin(filled[minors > 0] + "0")]
    return str(twins.iloc[0]) if len(twins) and minors.max() <= _LAST_MINOR_VERSION else None


def _part_number(filled: Texts) -> str | None:
    """Programs write a power of ten as 1e2, 1E+02 or 1.0E2. So 1E2 is a code, unless it is among amounts."""
    powers = filled[filled.str.fullmatch("[0-9]+E[0-9]+")]
    if powers.empty or not filled.str.fullmatch("[0-9A-Z]+").all():
        return None
    is_among_codes = filled.str.len().nunique() == 1 or 2 * filled.str.contains("[A-Z]").sum() >= len(filled)
    return str(powers.iloc[0]) if is_among_codes else None


def _ticked_answer(filled: Texts, separator: str | None) -> str | None:
    """A survey lists the boxes that were ticked in order, as in 1,2 and 2,3,5. Decimals come in any order."""
    if not filled.str.fullmatch("[1-9][0-9]?(, ?[1-9][0-9]?)*").all():
        return None
    answers = [[int(tick) for tick in cell.split(",")] for cell in filled]
    lists = [ticks for ticks in answers if len(ticks) > 1]
    if not lists or not all(a < b for ticks in lists for a, b in pairwise(ticks)):
        return None
    alone = {ticks[0] for ticks in answers if len(ticks) == 1}
    if max(map(len, lists)) == 2:
        firsts, seconds = map(set, zip(*lists, strict=True))
        # Between semicolons, a comma is a decimal mark unless each tick also comes alone.
        is_likely = (firsts | seconds) <= alone if separator == ";" else bool(alone) or len(firsts) > 1
        if not is_likely or seconds == {5} or max(seconds) > _MOST_TICKS:
            return None
    return str(filled[filled.str.contains(",")].iloc[0])
