"""Undo and redo, for anything that a visitor edits."""

from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

T = TypeVar("T")


@dataclass
class History(Generic[T]):
    """The present state, and those that Undo and Redo lead to. In both lists the nearest is last."""

    # The visitor's browser has to hold them all.
    most_edits: ClassVar[int] = 200

    current: T
    done: list[T] = field(default_factory=list)
    undone: list[T] = field(default_factory=list)

    def edit(self, state: T) -> None:
        """An edit that changes nothing is not recorded. Any other leaves nothing to redo."""
        if state != self.current:
            self.done = [*self.done, self.current][-self.most_edits :]
            self.current, self.undone = state, []

    def undo(self) -> None:
        if self.done:
            self.undone.append(self.current)
            self.current = self.done.pop()

    def redo(self) -> None:
        if self.undone:
            self.done.append(self.current)
            self.current = self.undone.pop()
