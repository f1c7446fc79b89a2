"""Rows under the header that are not data: units, comments, repeats of the header, totals and footnotes."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from dtcore.notes import Note
from dtcore.tables.layout.shapes import COMMENT, SAMPLE_ROWS, Sample, Shape
from dtcore.tables.text import Texts, shorten
from dtcore.tables.values.numbers import take_apart

_LONGEST_FOOTER = 10
_TOTAL = re.compile(
    r"((grand |sub ?)?totals?|sum|summe|gesamt|totale?|totaal|somme|suma|итого|[合总總小][计計])"
    r"\s*(\(.*\))?[:：]?",
    re.IGNORECASE,
)
_MEAN = re.compile(r"(average|avg|mean|平均值?)[:：]?", re.IGNORECASE)
_RULE = r":?[-=]{3,}:?"

Extra = tuple[int, Note]


def find_extras(body: pd.DataFrame, header: Sequence[str]) -> dict[int, Note]:
    """Each such row's number, and why it is no data."""
    extras = dict(_interruptions(body, header))
    rest = body.drop(index=list(extras)) if extras else body
    if len(rest) > 2:
        extras.update(_units(Sample.of(rest.head(SAMPLE_ROWS))) if header else ())
        extras.update(_footer(rest))
    return dict(sorted(extras.items()))


def _skipped(row: int, cells: Sequence[str]) -> Extra:
    text = shorten(" ".join(filter(None, cells)))
    return row, Note(
        "row_skipped", "Row {row} (“{value}”) is not data and was left out.", row=row, value=text
    )


def _interruptions(body: pd.DataFrame, header: Sequence[str]) -> Iterator[Extra]:
    """Comments, ruled lines, and the header again where files were joined."""
    if body.shape[1] < 2:
        return
    first = body.iloc[:, 0]
    suspects = body[first.str.match(f"{COMMENT}|{_RULE}$") | (first == header[0] if header else False)]
    if suspects.empty:
        return
    is_comment = suspects.iloc[:, 0].str.match(COMMENT) & (suspects.iloc[:, 1:] == "").all(axis="columns")
    is_rule = suspects.apply(lambda column: column.str.fullmatch(_RULE)).all(axis="columns")
    is_header = (suspects == list(header)).all(axis="columns") if header else False
    extras = suspects[is_comment | is_rule | is_header]
    for row, cells in zip(extras.index, extras.to_numpy().tolist(), strict=True):
        yield _skipped(int(row), cells)


def _units(top: Sample) -> Iterator[Extra]:
    """Words above the numbers, in a row that shares no category with the rows below."""
    shares_category = (top.recurs(0) & (top.shapes[0] == Shape.WORD) & ~top.holds_values).any()
    has_units = top.misfits[0].any() or (top.holds_values.any() and set(top.cells[0]) <= {"", "-"})
    if has_units and not top.fits[0].any() and not shares_category:
        row = int(top.row_numbers[0])
        yield row, Note("units_row", "Row {row} holds units or more headings and was left out.", row=row)


def _footer(body: pd.DataFrame) -> Iterator[Extra]:
    bottom = Sample.of(body.tail(SAMPLE_ROWS))
    text_columns = ~bottom[: max(2, len(bottom) - _LONGEST_FOOTER)].holds_values
    for back in range(1, min(_LONGEST_FOOTER, len(bottom) - 2) + 1):
        place = len(bottom) - back
        row = int(bottom.row_numbers[place])
        if _is_footnote(bottom, place, first_is_text=bool(text_columns[0])):
            yield _skipped(row, bottom.cells[place].tolist())
        elif _is_total(bottom, place, body.iloc[:-back]):
            yield row, Note("total_row", "Row {row} sums up the others and was left out.", row=row)
        else:
            return


def _is_footnote(bottom: Sample, place: int, *, first_is_text: bool) -> bool:
    """A lone phrase in the first column, which is not one of its categories."""
    filled = bottom.filled[place]
    if len(filled) < 2 or filled[1:].any() or bottom.shapes[place, 0] != Shape.WORD:
        return False
    follows_gap = bottom.row_numbers[place] - bottom.row_numbers[place - 1] > 1
    is_remark = bool(re.search(r": |：|^\*", bottom.cells[place, 0]))
    return not bottom.recurs(place)[0] and (follows_gap or is_remark or not first_is_text)


def _is_total(bottom: Sample, place: int, above: pd.DataFrame) -> bool:
    """A row with no word but a label such as Total, or one with a gap whose numbers are the columns' sums."""
    words = np.flatnonzero(bottom.shapes[place] == Shape.WORD)
    numbers = np.flatnonzero(bottom.shapes[place] == Shape.NUMBER)
    if len(words) > 1 or not len(numbers) or bottom.recurs(place)[words].any():
        return False
    label = bottom.cells[place, words[0]] if len(words) else ""
    if _TOTAL.fullmatch(label):
        return True
    is_mean = bool(_MEAN.fullmatch(label))
    if is_mean and any(map(_TOTAL.fullmatch, bottom.cells[place - 1])):
        return True
    if not is_mean and (label or bottom.filled[place].all() or len(above) < 3):
        return False
    return all(_sums_up(above.iloc[:, c], bottom.cells[place, c], is_mean) for c in numbers.tolist())


def _sums_up(column: Texts, cell: str, is_mean: bool) -> bool:
    written = take_apart(pd.concat([column, pd.Series([cell], dtype="str")], ignore_index=True))
    values = pd.Series(written.values(written.decimal_mark or "."))
    above, last = values.iloc[:-1], values.iloc[-1]
    if is_mean:
        return bool(np.isclose(above.mean(), last, rtol=1e-2, atol=0))
    return bool(np.isclose(above.sum(), last, rtol=1e-6, atol=0) and (above.fillna(0) != 0).sum() > 1)
