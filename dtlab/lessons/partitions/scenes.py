"""A tree beside its rectangles: as it grows, as the rows are rotated, and as a feature changes units."""

from collections import Counter

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.growth.limits import Limits
from dtcore.tree.inspection import used_features
from dtcore.tree.tree import ROOT, Tree
from dtlab.figures.axes import FeatureAxis
from dtlab.figures.charts import line_trace
from dtlab.figures.palette import legend_of
from dtlab.figures.partition import Plane, moving_partition_panel, partition_panel
from dtlab.figures.tree import growing, tree_panel
from dtlab.lessons.partitions.experiment import (
    ANGLES,
    MOST_LEAVES,
    NEW_POINTS,
    Growth,
    Rescaled,
    Rotations,
    compare_units,
    grow_best_first,
    rotate_through_angles,
)
from dtlab.shell.cache import cached
from dtlab.shell.cost import estimate_cost
from dtlab.shell.pool import run_heavy
from dtlab.stage import (
    AtProbe,
    ChartPanel,
    Column,
    Cursor,
    Curve,
    Dot,
    Jump,
    Mark,
    PerStep,
    Row,
    Scene,
    Steps,
    Swatch,
    Text,
    Tile,
    TilesPanel,
    repeating,
)
from dtlab.stage.theme import ACCENT, GOOD, MUTED, WARNING
from dtlab.text import wording
from dtlab.text.translate import _, ngettext

# Growth, one split at a time


growth_of = cached(grow_best_first)
# The lesson opens on the uncut plane. A tree under other limits has been asked for, and so starts whole.
OPENING = Limits(max_depth=3)


@cached
def growth_scene(data: Dataset, criterion: str, limits: Limits) -> Scene:
    growth = growth_of(data, criterion, limits)
    tree, nesting = growth.tree, growing(growth.tree, growth.order)
    steps = range(len(growth.scores))
    # The finished tree needs no pointer to its last split.
    newest = [Mark(PerStep([None, *growth.order[:-1], None][: len(steps)]), label=_("newest split"))]
    drawn_tree = tree_panel(
        tree,
        data,
        nesting=nesting,
        reasons=True,
        marks=newest,
        title=PerStep([_tree_title(data, step + 1, growth.scores[step]) for step in steps]),
    )
    drawn_regions = partition_panel(
        data,
        tree,
        nesting=nesting,
        marks=newest,
        probe=Plane.of(data).probe_at(2 * np.median(data.X / 2, axis=0)),
        title=_("Each leaf is one rectangle. Hover over one, or drag the purple dot."),
    )
    splits = [ngettext("{count} split", "{count} splits", step).format(count=step) for step in steps]
    return Scene(
        _("A tree grows, and carves up the plane"),
        Row(drawn_regions, drawn_tree, shares=(5, 6)),
        Steps(_("Growth"), splits, start=0 if limits == OPENING else steps[-1], play=True, seconds=1.1),
        caption=Text(
            '{story}<br><span class="dt-accent">●</span> {path}',
            story=_growth_caption(growth),
            path=AtProbe(wording.path_sentences(tree)),
        ),
        legend=legend_of(data),
        height=370,
    )


def _tree_title(data: Dataset, leaves: int, score: float) -> str:
    return _("{leaves}, training {score}").format(
        leaves=wording.leaves(leaves), score=wording.named_score(score, data.schema)
    )


def _growth_caption(growth: Growth) -> Text:
    """What happened at each step. The last step also says why growth ended."""
    tree, order = growth.tree, growth.order
    sentences = [
        _(
            "No question yet: one leaf gives every row the same answer. "
            "<b>Where would you cut first?</b> Press play to see."
        )
    ]
    sentences += [_cut_sentence(tree, node) for node in order]
    sentences[-1] = (
        _("<b>{question}</b> is the last cut. Why the leaves stopped: {reasons}.")
        if order
        else _("The tree makes no cut at all. Why it stopped: {reasons}.")
    )
    nodes = [ROOT, *order]

    return Text(
        repeating(sentences),
        question=PerStep([wording.question_at(tree, node) for node in nodes]),
        rows=PerStep([wording.rows(tree.n_rows[node]) for node in nodes]),
        reasons=_stop_counts(tree),
    )


def _cut_sentence(tree: Tree, node: int) -> str:
    left, right = tree.answer[tree.children(node)]
    if not tree.risk_decrease[node]:
        return _("<b>{question}</b> cuts a rectangle of {rows}. It gains nothing, but later cuts may.")
    if tree.schema.classes and left == right:
        return _("<b>{question}</b> cuts a rectangle of {rows}. Both sides answer alike, but impurity falls.")
    return _("<b>{question}</b> cuts a rectangle of {rows} in two.")


def _stop_counts(tree: Tree) -> str:
    counts = Counter(wording.stop_tag(tree, leaf) for leaf in tree.leaves)
    return _(", ").join(
        _("{reason} ({count})").format(reason=tag, count=n) for tag, n in counts.most_common()
    )


# Rotation: a slanted border costs a staircase


@cached
def rotations_of(data: Dataset) -> Rotations:
    return run_heavy(estimate_cost(data, len(ANGLES)), rotate_through_angles, data)


@cached
def rotation_scene(data: Dataset) -> Scene:
    rotations = rotations_of(data)
    reach = max(float(np.abs(view.X).max()) for view in rotations.data)
    x, y = (
        FeatureAxis.of(feature, np.array([-reach, reach])) for feature in rotations.data[0].schema.features
    )
    angles = [f"{angle}°" for angle in ANGLES]
    leaves = [wording.leaves(count) for count in rotations.leaves]
    easiest = Jump(_("Easiest angle"), rotations.easiest[0])
    planes = [Plane(x, y)] * len(ANGLES)
    return Scene(
        _("Turning the data"),
        Row(
            moving_partition_panel(
                rotations.data, rotations.trees, planes, title=_("The same rows, centred and turned")
            ),
            tree_panel(PerStep(rotations.trees), data, title=PerStep(leaves)),
            _angle_chart(rotations),
            shares=(4, 5, 3),
        ),
        Steps(_("Angle"), angles, play=True, jumps=[easiest], seconds=0.35),
        caption=_rotation_caption(rotations, angles, leaves),
        legend=legend_of(data),
        height=430,
    )


def _rotation_caption(rotations: Rotations, angles: list[str], leaves: list[str]) -> Text:
    schema = rotations.data[0].schema
    scores = [wording.named_score(score, schema) for score in rotations.scores]
    sentence = (
        _("At {angle} the tree needs <b>{leaves}</b> for training {score}. At {best} it needs {fewest}.")
        if rotations.all_fit
        else _("At {angle}: training <b>{score}</b> with {leaves}. At {best}: {most} with {fewest}.")
    )
    easiest, best = rotations.easiest, rotations.easiest[0]
    at_best = (
        _("{angle} is the easiest angle: <b>{leaves}</b>, with training <b>{score}</b>.")
        if len(easiest) == 1
        else _("No angle is easier than {angle}: <b>{leaves}</b>, with training <b>{score}</b>.")
    )
    return Text(
        repeating(at_best if step in easiest else sentence for step in range(len(angles))),
        angle=PerStep(angles),
        leaves=PerStep(leaves),
        score=PerStep(scores),
        best=angles[best],
        fewest=leaves[best],
        most=scores[best],
    )


def _angle_chart(rotations: Rotations) -> ChartPanel:
    if rotations.all_fit:
        title, heights = _("Leaves needed"), np.array(rotations.leaves)
        y_axis: dict[str, object] = {"rangemode": "tozero", "dtick": 1 if heights.max() < 8 else None}
    else:
        title = _("Training score with at most {leaves}").format(leaves=wording.leaves(MOST_LEAVES))
        heights, y_axis = (
            np.array(rotations.scores),
            {"tickformat": ".1%" if rotations.data[0].schema.classes else ""},
        )
    x_axis = {"title": {"text": _("Angle")}, "dtick": 15, "ticksuffix": "°", "range": [-3, ANGLES[-1] + 3]}
    curve = line_trace(ANGLES, heights, ACCENT)
    return ChartPanel(
        figure={"data": [curve], "layout": {"xaxis": x_axis, "yaxis": y_axis, "margin": {"t": 6}}},
        overlays=[Cursor(PerStep(ANGLES), color=MUTED), Dot(PerStep(ANGLES), PerStep(heights))],
        title=title,
        alt=_("How hard the rows are for a tree, by the angle at which it sees them."),
    )


# Other units: the thresholds change, and the partition of the rows does not


unit_comparison_of = cached(compare_units)


@cached
def units_scene(data: Dataset) -> Scene:
    comparison = unit_comparison_of(data)
    rescaled = comparison.rescaled
    views, trees = [each.data for each in rescaled], [each.tree for each in rescaled]
    across, up = (PerStep([each.changed_points[:, column] for each in rescaled]) for column in (0, 1))
    changed = Curve(across, up, "points", width=2.6, color=WARNING)
    pictures = Row(
        partition_panel(data, comparison.tree, overlays=[changed], title=_("As measured")),
        moving_partition_panel(views, trees, [Plane.of(view) for view in views], title=_("Rescaled")),
        tree_panel(PerStep(trees), data, title=_("The tree, grown again")),
    )
    names = [_("Metres to centimetres"), _("Celsius to Fahrenheit"), _("Logarithm")]
    return Scene(
        _("Changing a feature's units"),
        Column(pictures, _change_tiles(rescaled, len(data))),
        Steps(
            _("Horizontal axis"),
            [view.schema.names[0] for view in views],
            jumps=[Jump(name, step) for step, name in enumerate(names)],
        ),
        caption=PerStep([_units_caption(each) for each in rescaled]),
        legend=[*legend_of(data), Swatch(_("answer changed"), WARNING)],
        height=430,
    )


def _change_tiles(rescaled: list[Rescaled], n_rows: int) -> TilesPanel:
    def tile(label: str, counts: list[int], total: int) -> Tile:
        values = [_("{count} of {total}").format(count=f"{count:,}", total=f"{total:,}") for count in counts]
        return Tile(label, PerStep(values), color=PerStep([WARNING if count else GOOD for count in counts]))

    moved, changed = [each.moved_rows for each in rescaled], [len(each.changed_points) for each in rescaled]
    return TilesPanel(
        tiles=[
            tile(_("Training rows that changed leaf"), moved, n_rows),
            tile(_("Random new points that changed answer"), changed, NEW_POINTS),
        ]
    )


def _units_caption(rescaled: Rescaled) -> str:
    if rescaled.moved_rows:
        return _("Some values are too close to stay apart after rescaling, so some rows changed leaf.")
    if 0 not in used_features(rescaled.tree):
        return _("The tree never asks about this feature, so its units change nothing.")
    if len(rescaled.changed_points):
        return _(
            "The rows keep their order, and so their leaves. But midpoints move within the gaps between rows."
        )
    return _("The thresholds are new, but no row changed leaf and none of the new points changed answer.")
