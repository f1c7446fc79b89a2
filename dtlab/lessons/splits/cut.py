"""The main picture: pick a node and a feature, and drag the cut."""

from dataclasses import replace

import streamlit as st

from dtlab.figures.cuts import (
    Cuts,
    cut_arithmetic,
    cut_bars,
    cut_caption,
    cut_chart,
    cut_legend,
    cut_steps,
    cuts_of,
)
from dtlab.figures.palette import legend_of
from dtlab.figures.tree import tree_panel
from dtlab.lessons.splits import controls
from dtlab.lessons.splits.node import Focus, disputes, most_compared, view_of, view_with_progress
from dtlab.lessons.splits.verdict import ranking_scene, say_what_is_not_tried, verdict
from dtlab.shell.cache import cached
from dtlab.shell.picture import show_picture
from dtlab.shell.pool import showing_progress
from dtlab.stage import Column, Invitation, Mark, Row, Scene, Swatch, Text, TextPanel, TreePanel, Words
from dtlab.stage.theme import WARNING
from dtlab.text import wording
from dtlab.text.translate import _

_HEIGHT = 405


def show_cut(focus: Focus) -> None:
    view = view_with_progress(focus)
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        column = controls.choose_feature(view) if view.columns else None
        cuts = None if column is None else cuts_at(focus, column, None, controls.SUBSET.value)
        blanks = None if cuts is None or cuts.blanks is None else controls.choose_blanks(cuts.blanks)
        controls.choose_criterion(focus, column)
    with showing_progress(_("Scoring every candidate")):
        scene = _scene(focus, column, blanks, controls.SUBSET.value)
    show_picture(scene, "cut", on_select=lambda node: controls.go_to_node(focus, node))
    say_what_is_not_tried(view)
    if view.columns:
        show_picture(
            ranking_scene(focus),
            "ranking",
            on_event=lambda _name, row: controls.go_to_feature(view.columns[row]),
        )


@cached
def cuts_at(focus: Focus, column: int, blanks: int | None = None, subset: int | None = None) -> Cuts | None:
    return cuts_of(view_of(focus).rows, column, focus.criterion, blanks, subset)


@cached
def _scene(focus: Focus, column: int | None, blanks: int | None, subset: int | None) -> Scene:
    view = view_of(focus)
    cuts = None if column is None else cuts_at(focus, column, blanks, subset)
    if cuts is None:
        return _leaf_scene(focus)
    chart = replace(cut_chart(cuts, view.best_gains), title=view.place)
    return Scene(
        title=_("Which question is best?"),
        layout=Row(chart, Column(cut_bars(cuts), cut_arithmetic(cuts)), _tree(focus), shares=[4.3, 4.4, 3.3]),
        steps=cut_steps(cuts),
        caption=Text("{cut}<br>{verdict}", cut=cut_caption(cuts), verdict=verdict(view)),
        legend=[*cut_legend(cuts), *_dispute_legend(focus)],
        height=_HEIGHT,
    )


def _leaf_scene(focus: Focus) -> Scene:
    view = view_of(focus)
    lines: list[Words] = [
        _("This node is a leaf, and answers {answer}.").format(answer=wording.answer(view.tree, view.node)),
        wording.stop_reason(view.tree, view.node),
        Invitation(_("Click a node that asks a question to see its candidates.")),
    ]
    layout = Row(TextPanel(title=view.place, lines=lines), _tree(focus), shares=[1, 2])
    return Scene(_("A leaf"), layout, legend=legend_of(focus.data), height=_HEIGHT)


def _tree(focus: Focus) -> TreePanel:
    view = view_of(focus)
    # The ring of the chosen node takes precedence; the caption tells of its dispute.
    disputed = [node for node in disputes(focus.data, focus.criterion).tolist() if node != view.node]
    return tree_panel(
        view.tree,
        focus.data,
        title=Invitation(_("Click any node"), _("The node in its tree")),
        selectable=True,
        selected=view.node,
        marks=[Mark(node, "warning") for node in disputed],
    )


def _dispute_legend(focus: Focus) -> list[Swatch]:
    tree, compared = view_of(focus).tree, most_compared(focus.data)
    label = _("Gini and entropy disagree")
    if len(tree) - tree.n_leaves > compared:
        label = _("Gini and entropy disagree (in the top {count} splits)").format(count=compared)
    swatch = Swatch(label, WARNING, "square", hollow=True)
    return [swatch] if len(disputes(focus.data, focus.criterion)) else []
