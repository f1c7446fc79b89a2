"""Dates and times as people write them.

Dates: 2024-01-31, 31/01/2024, 1/31/24, 31 Jan 2024, 2024年1月31日 14:30.
Times of day and durations, which are read as hours: 13:30, 1:30 PM, 29:53:47, 2 days 03:00:00.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtcore.arrays import Bools, Floats
from dtcore.tables.text import Texts, plain_forms

Moments = NDArray[np.datetime64]

# English, German and French. Of "jui", which is two months, none is meant.
_MONTHS = (
    "january february march april may june july august september october november december",
    "januar februar märz april mai juni juli august september oktober november dezember",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
)
_MONTH_NUMBERS = {
    name[:length]: number
    for names in _MONTHS
    for number, name in enumerate(names.split(), 1)
    for length in (3, 4, 9)
    if name[:length] != "jui"
} | {"mrz": 3}
_MONTH = "(" + "|".join(_MONTH_NUMBERS) + r")\.?"
_DAY = r"([0-9]{1,2})(?:st|nd|rd|th|\.)?"
_YEAR = r"([0-9]{4}|[0-9]{2})"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_TIME = (
    r"(?:(?:t|:|,? (?:at )?)([上下]午)? ?([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}(?:\.[0-9]+)?))? ?([ap]m)?"
    r" ?(?:z|utc|gmt|uhr|[a-z]{1,2}[sd]t|[cew]et)?(?:([+-])([0-9]{1,2}):?([0-9]{2})?)?)?"
)
_TIME_PARTS = ["chinese_half", "hour", "minute", "second", "half", "zone_sign", "zone_hour", "zone_minute"]

# Each spelling, and what its groups hold. Of `left` and `right`, either may be the day.
_SPELLINGS = {
    r"([0-9]{4})[-/.年]([0-9]{1,2})[-/.月]([0-9]{1,2})日?": ["year", "month", "day"],
    rf"([0-9]{{1,2}})[-/]([0-9]{{1,2}})[-/]{_YEAR}": ["left", "right", "year"],
    r"([0-9]{1,2})\. ?([0-9]{1,2})\. ?([0-9]{4})": ["left", "right", "year"],
    r"([0-9]{2})\.([0-9]{2})\.([0-9]{2})": ["left", "right", "year"],
    rf"{_DAY}[-/ ]?{_MONTH}[-/, ]*{_YEAR}": ["day", "month_name", "year"],
    rf"{_MONTH}[-/ ]{_DAY}[-/, ]+{_YEAR}": ["month_name", "day", "year"],
    r"((?:19|20)[0-9]{2})[-/年](0[1-9]|1[0-2]|[1-9])月?": ["year", "month"],
    r"(0[1-9]|1[0-2])/((?:19|20)[0-9]{2})": ["month", "year"],
    rf"{_MONTH}[-/, ]+([0-9]{{4}})": ["month_name", "year"],
}
_ANY_SPELLING = f"{_WEEKDAY}(?:{'|'.join(_SPELLINGS)}){_TIME}"
# These are numbers too, so they are dates only in a column that is known to hold dates.
_COMPACT = r"((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})"
_SERIAL = r"[1-6][0-9]{4}(?:\.[0-9]+)?"
_SERIAL_ZERO = pd.Timestamp("1899-12-30")
_NUMERIC_PARTS = [
    "year",
    "month",
    "day",
    "left",
    "right",
    "hour",
    "minute",
    "second",
    "zone_hour",
    "zone_minute",
]
FIRST_SHORT_YEAR = 1950
# The years of two digits whose century goes without saying.
_PLAIN_YEARS = (1970, 2029)


def looks_like_date(cells: Texts) -> Bools:
    text = plain_forms(cells)
    has_digits = text.str.contains("[0-9]")
    return np.asarray(text.str.lower().str.fullmatch(_ANY_SPELLING) if has_digits.any() else has_digits)


@dataclass(frozen=True, eq=False)
class WrittenDates:
    """Cells read both ways, which differ only for the likes of 03/04/2025. NaT marks what is no date."""

    if_day_first: Moments
    if_month_first: Moments
    has_zones: bool
    century_in_doubt: bool

    @property
    def readable(self) -> Bools:
        return ~(np.isnat(self.if_day_first) & np.isnat(self.if_month_first))

    @property
    def day_first(self) -> bool | None:
        """The order that the cells prove: 31/01/2024 proves that the day comes first."""
        lead = int(np.isnat(self.if_month_first).sum()) - int(np.isnat(self.if_day_first).sum())
        return None if lead == 0 else lead > 0

    @property
    def ambiguous(self) -> Bools:
        return np.asarray(abs(self.if_day_first - self.if_month_first) > np.timedelta64(0, "s"))

    def values(self, day_first: bool) -> Moments:
        return self.if_day_first if day_first else self.if_month_first


def read_dates(cells: Texts, first_short_year: int) -> WrittenDates:
    parts = _parts(_without_serials(plain_forms(cells).str.lower()))
    numbers = parts[_NUMERIC_PARTS].astype("float64")
    is_short = parts["year"].astype("str").str.len() == 2
    year = numbers["year"].mask(is_short, first_short_year + (numbers["year"] - first_short_year) % 100)
    month = numbers["month"].fillna(parts["month_name"].map(_MONTH_NUMBERS).astype("float64"))
    clock = _time_of_day(parts, numbers)

    def moments(day_part: str, month_part: str) -> Moments:
        day = numbers["day"].fillna(numbers[day_part]).fillna(1)
        digits = year * 10_000 + month.fillna(numbers[month_part]) * 100 + day
        days = pd.to_datetime(
            digits.fillna(0).astype("int64").astype("str").str.zfill(8), format="%Y%m%d", errors="coerce"
        )
        return (days + clock).to_numpy(dtype="datetime64[us]")

    has_zones, in_doubt = numbers["zone_hour"].any(), not year[is_short].between(*_PLAIN_YEARS).all()
    return WrittenDates(moments("left", "right"), moments("right", "left"), bool(has_zones), in_doubt)


def _without_serials(text: Texts) -> Texts:
    """A spreadsheet counts days, and shows the count where a cell has lost its date format."""
    days = text[text.str.fullmatch(_SERIAL)].astype("float64")
    if days.empty:
        return text
    moments = _SERIAL_ZERO + pd.to_timedelta((days * 86_400).round(), unit="s")
    return text.mask(text.index.isin(days.index), moments.astype("str"))


def _parts(text: Texts) -> pd.DataFrame:
    """One row of year, month, day and so on for each cell."""
    found = []
    for spelling, names in {**_SPELLINGS, _COMPACT: ["year", "month", "day"]}.items():
        pattern = f"^{_WEEKDAY}{spelling}{_TIME}$"
        matching = text[text.str.fullmatch(pattern)]
        if len(matching):
            found.append(matching.str.extract(pattern).set_axis([*names, *_TIME_PARTS], axis="columns"))
    parts = pd.concat(found) if found else pd.DataFrame()
    return parts.reindex(
        index=text.index, columns=[*_NUMERIC_PARTS, "month_name", "chinese_half", "half", "zone_sign"]
    )


def _time_of_day(parts: pd.DataFrame, numbers: pd.DataFrame) -> "pd.Series[pd.Timedelta]":
    """The time since midnight, less the offset from UTC. NaT for a time that no clock shows."""
    clock = numbers.fillna(0)
    has_half = parts["half"].notna() | parts["chinese_half"].notna()
    is_afternoon = (parts["half"] == "pm") | (parts["chinese_half"] == "下午")
    hour = clock["hour"].mask(has_half, clock["hour"] % 12 + 12 * is_afternoon)
    offset = (clock["zone_hour"] * 60 + clock["zone_minute"]) * np.where(parts["zone_sign"] == "-", -1, 1)
    seconds = (hour * 60 + clock["minute"] - offset) * 60 + clock["second"]
    possible = (clock["hour"] <= 24) & (clock["minute"] < 60) & (clock["second"] < 61)
    return pd.to_timedelta((seconds * 1e6).round().where(possible), unit="us").dt.as_unit("us")


# Times of day and durations.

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
