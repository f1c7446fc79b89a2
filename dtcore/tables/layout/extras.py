"""Rows under the header that are not data: units, comments, repeats of the header, totals and footnotes."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from dtcore.arrays import Floats
from dtcore.notes import Note
from dtcore.tables.files.grid import COMMENT
from dtcore.tables.layout.shapes import SAMPLE_ROWS, Sample, Shape
from dtcore.tables.text import Texts, shorten
from dtcore.tables.values.numbers import take_apart

_LONGEST_FOOTER = 10
_TOTAL = re.compile(
    r"((grand |sub ?)?totals?|sum|summe|gesamt|totale?|totaal|somme|suma|итого|[合总總小][计計])"
    r"\s*(\(.*\))?[:：]?",
    re.IGNORECASE,
)
_SUBTOTAL = r"(.* )?((sub-?)?total|summe|zwischensumme|ergebnis|sous-total):?|total .*|.*([合小]计|汇总)"
_LABEL_COLUMNS = 3
# As Qualtrics and SurveyMonkey write them.
_SURVEY_HEADING = re.compile(r'\{"ImportId":.*|(Open-Ended )?Response')
_MEAN = re.compile(r"(average|avg|mean|平均值?)[:：]?", re.IGNORECASE)
_RULE = r":?[-=]{3,}:?"

Extra = tuple[int, Note]


def find_extras(body: pd.DataFrame, header: Sequence[str]) -> dict[int, Note]:
    """Each such row's number, and why it is no data."""
    extras = dict(_interruptions(body, header))
    rest = body.drop(index=list(extras)) if extras else body
    if len(rest) > 2:
        extras.update(_headings(Sample.of(rest.head(SAMPLE_ROWS))) if header else ())
        extras.update(_subtotals(rest))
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


def _headings(top: Sample) -> Iterator[Extra]:
    """Units, and the further rows that survey tools put under the names."""
    by_tool = [place for place in range(2) if any(map(_SURVEY_HEADING.fullmatch, top.cells[place]))]
    count = by_tool[-1] + 1 if by_tool and not top.fits[: by_tool[-1] + 1].any() else int(_has_units(top))
    for row in top.row_numbers[:count].tolist():
        yield row, Note("units_row", "Row {row} holds units or more headings and was left out.", row=row)


def _has_units(top: Sample) -> bool:
    """Words above the numbers, in a row that shares no category with the rows below."""
    shares_category = (top.recurs(0) & (top.shapes[0] == Shape.WORD) & ~top.holds_values).any()
    has_units = top.misfits[0].any() or (top.holds_values.any() and set(top.cells[0]) <= {"", "-"})
    return bool(has_units and not top.fits[0].any() and not shares_category)


def _subtotals(body: pd.DataFrame) -> Iterator[Extra]:
    """Rows labelled as totals, if they add up the rows since the last such row."""
    labelled = body.iloc[:, :_LABEL_COLUMNS].apply(lambda column: column.str.fullmatch(_SUBTOTAL, case=False))
    places = np.flatnonzero(labelled.any(axis="columns"))
    if not len(places):
        return
    starts = np.append(0, places[:-1] + 1)
    adds_up = np.zeros(len(places), dtype=bool)
    for name in body.columns:
        values = _values(body[name])
        sums = np.add.reduceat(np.nan_to_num(values), np.column_stack([starts, places]).ravel())[::2]
        adds_up |= np.isclose(sums, values[places], rtol=1e-4, atol=0) & (sums != 0) & (starts < places)
    # One match can be chance, and a group of one row equals its total.
    if 2 * adds_up.sum() > len(places) and (adds_up & (places - starts > 1)).any():
        for row in body.index[places[adds_up]].tolist():
            yield _total(row)


def _total(row: int) -> Extra:
    return row, Note("total_row", "Row {row} sums up the others and was left out.", row=row)


def _values(column: Texts) -> Floats:
    written = take_apart(column)
    return written.values(written.decimal_mark or ".")


def _footer(body: pd.DataFrame) -> Iterator[Extra]:
    bottom = Sample.of(body.tail(SAMPLE_ROWS))
    text_columns = ~bottom[: max(2, len(bottom) - _LONGEST_FOOTER)].holds_values
    for back in range(1, min(_LONGEST_FOOTER, len(bottom) - 2) + 1):
        place = len(bottom) - back
        row = int(bottom.row_numbers[place])
        if _is_footnote(bottom, place, first_is_text=bool(text_columns[0])):
            yield _skipped(row, bottom.cells[place].tolist())
        elif _is_total(bottom, place, body.iloc[:-back]):
            yield _total(row)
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
    values = pd.Series(_values(pd.concat([column, pd.Series([cell], dtype="str")], ignore_index=True)))
    above, last = values.iloc[:-1], values.iloc[-1]
    if is_mean:
        return bool(np.isclose(above.mean(), last, rtol=1e-2, atol=0))
    return bool(np.isclose(above.sum(), last, rtol=1e-6, atol=0) and (above.fillna(0) != 0).sum() > 1)
