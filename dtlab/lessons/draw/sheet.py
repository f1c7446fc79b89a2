"""A small table typed by hand. Its cells are text, and are read as those of an uploaded file are."""

import re
from dataclasses import dataclass, field

import pandas as pd
import streamlit as st

from dtcore.data.schema import Schema
from dtcore.notes import InputError, Note
from dtcore.tables import Selection, choose_columns, read_table
from dtlab.lessons.draw.easel import MOST_UNDONE
from dtlab.shell.data.samples import load_sample

MAX_ROWS, MAX_COLUMNS = 200, 12


@dataclass
class Sheet:
    """The editor reports its changes against `start`, so each `start` takes a new `version` of it.

    `sample` describes the table that the sheet began as.
    """

    cells: pd.DataFrame
    start: pd.DataFrame
    sample: Schema
    version: int = 0
    earlier: list[pd.DataFrame] = field(default_factory=list)
    is_edited: bool = False

    def begin(self, cells: pd.DataFrame) -> None:
        self.cells = self.start = cells.reset_index(drop=True)
        self.version += 1

    def change(self, cells: pd.DataFrame) -> None:
        if not cells.equals(self.cells):
            self.earlier = [*self.earlier, self.cells][-MOST_UNDONE:]
            self.is_edited = True
        self.cells = cells

    def undo(self) -> None:
        if self.earlier:
            self.begin(self.earlier.pop())

    def name_columns(self, text: str) -> None:
        """A name that stays keeps its cells. As many new names as dropped ones count as renaming."""
        names, old = column_names(text), list(self.cells.columns)
        gone, new = [name for name in old if name not in names], [name for name in names if name not in old]
        renamed = self.cells.rename(
            columns=dict(zip(gone, new, strict=True)) if len(gone) == len(new) else {}
        )
        self.change(renamed.reindex(columns=names).astype("string"))
        self.begin(self.cells)


def sheet() -> Sheet:
    """The visitor's table. Until they change it, it follows their language."""
    sample = load_sample("buyers")
    cells = sample.to_frame().astype("string")
    mine: Sheet = st.session_state.setdefault("dt-sheet", Sheet(cells, cells, sample.schema))
    if mine.sample != sample.schema and not mine.is_edited:
        mine.sample = sample.schema
        mine.begin(cells)
    return mine


def column_names(text: str) -> list[str]:
    names = [name.strip() for name in re.split(r"[,，、]", text) if name.strip()]
    if not 2 <= len(names) <= MAX_COLUMNS or len(set(names)) < len(names):
        raise InputError(
            Note(
                "column_names",
                "Give from 2 to {most} different names, with commas between.",
                most=MAX_COLUMNS,
            )
        )
    return names


def read_sheet(cells: pd.DataFrame) -> Selection:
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
