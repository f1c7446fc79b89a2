"""The visitor's tree beside the chosen cut and the scores, and the algorithms' trees."""

from dataclasses import dataclass, field

import numpy as np

from dtcore.arrays import TOLERANCE
from dtcore.data.dataset import Dataset
from dtcore.data.schema import Schema
from dtcore.growth.candidates import measure_split
from dtcore.growth.criteria import criterion_named
from dtcore.growth.nodewise import Address
from dtcore.tree.splits import ThresholdSplit
from dtcore.tree.tree import Tree
from dtlab import arithmetic
from dtlab.figures.cuts import Cuts, cut_bars, cut_caption, cut_chart, cut_steps, cuts_of
from dtlab.figures.palette import class_swatches, legend_of
from dtlab.figures.partition import Plane, partition_panel
from dtlab.figures.tree import tree_panel
from dtlab.lessons.build.exercise import Exercise
from dtlab.lessons.build.experiment import Cut, HandBuiltTree, Plan, TreeScores, distinct_values, ticked_split
from dtlab.shell.cache import cached
from dtlab.stage import (
    Bar,
    BarsPanel,
    Column,
    Cursor,
    Curve,
    Overlay,
    Panel,
    PerStep,
    Row,
    Scene,
    Steps,
    Swatch,
    TableColumn,
    TablePanel,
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


@cached
def editor_scene(exercise: Exercise, plan: Plan, address: Address, cut: Cut | str) -> Scene:
    """In place of a cut, the reason why there can be none."""
    built = HandBuiltTree(exercise.data, exercise.criterion, plan)
    view = _cut_view(built, address, cut)
    tree = tree_panel(
        built.tree,
        exercise.data,
        title=_("Your tree: click a node"),
        selectable=True,
        selected=built.nodes[address],
    )
    return Scene(
        title=_("A tree built by hand"),
        layout=Row(
            view.picture, tree, Column(*view.readouts, *_scoreboard(exercise, built.tree)), shares=[8, 9, 6]
        ),
        steps=view.steps,
        caption=view.caption,
        legend=legend_of(exercise.data),
    )


@cached
def algorithms_scene(exercise: Exercise, depth: int) -> Scene:
    trees = {_("Greedy"): exercise.greedy(depth), _("Optimal"): exercise.optimal(depth)}
    panels = [
        tree_panel(tree, exercise.data, title=name, link=name)
        for name, tree in trees.items()
        if isinstance(tree, Tree)
    ]
    return Scene(
        title=_("The algorithms' trees"), layout=Row(*panels), legend=legend_of(exercise.data), height=320
    )


# The chosen node's rows with the cut through them, and what the cut gains


@dataclass(frozen=True, eq=False)
class _CutView:
    picture: Panel
    caption: Words
    readouts: list[Panel] = field(default_factory=list)
    steps: Steps | None = None


def _cut_view(built: HandBuiltTree, address: Address, cut: Cut | str) -> _CutView:
    node, rows = built.nodes[address], built.rows_at(address)
    if isinstance(cut, str):
        return _uncut_view(built, node, cut)
    if rows.schema.features[cut.feature].is_categorical:
        return _category_view(rows, built.criterion, cut)
    cuts = cuts_of(rows, cut.feature, built.criterion, cut.blanks)
    return _threshold_view(built, node, cuts) if cuts else _uncut_view(built, node, "")


def first_step(cuts: Cuts) -> int:
    """Not at the best cut, nor in the middle: either would give the answer away."""
    return len(cuts) // 3


def _uncut_view(built: HandBuiltTree, node: int, obstacle: str) -> _CutView:
    """For a node that cannot be cut."""
    if _is_plane(built.data):
        return _CutView(_partition(built, node, []), obstacle)
    lines = [wording.path_sentence(built.tree, node)]
    return _CutView(TextPanel(title=wording.rows(built.tree.n_rows[node]), lines=lines), obstacle)


def _threshold_view(built: HandBuiltTree, node: int, cuts: Cuts) -> _CutView:
    gains = PerStep([arithmetic.figure(gain, cuts.decimals) for gain in cuts.gain.tolist()])
    picture = _partition(built, node, _cut_line(built, node, cuts, gains)) if _is_plane(built.data) else None
    return _CutView(
        picture or cut_chart(cuts, gains=False),
        cut_caption(cuts),
        [_gain_tile(built.criterion, gains), cut_bars(cuts)],
        cut_steps(cuts, start=first_step(cuts), jump=False),
    )


def _category_view(rows: Dataset, criterion: str, cut: Cut) -> _CutView:
    picture = _category_bars(rows, criterion, cut)
    if (split := ticked_split(rows, cut)) is None:
        return _CutView(picture, _("Tick some of the categories, but not all."))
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
    return _CutView(picture, caption, [_gain_tile(criterion, gain)])


def _is_plane(data: Dataset) -> bool:
    kinds = [feature.is_categorical for feature in data.schema.features]
    return kinds == [False, False] and not np.isnan(data.X).any()


def _partition(built: HandBuiltTree, node: int, overlays: list[Overlay]) -> Panel:
    title = _("Drag the cut, or click another leaf") if overlays else _("Click a leaf")
    return partition_panel(
        built.data, built.tree, overlays=overlays, selectable=True, selected=node, title=title
    )


def _cut_line(built: HandBuiltTree, node: int, cuts: Cuts, gains: Words) -> list[Overlay]:
    """A guide across the whole plane to drag, drawn solid where it cuts the node's region."""
    at = np.array([split.threshold for split in cuts.splits if isinstance(split, ThresholdSplit)])
    left, right, bottom, top = Plane.of(built.data).boxes(built.tree, node)[0]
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


# The visitor's tree against greedy and the optimal tree


def _scoreboard(exercise: Exercise, mine: Tree) -> tuple[TablePanel, TextPanel]:
    depth, schema = exercise.comparison_depth(mine), mine.schema
    you, greedy = exercise.rows.scores_of(mine), exercise.rows.scores_of(exercise.greedy(depth))
    best = exercise.optimal(depth)
    optimal = exercise.rows.scores_of(best) if isinstance(best, Tree) else None
    rows = [you, greedy, optimal]
    title = _("Accuracy at depth {depth}") if schema.classes else _("R² at depth {depth}")
    table = TablePanel(
        title=title.format(depth=depth),
        columns=[
            TableColumn(_("Tree"), [_("Your tree"), _("Greedy"), _("Optimal")]),
            TableColumn(
                _("Training"), [wording.score(row.training if row else None, schema) for row in rows]
            ),
            TableColumn(
                _("Validation"), [wording.score(row.validation if row else None, schema) for row in rows]
            ),
            TableColumn(_("Leaves"), [str(row.leaves) if row else wording.NO_FIGURE for row in rows]),
        ],
        strong=[0],
    )
    return table, TextPanel(lines=[Text(verdict(you, greedy, optimal, schema))])


def verdict(you: TreeScores, greedy: TreeScores, optimal: TreeScores | None, schema: Schema) -> str:
    if you.leaves == 1:
        return _("Make your first split.")
    lead = _compare(you.training, greedy.training)
    if lead < 0:
        sentences = [_("Greedy is ahead on the training rows.")]
    elif lead > 0:
        sentences = [_("<b>You beat greedy</b> on the training rows.")]
    elif you.leaves < greedy.leaves:
        sentences = [_("<b>You match greedy with fewer leaves.</b>")]
    else:
        sentences = [_("You are level with greedy on the training rows.")]
    if lead and _look_alike(you.training, greedy.training, schema):
        sentences.append(_("The gap is too small to show in the figures."))
    if optimal and _compare(you.training, optimal.training) == 0:
        sentences.append(_("No tree of this depth makes fewer errors."))
    if you.validation is not None and greedy.validation is not None:
        is_seen = not _look_alike(you.validation, greedy.validation, schema)
        validation_lead = is_seen * _compare(you.validation, greedy.validation)
        if validation_lead < 0 <= lead:
            sentences.append(_("But greedy does better on the validation rows."))
        elif lead <= 0 < validation_lead:
            sentences.append(_("But yours does better on the validation rows."))
    return " ".join(sentences)


def _look_alike(mine: float, theirs: float, schema: Schema) -> bool:
    return wording.score(mine, schema) == wording.score(theirs, schema)


def _compare(mine: float, theirs: float) -> int:
    return (mine > theirs + TOLERANCE) - (mine < theirs - TOLERANCE)
