"""A small table typed by hand. Its cells are text, and are read as those of an uploaded file are."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import combinations, product
from typing import Any, NamedTuple, Self

import pandas as pd

from dtcore.data.dataset import Dataset
from dtcore.notes import InputError, Note
from dtcore.tables import Selection, choose_columns, read_table
from dtlab.lessons.draw.sketch import MOST_UNDONE
from dtlab.shell.data.samples import in_order_of, load_sample
from dtlab.shell.settings import Kept
from dtlab.text.translate import LANGUAGES, current_language, use_language

MAX_ROWS, MAX_COLUMNS = 200, 12
# Of all the tables that Undo can return to, which the visitor's browser has to hold.
MOST_LETTERS = 200_000
# Names that have less than this share of their letters in common are taken as unrelated.
_ALIKE = 0.6


class Cells(NamedTuple):
    columns: list[str]
    rows: list[list[str | None]]

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.rows, columns=self.columns, dtype="string")

    def renamed(self, names: list[str]) -> Self:
        """A column that stays or is renamed keeps its cells, and a new one is blank."""
        former = {name: name for name in self.columns} | _renamings(self.columns, names)
        rows = [dict(zip(self.columns, row, strict=True)) for row in self.rows]
        return type(self)(names, [[row.get(former.get(name, "")) for name in names] for row in rows])


@dataclass
class Sheet:
    """It began as a sample, in `language`."""

    cells: Cells
    language: str
    earlier: list[Cells] = field(default_factory=list)

    def change(self, cells: Cells) -> None:
        if cells != self.cells:
            self.earlier, self.cells = [*self.earlier, self.cells][-MOST_UNDONE:], cells
            while len(self.earlier) > 1 and len(str(self.earlier)) > MOST_LETTERS:
                del self.earlier[0]

    def undo(self) -> None:
        if self.earlier:
            self.cells = self.earlier.pop()

    def read(self) -> Selection:
        return in_order_of(_sample(self.language).schema, read_sheet(self.cells.frame()))


def _read(kept: dict[str, Any]) -> Sheet:
    if kept["language"] not in LANGUAGES:
        raise ValueError("not a language of the lab")
    return Sheet(Cells(*kept["cells"]), kept["language"], [Cells(*cells) for cells in kept["earlier"]])


SHEET: Kept[Sheet | None] = Kept("draw.table", default=None, read=_read, write=vars)


def sheet() -> Sheet:
    """A copy of the visitor's table. Until they change it, it follows their language."""
    if mine := SHEET.value:
        return mine
    frame = _sample(current_language()).to_frame().astype(str)
    return Sheet(Cells(list(frame.columns), frame.to_numpy().tolist()), current_language())


def _sample(language: str) -> Dataset:
    with use_language(language):
        return load_sample("buyers")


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
