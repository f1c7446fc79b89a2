"""The left of the workbench: the chosen node's rows with the cut through them, and what the cut gains."""

from dataclasses import dataclass, field

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import measure_split
from dtcore.growth.criteria import criterion_named
from dtcore.tree.splits import ThresholdSplit
from dtlab import arithmetic
from dtlab.figures.cuts import Cuts, cut_bars, cut_caption, cut_chart, cut_steps
from dtlab.figures.palette import class_swatches
from dtlab.figures.partition import Plane, partition_panel
from dtlab.lessons.build.cutter import Cut, distinct_values, first_step, ticked_split
from dtlab.lessons.build.experiment import Draft
from dtlab.stage import (
    Bar,
    BarsPanel,
    Cursor,
    Curve,
    Overlay,
    Panel,
    PerStep,
    Steps,
    Swatch,
    Text,
    TextPanel,
    Tile,
    TilesPanel,
    Words,
)
from dtlab.stage.theme import ACCENT, MUTED
from dtlab.text import wording
from dtlab.text.translate import _

_MOST_BARS = 12


@dataclass(frozen=True, eq=False)
class CutView:
    picture: Panel
    caption: Words
    readouts: list[Panel] = field(default_factory=list)
    steps: Steps | None = None


def idle_view(draft: Draft, node: int, obstacle: str) -> CutView:
    """For a node that cannot be cut."""
    if _is_plane(draft.data):
        return CutView(_partition(draft, node, []), obstacle)
    lines = [wording.path_sentence(draft.tree, node)]
    return CutView(TextPanel(title=wording.rows(draft.tree.n_rows[node]), lines=lines), obstacle)


def threshold_view(draft: Draft, node: int, cuts: Cuts) -> CutView:
    gains = PerStep([arithmetic.figure(gain, cuts.decimals) for gain in cuts.gain.tolist()])
    picture = _partition(draft, node, _knife(draft, node, cuts, gains)) if _is_plane(draft.data) else None
    return CutView(
        picture or cut_chart(cuts, gains=False),
        cut_caption(cuts),
        [_gain_tile(draft.criterion, gains), cut_bars(cuts)],
        cut_steps(cuts, start=first_step(cuts), jump=False),
    )


def category_view(rows: Dataset, criterion: str, cut: Cut) -> CutView:
    picture = _category_bars(rows, criterion, cut)
    if (split := ticked_split(rows, cut)) is None:
        return CutView(picture, _("Tick some of the categories, but not all."))
    measured = measure_split(rows, split, criterion_named(criterion, rows.schema))
    gain = arithmetic.figure(measured.gain, arithmetic.decimals_of(criterion, measured.node.impurity[0]))
    caption = Text(
        _("<b>{question}</b> sends {left} left and {right} right. Its {measure} is <b>{gain}</b>."),
        question=wording.question(split, rows.schema),
        left=wording.rows(measured.children.n_rows[0]),
        right=wording.number(measured.children.n_rows[1]),
        measure=arithmetic.gain_name(criterion),
        gain=gain,
    )
    return CutView(picture, caption, [_gain_tile(criterion, gain)])


def _is_plane(data: Dataset) -> bool:
    kinds = [feature.is_categorical for feature in data.schema.features]
    return kinds == [False, False] and not np.isnan(data.X).any()


def _partition(draft: Draft, node: int, overlays: list[Overlay]) -> Panel:
    title = _("Drag the cut, or click another leaf") if overlays else _("Click a leaf")
    return partition_panel(
        draft.data, draft.tree, overlays=overlays, selectable=True, selected=node, title=title
    )


def _knife(draft: Draft, node: int, cuts: Cuts, gains: Words) -> list[Overlay]:
    """A guide across the whole plane to drag, drawn solid where it cuts the node's region."""
    at = np.array([split.threshold for split in cuts.splits if isinstance(split, ThresholdSplit)])
    left, right, bottom, top = Plane.of(draft.data).boxes(draft.tree, node)[0]
    ends = PerStep([[cut, cut] for cut in at.tolist()])
    label = Text("{name} {gain}", name=arithmetic.gain_name(cuts.criterion), gain=gains)
    if cuts.column == 0:
        return [Curve(ends, [bottom, top], width=3), Cursor(PerStep(at), label, dashed=True)]
    return [Curve([left, right], ends, width=3), Cursor(PerStep(at), label, along="y", dashed=True)]


def _gain_tile(criterion: str, gain: Words) -> TilesPanel:
    return TilesPanel(tiles=[Tile(arithmetic.gain_name(criterion), gain, color=ACCENT)])


def _category_bars(rows: Dataset, criterion: str, cut: Cut) -> BarsPanel:
    """The commonest categories, each with its classes or its typical target, and the side that it goes to."""
    schema, values = rows.schema, distinct_values(rows, cut.feature)
    place = np.unique(rows.X[:, cut.feature], return_inverse=True)[1]
    each = criterion_named(criterion, schema).summarise(rows.y, rows.weight, place, len(values))
    shown = np.sort(np.argsort(-each.n_rows, kind="stable")[:_MOST_BARS]).tolist()

    def bar(at: int) -> Bar:
        name = wording.cell(values[at], schema.features[cut.feature])
        side = _("left") if at in cut.ticks else _("right")
        if schema.classes:
            return Bar(name, each.value[at], side)
        return Bar(name, [each.weight[at]], f"{schema.target} ≈ {wording.number(each.value[at, 0])} · {side}")

    title = schema.names[cut.feature]
    if len(shown) < len(values):
        title = _("{feature}: the {count} commonest categories").format(feature=title, count=len(shown))
    return BarsPanel(
        title=title,
        bars=[bar(at) for at in shown],
        swatches=class_swatches(schema) or [Swatch(_("rows"), MUTED)],
        total=float(each.weight.max()),
    )
