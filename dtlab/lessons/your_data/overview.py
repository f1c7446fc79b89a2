"""The Tree tab: the tree, its honest score, and whatever needs a second look."""

from collections.abc import Sequence

import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.evaluation.workflow import EvaluatedTree
from dtcore.notes import Note
from dtcore.tree.tree import Tree
from dtlab.figures.palette import class_swatches, legend_of
from dtlab.figures.tree import tree_panel
from dtlab.lessons.your_data.desk import OPEN_TAB
from dtlab.lessons.your_data.node import show_node_details, show_node_summary
from dtlab.lessons.your_data.work import Work
from dtlab.shell.data.picker import DATA
from dtlab.shell.lesson import scene_link
from dtlab.shell.picture import show_picture
from dtlab.shell.settings import place_among
from dtlab.stage import Mark, Scene
from dtlab.text import wording
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import _, word

HEIGHT = 400

# If one of these is wrong, so is the tree.
_DOUBTS = (
    *("possible_leak", "ambiguous_dates", "ambiguous_decimal", "stray_value", "bare_among_percent"),
    *("mixed_column", "short_rows", "no_header", "encoding_guessed"),
)
_MOST_DOUBTS = 2


def tree_scene(tree: Tree, title: str, data: Dataset | None = None, marks: Sequence[Mark] = ()) -> Scene:
    legend = legend_of(data) if data else class_swatches(tree.schema)
    return Scene(title, tree_panel(tree, data, title=title, marks=marks), legend=legend, height=HEIGHT)


def show_overview(work: Work) -> None:
    setting = place_among("node", len(work.result.tree))
    node = setting.value
    picture, side = st.columns([5, 2])
    with picture:
        show_picture(work.remember(("tree", node), lambda: _scene(work, node)), "tree", on_select=setting.set)
    with side, st.container(gap="xsmall"):
        if node is None:
            _show_scores(work.result)
            _show_doubts(work)
            _link_to_lessons(work)
        else:
            st.button(
                _("Back to the score"),
                key="close-node",
                icon=":material/arrow_back:",
                type="tertiary",
                on_click=setting.reset,
            )
            show_node_summary(work, node)
    if node is not None:
        show_node_details(work, node)


def _scene(work: Work, node: int | None) -> Scene:
    source, result = work.request.source, work.result
    title = (
        _("A sample, until you add your own: “{target}” in {file}")
        if source.is_sample
        else _("“{target}” in {file}")
    )
    title = title.format(target=work.selection.target, file=source.name)
    panel = tree_panel(result.tree, result.data, title=title, selectable=True, selected=node)
    caption = _("{leaves}, grown on {rows}. Click a node to look inside it.").format(
        leaves=wording.leaves(result.tree.n_leaves), rows=wording.rows(len(result.train))
    )
    return Scene(title, panel, caption=caption, legend=legend_of(result.data), height=HEIGHT)


def _show_scores(result: EvaluatedTree) -> None:
    tree, held_out = result.tree, result.held_out_score
    if tree.schema.classes:
        label = (
            _("Accuracy on the training rows")
            if held_out is None
            else _("Accuracy on {rows} that it never saw")
        )
    else:
        label = _("R² on the training rows") if held_out is None else _("R² on {rows} that it never saw")
    with st.container(border=True, gap="xxsmall"):
        score = result.train_score if held_out is None else held_out
        st.metric(label.format(rows=wording.rows(len(result.held_out))), wording.score(score, tree.schema))
        st.markdown(escape_markdown(_baseline_sentence(result)))
        if held_out is not None:
            st.caption(
                _("On its own training rows: {score}.").format(
                    score=wording.score(result.train_score, tree.schema)
                )
            )


def _baseline_sentence(result: EvaluatedTree) -> str:
    tree = result.tree
    sentence = (
        _("Always answering “{answer}” scores {score}.")
        if tree.schema.classes
        else _("Always answering the mean, {answer}, scores {score}.")
    )
    return sentence.format(
        answer=wording.answer(tree, 0), score=wording.score(result.baseline.score, tree.schema)
    )


def _show_doubts(work: Work) -> None:
    doubts = sorted(
        (note for note in work.notes if note.code in _DOUBTS), key=lambda note: _DOUBTS.index(note.code)
    )
    for note in doubts[:_MOST_DOUBTS]:
        st.warning(escape_markdown(word(note)))
    for line in [*_omissions(work), *_pruning(work.result), *map(word, _tree_notes(work))]:
        st.caption(escape_markdown(line))
    if work.notes:
        label = _("See all that was assumed ({count})").format(count=len(work.notes))
        st.button(
            label,
            key="see-notes",
            icon=":material/table:",
            type="tertiary",
            on_click=OPEN_TAB.set,
            args=("table",),
        )


def _link_to_lessons(work: Work) -> None:
    if not work.request.source.is_sample:
        scene_link("pruning", _("Prune it by hand, in a lesson"), DATA.to("upload"))


def _tree_notes(work: Work) -> list[Note]:
    return [*work.result.notes, *(note for note in work.notes if note.code == "no_target")]


def _pruning(result: EvaluatedTree) -> list[str]:
    if result.study is None or result.study.n_leaves[0] == result.tree.n_leaves:
        return []
    full = wording.leaves(int(result.study.n_leaves[0]))
    return [_("Cross-validation pruned it from {leaves}.").format(leaves=full)]


def _omissions(work: Work) -> list[str]:
    names = list(work.selection.left_out)
    listed = _(", ").join(names[:6]) + ("…" if names[6:] else "")
    return [_("Columns left out: {columns}.").format(columns=listed)] if names else []
