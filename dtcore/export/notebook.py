"""A tree as a plain SVG that needs no drawing library: what a fitted model shows in a notebook."""

from html import escape
from unicodedata import east_asian_width

import numpy as np

from dtcore.arrays import Floats
from dtcore.export.plain import one_line
from dtcore.tables.text import shorten
from dtcore.tree import phrases, stops
from dtcore.tree.description import Description, rows_in
from dtcore.tree.inspection import depth_within
from dtcore.tree.tree import ROOT, Tree

_MOST_LEAVES = 32
_LONGEST_LABEL = 48
_LETTER, _PADDING, _GAP, _BOX_HEIGHT, _LEVEL = 7.4, 20, 12, 62, 104
_FRAME = 'rx="6" fill="#fff" stroke="#9aa3ad"'
# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#999999")


def to_svg(tree: Tree) -> str:
    """Each box names the condition that leads to it. A large tree shows its top levels only."""
    cut = tree.depth >= depth_within(tree, _MOST_LEAVES)
    top, leaves = tree.collapse(cut, stops.PRUNED), tree.leaves_below
    sizes = zip(rows_in(top).tolist(), leaves[tree.surviving(cut)].tolist(), strict=True)
    labels = [_labels(top, node, n_rows, below) for node, (n_rows, below) in enumerate(sizes)]
    widths = np.array([max(map(_text_width, lines)) + _PADDING for lines in labels])
    x, width = _centres(top, widths)
    y = top.depth * _LEVEL + _GAP
    edges = [
        f'<path d="M{x[parent]:.0f} {y[parent] + _BOX_HEIGHT} L{x[node]:.0f} {y[node]}" stroke="#9aa3ad" '
        f'stroke-width="{1 + 6 * top.weight[node] / top.weight[ROOT]:.1f}" stroke-linecap="round"/>'
        for node, parent in enumerate(top.parent.tolist())
        if node != ROOT
    ]
    boxes = [
        f'<g transform="translate({x[node]:.0f} {y[node]})">{_box(top, node, labels[node], widths[node])}</g>'
        for node in range(len(top))
    ]
    height = y[-1] + _BOX_HEIGHT + _GAP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height}" '
        f'viewBox="0 0 {width:.0f} {height}" role="img" '
        'font-family="sans-serif" font-size="13" text-anchor="middle">'
        f"<title>A decision tree. Leaves: {tree.n_leaves}. Depth: {tree.max_depth}.</title>"
        f"{''.join(edges + boxes)}</svg>"
    )


def _labels(tree: Tree, node: int, n_rows: float, leaves_below: int) -> tuple[str, str, str]:
    words = Description(tree.schema)
    heading, rows = words.condition_at(tree, node) or tree.schema.target, f"n = {phrases.number(n_rows)}"
    if not tree.is_leaf[node]:
        return _short(heading), "", rows
    return (
        _short(heading),
        _short(words.answer(tree, node)) if leaves_below == 1 else f"{leaves_below} leaves…",
        rows,
    )


def _short(text: str) -> str:
    return one_line(shorten(text, _LONGEST_LABEL))


def _text_width(text: str) -> float:
    return _LETTER * sum(1.8 if east_asian_width(letter) in "WF" else 1 for letter in text)


def _centres(tree: Tree, widths: Floats) -> tuple[Floats, float]:
    """Each node gets room for itself or for its children, whichever is more, and stands in the middle."""
    room = widths + _GAP
    for node in np.flatnonzero(~tree.is_leaf)[::-1].tolist():
        room[node] = max(room[node], room[tree.children(node)].sum())
    x = room / 2
    for node in np.flatnonzero(~tree.is_leaf).tolist():
        rooms = room[tree.children(node)]
        x[tree.children(node)] = x[node] - rooms.sum() / 2 + rooms.cumsum() - rooms / 2
    return x, float(room[ROOT])


def _box(tree: Tree, node: int, labels: tuple[str, str, str], width: float) -> str:
    heading, answer, rows = map(escape, labels)
    parts = [
        f'<rect x="{-width / 2:.0f}" width="{width:.0f}" height="{_BOX_HEIGHT}" {_FRAME}/>',
        f'<text y="17" fill="#1b1f24">{heading}</text>',
        f'<text y="33" fill="#1b1f24" font-weight="bold">{answer}</text>',
        f'<text y="{48 if answer else 39}" fill="#57606a" font-size="12">{rows}</text>',
    ]
    if tree.schema.classes:
        bars = tree.output[node] * (width - _PADDING)
        starts = bars.cumsum() - bars - bars.sum() / 2
        parts += [
            f'<rect x="{starts[code]:.1f}" y="52" width="{bars[code]:.1f}" height="5" '
            f'fill="{_COLOURS[code % len(_COLOURS)]}"/>'
            for code in np.flatnonzero(bars)
        ]
    return "".join(parts)
