"""The widgets in which the table is typed. They are a view of the sheet, which alone is kept."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import streamlit as st

from dtcore.notes import InputError
from dtlab.lessons.draw.sheet import Cells, column_names
from dtlab.shell.errors import showing_errors
from dtlab.text.translate import _


@dataclass
class Editor:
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
            column_names(names)
        st.data_editor(
            self.start.frame(), key=f"cells-{self.id}", num_rows="dynamic", height=425, on_change=on_change
        )

    def typed(self) -> Cells:
        """The cells with all that the visitor has typed, in the grid and in the list of names."""
        self.shown = edited(self.start, st.session_state.get(f"cells-{self.id}", {}))
        with suppress(InputError):  # `draw` says what is wrong with them.
            return self.shown.renamed(column_names(st.session_state.get(f"names-{self.id}", "")))
        return self.shown


def editor_of(cells: Cells) -> Editor:
    editor: Editor | None = st.session_state.get("dt-editor")
    # Leaving the tab drops the widgets, with their edits.
    if editor is None or editor.shown != cells or f"cells-{editor.id}" not in st.session_state:
        editor = st.session_state["dt-editor"] = Editor(cells, cells)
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
