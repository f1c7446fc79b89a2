"""Cut the table out of a grid, and leave out the rows that are not data."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dtcore.arrays import Floats
from dtcore.data.schema import Kind
from dtcore.notes import InputError, Note
from dtcore.tables.grid import COMMENT, Grid, Role
from dtcore.tables.header import (
    SAMPLE_ROWS,
    Sample,
    Shape,
    distinct_names,
    find_header,
    names_by_place,
    numbered_names,
    respell,
    row_naming,
    with_orange_header,
)
from dtcore.tables.limits import check_shape
from dtcore.tables.numbers import read_numbers
from dtcore.tables.options import NO_HEADER, ReadOptions, Training
from dtcore.tables.text import Texts, shorten

_LISTED_EXTRAS = 10
_BY_PLACE = Note(
    "by_place", "The file has no header, so its columns were taken in the training table's order."
)
_NUMBERED = Note("no_header", "The first row looks like data, so the columns were numbered.")


@dataclass(frozen=True, eq=False)
class Layout:
    """The rows of data under their columns' names, still as text and indexed by their number in the file.

    `kinds` and `roles` are those that the file declares.
    """

    cells: pd.DataFrame
    header_row: int
    notes: list[Note]
    kinds: dict[str, Kind]
    roles: dict[str, Role]


def cut_table(grid: Grid, options: ReadOptions, training: Training | None) -> Layout:
    if not (grid.declared or options.keep_rows) and options.header_row in (None, grid.cells.index[0]):
        grid = with_orange_header(grid)
    declared = grid.declared
    first_row, has_header = (
        (declared.header_row, True) if declared else _start(grid, options.header_row, training)
    )
    body = grid.cells.loc[first_row + has_header :]
    header = _header(grid, first_row, body) if has_header else []
    by_place = _trained_names(body, training) if training and not has_header else []
    used = _used_columns(body, header or by_place)
    header = [header[place] for place in used] if header else []
    by_place = [name for name in by_place if name]
    keeps_rows = options.keep_rows or body.empty or (declared and declared.is_exact)
    extras = {} if keeps_rows else _find_extras(body[used], header)
    body = body.drop(index=list(extras)) if extras else body
    if body.empty:
        raise InputError(Note("no_rows", "The table has a header but no rows."))
    notes = _start_notes(grid, first_row) + _extra_notes(list(extras.values()))
    notes += _check_lengths(grid, first_row, body)
    check_shape(len(body), len(used))
    if has_header:
        names, name_notes = distinct_names(header)
    elif by_place:
        names, name_notes = by_place, [_BY_PLACE]
    else:
        names, name_notes = numbered_names(len(used)), [_NUMBERED] if options.header_row is None else []
        _check_numbered_like_training(names, training)
    names = respell(names, training.names) if training else names
    name_at = dict(zip(used, names, strict=True))
    kinds, roles = (declared.kinds, declared.roles) if declared else ({}, {})
    return Layout(
        body[used].set_axis(names, axis="columns"),
        first_row if has_header else NO_HEADER,
        notes + name_notes,
        {name_at[place]: kind for place, kind in kinds.items() if place in name_at},
        {name_at[place]: role for place, role in roles.items() if place in name_at},
    )


def _check_numbered_like_training(names: list[str], training: Training | None) -> None:
    if training and training.reading.kinds and list(training.reading.kinds) != names:
        raise InputError(
            Note(
                "other_width",
                "The file has no header, and {given} columns where the training table had {trained}. "
                "Put the columns' names in its first row.",
                given=len(names),
                trained=len(training.reading.kinds),
            )
        )


def _trained_names(rows: pd.DataFrame, training: Training) -> list[str]:
    """The training table's name for each place. Empty if the places could be counted in two ways, or none."""
    filled = np.flatnonzero((rows != "").any())
    margin, end = int(filled[0]), int(filled[-1]) + 1
    names = names_by_place(training, rows.shape[1]) or names_by_place(training, end)
    if margin and (inside := names_by_place(training, end - margin)):
        return [] if names else [""] * margin + inside
    return names


def _used_columns(body: pd.DataFrame, names: list[str]) -> list[int]:
    """The places of the columns with a name or a cell."""
    filled = (body != "").any().tolist()
    return [place for place, is_filled in enumerate(filled) if is_filled or any(names[place : place + 1])]


def _start(grid: Grid, header_row: int | None, training: Training | None) -> tuple[int, bool]:
    """The table's first row, and whether it is a header."""
    if header_row == NO_HEADER:
        return int(grid.cells.index[0]), False
    if header_row is None:
        return _find_start(grid, training)
    if header_row not in grid.cells.index:
        raise InputError(
            Note("empty_header", "Row {row} is empty, so it cannot be the header.", row=header_row)
        )
    return header_row, True


def _find_start(grid: Grid, training: Training | None) -> tuple[int, bool]:
    top = Sample.of(grid.cells.head(SAMPLE_ROWS))
    if training and (named := row_naming(top, training.required, training.names)):
        return named, True
    row, is_header = find_header(top)
    if training and is_header and _is_like_training(grid, row, training):
        return row, False
    # Over two columns, "x," is likelier a header with a blank name than a title over no header.
    under_one_name = not is_header and grid.lengths.get(row - 1) == grid.cells.shape[1] == 2
    return (row - 1, True) if under_one_name else (row, is_header)


def _is_like_training(grid: Grid, row: int, training: Training) -> bool:
    """Whether most of a row's cells are values of the model's columns. A few rows cannot show that alone."""
    names = _trained_names(grid.cells.loc[row:], training)
    cells = Sample.of(grid.cells.loc[[row]])
    fits = [
        cells.cells[0, place] in feature.categories
        if feature.is_categorical
        else cells.shapes[0, place] != Shape.WORD
        for place, feature in enumerate(map(training.known.get, names))
        if feature
    ]
    return bool(fits) and 2 * sum(fits) >= len(fits)


def _start_notes(grid: Grid, first_row: int) -> list[Note]:
    note = Note("rows_above", "The table starts in row {row}. What is above was left out.", row=first_row)
    return [note] if first_row > grid.cells.index[0] else []


def _header(grid: Grid, row: int, body: pd.DataFrame) -> list[str]:
    header: list[str] = grid.cells.loc[[row]].to_numpy()[0].tolist()
    return ["", *header[:-1]] if _has_row_names(grid, row, body) else header


def _has_row_names(grid: Grid, row: int, body: pd.DataFrame) -> bool:
    """R writes a name before each row, and nothing above those names."""
    length = grid.lengths[row]
    one_more = len(body) > 0 and (grid.lengths[body.index] == length + 1).all()
    return bool(one_more and (body[length] != "").any() and body[0].is_unique)


def _check_lengths(grid: Grid, first_row: int, body: pd.DataFrame) -> list[Note]:
    """A separator too many shifts every later cell into the wrong column, so such a row is refused."""
    lengths = grid.lengths[body.index]
    is_header = first_row not in body.index
    width = int(grid.lengths[first_row] if is_header else lengths.mode().max())
    if is_header and _has_row_names(grid, first_row, body):
        return []
    too_long = (body.iloc[:, width:] != "").any(axis="columns")
    if too_long.any():
        row = int(too_long.index[int(too_long.argmax())])
        raise InputError(
            Note(
                "long_row",
                "Row {row} has {cells} cells, but the table has {columns} columns. "
                "Check the separator, and put quotes around any cell that contains it.",
                row=row,
                cells=int(lengths[row]),
                columns=width,
            )
        )
    too_short = lengths <= np.flatnonzero(grid.cells.loc[first_row] != "").max()
    if not too_short.any():
        return []
    return [
        Note(
            "short_rows",
            "Row {row} ends early, and its last cells were read as missing. Rows like it: {count:,}.",
            row=int(too_short.idxmax()),
            count=int(too_short.sum()),
        )
    ]


def _extra_notes(notes: list[Note]) -> list[Note]:
    if len(notes) <= _LISTED_EXTRAS:
        return notes
    more = Note("more_rows_skipped", "More such rows left out: {count:,}.", count=len(notes) - _LISTED_EXTRAS)
    return [*notes[:_LISTED_EXTRAS], more]


# Extras: rows under the header that are not data, such as units, comments, totals and footnotes.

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

_Extra = tuple[int, Note]


def _find_extras(body: pd.DataFrame, header: Sequence[str]) -> dict[int, Note]:
    """Each such row's number, and why it is no data."""
    extras = dict(_interruptions(body, header))
    rest = body.drop(index=list(extras)) if extras else body
    if len(rest) > 2:
        extras.update(_headings(Sample.of(rest.head(SAMPLE_ROWS))) if header else ())
        extras.update(_subtotals(rest))
        extras.update(_footer(rest))
    return dict(sorted(extras.items()))


def _skipped(row: int, cells: Sequence[str]) -> _Extra:
    text = shorten(" ".join(filter(None, cells)))
    return row, Note(
        "row_skipped", "Row {row} (“{value}”) is not data and was left out.", row=row, value=text
    )


def _interruptions(body: pd.DataFrame, header: Sequence[str]) -> Iterator[_Extra]:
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


def _headings(top: Sample) -> Iterator[_Extra]:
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


def _subtotals(body: pd.DataFrame) -> Iterator[_Extra]:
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


def _total(row: int) -> _Extra:
    return row, Note("total_row", "Row {row} sums up the others and was left out.", row=row)


def _values(column: Texts) -> Floats:
    written = read_numbers(column)
    return written.values(written.decimal_mark or ".")


def _footer(body: pd.DataFrame) -> Iterator[_Extra]:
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
