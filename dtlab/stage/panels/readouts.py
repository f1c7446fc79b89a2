"""Panels of words and figures: text, class bars, tiles and tables."""

from collections.abc import Sequence
from dataclasses import dataclass

from dtlab.stage.live import Live, Numbers, Words
from dtlab.stage.parts import Panel, PanelChoice, Swatch


@dataclass(frozen=True, eq=False, kw_only=True)
class TextPanel(Panel):
    """One paragraph, or one line of a formula, for each of `lines`."""

    kind = "text"

    lines: Sequence[Words]


@dataclass(frozen=True, eq=False)
class Bar:
    """A bar divided among the panel's swatches in proportion to `counts`."""

    label: Words
    counts: Live[Numbers]
    note: Words = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class BarsPanel(Panel):
    """With `total`, a bar's length shows its sum out of that; without, every bar is full."""

    kind = "bars"

    bars: Sequence[Bar]
    swatches: Sequence[Swatch]
    total: float | None = None


@dataclass(frozen=True, eq=False)
class Tile:
    label: Words
    value: Words
    note: Words = ""
    color: Live[str] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class TilesPanel(Panel):
    kind = "tiles"

    tiles: Sequence[Tile]


@dataclass(frozen=True, eq=False)
class TableColumn:
    """A column of plain text. With `order`, it sorts by those numbers and is aligned to the right."""

    title: str
    cells: Live[Sequence[str]]
    order: Live[Numbers] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class TablePanel(Panel):
    """A sortable table. A row with a step is lit at that step, and choosing the row goes there."""

    kind = "table"

    columns: Sequence[TableColumn]
    row_steps: Sequence[int | None] | None = None
    strong: Live[Sequence[int]] = ()  # rows in bold, such as the winners
    event: str = ""  # if set, choosing a row also sends this event to Python, with the row's place

    @property
    def choices(self) -> Sequence[PanelChoice]:
        return [PanelChoice("sort", r"\d+_(up|down)", of_data=False)]
