"""Still pictures made of plain HTML, so that they print, follow the theme and can be read aloud."""

from collections.abc import Callable, Collection

from dtcore.tree.tree import ROOT, Tree
from dtlab.figures.axes import FeatureAxis
from dtlab.figures.partition import Plane
from dtlab.paper.markup import Markup, block, join, tag
from dtlab.stage.theme import class_color, on_paper
from dtlab.text import wording
from dtlab.text.translate import _

# Further lines for a node's card.
Notes = Callable[[int], list[str]]


def tree_picture(tree: Tree, notes: Notes = lambda node: [], lit: Collection[int] = ()) -> Markup:
    """A small tree, from the top down. The nodes in `lit` stand out."""
    drawn: dict[int, Markup] = {}
    for node in reversed(range(len(tree))):
        below = [drawn[child] for child in tree.children(node)]
        branches = tag("ul", *below) if below else ""
        drawn[node] = tag("li", _edge(tree, node), _card(tree, node, notes(node), node in lit), branches)
    return block("dt-wide", tag("ul", drawn[ROOT], css="dt-diagram"))


def tree_outline(tree: Tree) -> Markup:
    """A tree of any width, as an indented list of conditions."""
    lines = []
    for node in tree.depth_first()[len(tree) > 1 :]:
        condition = wording.condition(tree.condition(node), tree.schema) if node != ROOT else ""
        answer = join(" → ", tag("b", wording.answer(tree, node)), f" ({wording.rows(tree.weight[node])})")
        indent = tag("span", "│" * (int(tree.depth[node]) - 1), css="dt-indent", aria_hidden="true")
        lines.append(tag("div", indent, condition, answer if tree.is_leaf[node] else ""))
    return block("dt-outline", *lines)


def partition_picture(tree: Tree, side: int, title: str) -> Markup:
    """The regions of a tree on two features that both run from 0 to `side`."""
    across, up = (FeatureAxis(feature, 0, side) for feature in tree.schema.features)
    plane = Plane(across, up)
    parts, spoken = [], []
    for leaf in tree.leaves.tolist():
        answer = wording.answer(tree, leaf)
        spoken.append(f"{wording.conditions(tree.region(leaf), tree.schema)} → {answer}")
        for box in plane.boxes(tree, leaf):
            left, right, bottom, top = (100 * edge / side for edge in box)
            place = f"left:{left:g}%;width:{right - left:g}%;bottom:{bottom:g}%;height:{top - bottom:g}%"
            parts.append(tag("span", answer, css="dt-region", style=f"{place};{_tint(tree, leaf)}"))
    for tick in range(0, side + 1, 2):
        parts.append(tag("span", tick, css="dt-tick-x", style=f"left:{100 * tick / side:g}%"))
        parts.append(tag("span", tick, css="dt-tick-y", style=f"bottom:{100 * tick / side:g}%"))
    names = [
        tag("span", name, css=f"dt-name-{axis}") for name, axis in zip(tree.schema.names, "xy", strict=False)
    ]
    square = tag("div", *parts, *names, css="dt-square", role="img", aria_label="; ".join(spoken))
    return tag("figure", tag("figcaption", title), square)


def _edge(tree: Tree, node: int) -> Markup:
    return join() if node == ROOT else tag("span", wording.edge_to(tree, node), css="dt-edge")


def _card(tree: Tree, node: int, notes: list[str], is_lit: bool) -> Markup:
    split = tree.splits[node]
    heading = _("{question}?").format(question=wording.question(split, tree.schema)) if split else ""
    return tag(
        "span",
        tag("b", heading or wording.answer(tree, node)),
        *(tag("small", note) for note in notes),
        css="dt-node dt-lit" if is_lit else "dt-node",
        style="" if split else _tint(tree, node),
    )


def _tint(tree: Tree, node: int) -> str:
    return f"background:{on_paper(class_color(tree.answer[node]))}38" if tree.schema.classes else ""
