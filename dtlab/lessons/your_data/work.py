"""What a visitor asked for, and the table and tree that came of it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

import streamlit as st

from dtcore.arrays import Ints
from dtcore.data.schema import Schema, Task
from dtcore.evaluation.honest import HonestTree, Recipe, fit_honestly
from dtcore.notes import Note
from dtcore.tables import ReadOptions, Selection, Table, choose_columns, read_table
from dtlab.shell.data.samples import in_order_of
from dtlab.shell.pool import report_progress, run_heavy, showing_progress
from dtlab.text.translate import _, current_language

T = TypeVar("T")

# Reading this many bytes takes about as long as growing a tree on one cell.
_BYTES_PER_CELL = 16
_REMEMBERED = 32


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    raw: bytes = field(repr=False)
    sample: Schema | None = None

    @property
    def is_sample(self) -> bool:
        return self.sample is not None


@dataclass(frozen=True)
class Request:
    """None leaves a choice to the lab."""

    source: Source
    reading: ReadOptions = field(default_factory=ReadOptions)
    target: str | None = None
    task: Task | None = None
    keep: frozenset[str] = frozenset()
    drop: frozenset[str] = frozenset()
    time_column: str | None = None
    recipe: Recipe = field(default_factory=Recipe)

    def reread(self, **changes: Any) -> "Request":
        """The same file cut into other columns, to which no choice by name applies any more."""
        return Request(self.source, replace(self.reading, kinds={}, **changes))


@dataclass(frozen=True, eq=False)
class Work:
    request: Request
    table: Table
    selection: Selection
    result: HonestTree
    _memory: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    @property
    def notes(self) -> list[Note]:
        """What was assumed about the file and its columns, less remarks on the type of an unused column."""
        unused = {*self.selection.left_out, *self.request.drop}
        on_cells = [note for note in self.table.notes if note.params.get("column") not in unused]
        return [*on_cells, *self.selection.notes]

    def table_rows(self, rows: Ints) -> Ints:
        """From places among the rows that have a target to places in the table."""
        return self.selection.rows[rows]

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Compute something once for this tree. Unlike `cached`, this never has to hash a large table."""
        key = (key, current_language())
        if key not in self._memory:
            if len(self._memory) >= _REMEMBERED:
                del self._memory[next(iter(self._memory))]
            self._memory[key] = compute()
        return cast(T, self._memory[key])


def read(source: Source, options: ReadOptions, like: Schema | None = None) -> Table:
    with st.spinner(_("Reading the table"), show_time=True):
        return run_heavy(len(source.raw) // _BYTES_PER_CELL, read_table, source.raw, options, like=like)


def grow(request: Request, table: Table) -> Work:
    selection = choose_columns(
        table.frame, request.target, request.task, keep=request.keep, drop=request.drop
    )
    if request.source.sample:
        selection = in_order_of(request.source.sample, selection)
    times = table.frame[request.time_column].iloc[selection.rows] if request.time_column else None
    data = selection.data
    with showing_progress(_("Growing the tree")):
        result = run_heavy(
            data.X.size,
            fit_honestly,
            data,
            request.recipe,
            times=times,
            reading=table.options,
            progress=report_progress,
        )
    return Work(request, table, selection, result)
