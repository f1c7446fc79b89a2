"""A small table typed by hand: its cells, their history, and the widgets that edit them."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import combinations, product
from typing import Any, NamedTuple, Self
from uuid import uuid4

import pandas as pd
import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.notes import InputError, Note
from dtcore.tables import Selection, choose_columns, read_table
from dtlab.lessons.draw.experiment import MOST_UNDONE
from dtlab.shell.data.samples import in_order_of, load_sample
from dtlab.shell.errors import showing_errors
from dtlab.shell.settings import Kept
from dtlab.shell.undo import History
from dtlab.text.translate import LANGUAGES, _, current_language, use_language

MAX_ROWS = 200
_MAX_COLUMNS = 12
# Of all the tables that Undo can return to, which the visitor's browser has to hold.
_MOST_LETTERS = 200_000
# Names that have less than this share of their letters in common are taken as unrelated.
_ALIKE = 0.6


class Cells(NamedTuple):
    """Cells are text, and are read as those of an uploaded file are."""

    columns: list[str]
    rows: list[list[str | None]]

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.rows, columns=self.columns, dtype="string")

    def renamed(self, names: list[str]) -> Self:
        """A column that stays or is renamed keeps its cells, and a new one is blank."""
        former = {name: name for name in self.columns} | _renamings(self.columns, names)
        rows = [dict(zip(self.columns, row, strict=True)) for row in self.rows]
        return type(self)(names, [[row.get(former.get(name, "")) for name in names] for row in rows])


def _renamings(old: list[str], names: list[str]) -> dict[str, str]:
    """New names, each with the dropped one that it replaces: first in the same place, then anywhere."""
    gone, new = _by_place(old, names), _by_place(names, old)
    pairs = [pair for place in new for pair in _matched(new[place], gone[place], (names[-1], old[-1]))]
    paired = {name for pair in pairs for name in pair}
    left = ([name for group in side.values() for name in group if name not in paired] for side in (new, gone))
    return dict([*pairs, *_matched(next(left), next(left), (names[-1], old[-1]))])


def _by_place(names: list[str], others: list[str]) -> dict[str, list[str]]:
    """The names that `others` lacks, under the nearest name before them that it has."""
    places, place = defaultdict(list), ""
    for name in names:
        if name in others:
            place = name
        else:
            places[place].append(name)
    return places


def _matched(new: Sequence[str], gone: Sequence[str], targets: tuple[str, str]) -> list[tuple[str, str]]:
    """As many pairs as can be, in order. Similar names go together; failing that, the two `targets`."""
    likeness = {(a, b): SequenceMatcher(None, a.lower(), b.lower()).ratio() for a, b in product(new, gone)}

    def merit(pairs: list[tuple[str, str]]) -> tuple[float, bool]:
        return sum(likeness[pair] for pair in pairs if likeness[pair] >= _ALIKE), targets in pairs

    count = min(len(new), len(gone))
    ways = product(combinations(new, count), combinations(gone, count))
    return max((list(zip(*way, strict=True)) for way in ways), key=merit)


def _column_names(text: str) -> list[str]:
    names = [name.strip() for name in re.split(r"[,，、]", text) if name.strip()]
    if not 2 <= len(names) <= _MAX_COLUMNS or len(set(names)) < len(names):
        raise InputError(
            Note(
                "column_names",
                "Give from 2 to {most} different names, with commas between.",
                most=_MAX_COLUMNS,
            )
        )
    return names


def read_cells(cells: pd.DataFrame) -> Selection:
    """Every column is a feature but the last, which is the target."""
    if len(cells) > MAX_ROWS:
        raise InputError(
            Note("long_sheet", "A typed table holds at most {most} rows. Upload a longer one.", most=MAX_ROWS)
        )
    if not any(answer.strip() for answer in cells.iloc[:, -1].dropna()):
        raise InputError(Note("no_answers", "Type an answer in the last column of at least one row."))
    text = cells.to_csv(index=False).encode(errors="replace")
    frame = read_table(text, encoding="utf-8", separator=",", header_row=1, keep_rows=True).frame
    *features, target = map(str, frame.columns)
    return choose_columns(frame, target, keep=features)


# The visitor's table


@dataclass
class TypedTable(History[Cells]):
    """It began as a sample, in `language`."""

    most_edits = MOST_UNDONE

    language: str = field(kw_only=True)

    def edit(self, state: Cells) -> None:
        super().edit(state)
        while len(self.done) > 1 and len(str(self.done)) > _MOST_LETTERS:
            del self.done[0]

    def read(self) -> Selection:
        return in_order_of(_sample(self.language).schema, read_cells(self.current.frame()))


def _from_json(kept: dict[str, Any]) -> TypedTable:
    if kept["language"] not in LANGUAGES:
        raise ValueError("not a language of the lab")
    earlier = [Cells(*cells) for cells in kept["earlier"]]
    return TypedTable(Cells(*kept["cells"]), earlier, language=kept["language"])


def _to_json(table: TypedTable | None) -> dict[str, Any] | None:
    if table is None:
        return None
    return {"cells": table.current, "language": table.language, "earlier": table.done}


TABLE: Kept[TypedTable | None] = Kept("draw.table", default=None, read=_from_json, write=_to_json)


def typed_table() -> TypedTable:
    """A copy of the visitor's table. Until they change it, it follows their language."""
    if mine := TABLE.value:
        return mine
    frame = _sample(current_language()).to_frame().astype(str)
    return TypedTable(Cells(list(frame.columns), frame.to_numpy().tolist()), language=current_language())


def _sample(language: str) -> Dataset:
    with use_language(language):
        return load_sample("buyers")


# The widgets in which it is typed. They are a view of the table, which alone is kept.


@dataclass
class TableEditor:
    """Streamlit reports every edit since `start`, so cells that change by other means take a new editor.

    Its `id` is never used again: a browser would replay its edits on the new cells after a restart.
    """

    start: Cells
    shown: Cells
    id: str = field(default_factory=lambda: uuid4().hex)

    def draw(self, on_change: Callable[[], None]) -> None:
        label, listed = _("Columns, with the target last"), ", ".join(self.start.columns)
        names = st.text_input(label, listed, key=f"names-{self.id}", max_chars=500, on_change=on_change)
        with st.container(), showing_errors():
            _column_names(names)
        st.data_editor(
            self.start.frame(), key=f"cells-{self.id}", num_rows="dynamic", height=425, on_change=on_change
        )

    def typed(self) -> Cells:
        """The cells with all that the visitor has typed, in the grid and in the list of names."""
        self.shown = edited(self.start, st.session_state.get(f"cells-{self.id}", {}))
        with suppress(InputError):  # `draw` says what is wrong with them.
            return self.shown.renamed(_column_names(st.session_state.get(f"names-{self.id}", "")))
        return self.shown


def editor_of(cells: Cells) -> TableEditor:
    editor: TableEditor | None = st.session_state.get("dt-editor")
    # Leaving the tab drops the widgets, with their edits.
    if editor is None or editor.shown != cells or f"cells-{editor.id}" not in st.session_state:
        editor = st.session_state["dt-editor"] = TableEditor(cells, cells)
    return editor


def edited(cells: Cells, edits: dict[str, Any]) -> Cells:
    """`edits` is the state of `st.data_editor`."""
    changed = {int(place): row for place, row in edits.get("edited_rows", {}).items()}
    rows = [
        dict(zip(cells.columns, row, strict=True)) | changed.get(place, {})
        for place, row in enumerate(cells.rows)
        if place not in edits.get("deleted_rows", ())
    ]
    rows += edits.get("added_rows", ())
    return Cells(cells.columns, [[row.get(name) for name in cells.columns] for row in rows])
