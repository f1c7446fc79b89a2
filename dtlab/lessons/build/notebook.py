"""What a visitor has built on one set of rows: the edits to undo and redo, and earlier attempts."""

from dataclasses import asdict, dataclass, field

from dtcore.data.dataset import Dataset
from dtlab.shell.cache import digest
from dtlab.shell.settings import Kept

MOST_EDITS = 200
MOST_ATTEMPTS = 10
MOST_NOTEBOOKS = 20
# Of all the trees in all of a visitor's notebooks, which their browser has to hold.
MOST_LETTERS = 200_000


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


class KeptNotebook:
    """The notebook of some rows. Those of an upload quote it, so they are forgotten with it."""

    def __init__(self, data: Dataset, *, uploaded: bool = False) -> None:
        # It goes by the rows and not by their names, which change with the language.
        self._name = digest((data.X.tobytes(), data.y.tobytes()))[:16]
        self._all: Kept[dict[str, Notebook]] = Kept(
            "upload.notebooks" if uploaded else "build.notebooks",
            default={},
            read=lambda kept: {name: Notebook(**fields) for name, fields in dict(kept).items()},
            write=lambda notebooks: {name: asdict(notebook) for name, notebook in notebooks.items()},
        )

    @property
    def value(self) -> Notebook:
        return self._all.value.get(self._name, Notebook())

    def set(self, notebook: Notebook) -> None:
        others = [pair for pair in self._all.value.items() if pair[0] != self._name]
        notebooks = dict([*others, (self._name, notebook)][-MOST_NOTEBOOKS:])
        _make_room(list(notebooks.values()))
        self._all.set(notebooks)


def _make_room(notebooks: list[Notebook]) -> None:
    """Edits go before attempts, and the oldest first. The present trees stay."""
    lists = [trees for each in notebooks for trees in (each.done, each.undone)]
    lists += [each.attempts for each in notebooks]
    excess = sum(len(tree) for trees in lists for tree in trees) - MOST_LETTERS
    for trees in lists:
        while trees and excess > 0:
            excess -= len(trees.pop(0))
