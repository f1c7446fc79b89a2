"""What a visitor has built on one set of rows: the edits to undo and redo, and earlier attempts."""

from dataclasses import dataclass, field

import streamlit as st

from dtcore.data.dataset import Dataset
from dtlab.shell.cache import digest

MOST_EDITS = 200
MOST_ATTEMPTS = 10
MOST_NOTEBOOKS = 20


@dataclass
class Notebook:
    """Trees are held as they are spelled in a link."""

    current: str = ""
    done: list[str] = field(default_factory=list)
    undone: list[str] = field(default_factory=list)
    attempts: list[str] = field(default_factory=list)

    def edit(self, tree: str) -> None:
        if tree != self.current:
            self.done, self.undone, self.current = [*self.done, self.current][-MOST_EDITS:], [], tree

    def replace(self, tree: str) -> None:
        """An edit that gives up the present tree, which is kept as an attempt."""
        if tree != self.current and self.current not in {"", *self.attempts}:
            self.attempts = [*self.attempts, self.current][-MOST_ATTEMPTS:]
        self.edit(tree)

    def undo(self) -> None:
        if self.done:
            self.undone.append(self.current)
            self.current = self.done.pop()

    def redo(self) -> None:
        if self.undone:
            self.done.append(self.current)
            self.current = self.undone.pop()


def notebook_for(data: Dataset) -> Notebook:
    """It goes by the rows and not by their names, which change with the language."""
    notebooks: dict[str, Notebook] = st.session_state.setdefault("dt-notebooks", {})
    key = digest((data.X.tobytes(), data.y.tobytes()))
    notebooks[key] = notebooks.pop(key, Notebook())
    if len(notebooks) > MOST_NOTEBOOKS:
        del notebooks[next(iter(notebooks))]
    return notebooks[key]
