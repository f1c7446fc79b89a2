"""The Tree tab: the tree, with its score and warnings beside it or, once a node is clicked, that node."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.evaluation.workflow import EvaluatedTree
from dtcore.growth.candidates import explain_node, node_data
from dtcore.notes import Note
from dtcore.tree.routing import rows_at
from dtcore.tree.tree import ROOT, Tree
from dtlab import arithmetic
from dtlab.derivations.scoreboard import scoring_cost, show_scoreboard
from dtlab.figures.palette import class_swatches, legend_of
from dtlab.figures.tree import tree_panel
from dtlab.lessons.your_data.distribution import distribution_scene
from dtlab.lessons.your_data.state import OPEN_TAB, Analysis
from dtlab.lessons.your_data.widgets import answered_rows, first_rows_remark, show_frame
from dtlab.shell.data.picker import DATA
from dtlab.shell.lesson import scene_link
from dtlab.shell.picture import show_picture
from dtlab.shell.pool import run_heavy, showing_progress
from dtlab.shell.settings import place_among
from dtlab.stage import Mark, Scene
from dtlab.text import wording
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import _, word

HEIGHT = 400
_ROWS_HEIGHT = 290

# If one of these is wrong, so is the tree.
_WARNING_CODES = (
    *("possible_leak", "ambiguous_dates", "ambiguous_decimal", "stray_value", "bare_among_percent"),
    *("mixed_column", "short_rows", "no_header", "encoding_guessed"),
)
_MOST_WARNINGS = 2


def show_tree(analysis: Analysis) -> None:
    setting = place_among("node", len(analysis.result.tree))
    node = setting.value
    picture, side = st.columns([5, 2])
    with picture:
        show_picture(
            analysis.remember(("tree", node), lambda: _scene(analysis, node)), "tree", on_select=setting.set
        )
    with side, st.container(gap="xsmall"):
        if node is None:
            _show_scores(analysis.result)
            _show_notes(analysis)
            _link_to_lessons(analysis)
        else:
            st.button(
                _("Back to the score"),
                key="close-node",
                icon=":material/arrow_back:",
                type="tertiary",
                on_click=setting.reset,
            )
            _show_node_summary(analysis, node)
    if node is not None:
        _show_node_details(analysis, node)


def tree_scene(tree: Tree, title: str, data: Dataset | None = None, marks: Sequence[Mark] = ()) -> Scene:
    legend = legend_of(data) if data else class_swatches(tree.schema)
    return Scene(title, tree_panel(tree, data, title=title, marks=marks), legend=legend, height=HEIGHT)


def _scene(analysis: Analysis, node: int | None) -> Scene:
    source, result = analysis.request.source, analysis.result
    title = (
        _("A sample, until you add your own: “{target}” in {file}")
        if source.is_sample
        else _("“{target}” in {file}")
    )
    title = title.format(target=analysis.selection.target, file=source.name)
    panel = tree_panel(result.tree, result.data, title=title, selectable=True, selected=node)
    caption = _("{leaves}, grown on {rows}. Click a node to look inside it.").format(
        leaves=wording.leaves(result.tree.n_leaves), rows=wording.rows(len(result.train))
    )
    return Scene(title, panel, caption=caption, legend=legend_of(result.data), height=HEIGHT)


# With no node selected: the score, and whatever needs a second look.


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


def _show_notes(analysis: Analysis) -> None:
    warnings = sorted(
        (note for note in analysis.notes if note.code in _WARNING_CODES),
        key=lambda note: _WARNING_CODES.index(note.code),
    )
    for note in warnings[:_MOST_WARNINGS]:
        st.warning(escape_markdown(word(note)))
    for line in [*_omissions(analysis), *_pruning(analysis.result), *map(word, _tree_notes(analysis))]:
        st.caption(escape_markdown(line))
    if analysis.notes:
        label = _("See all that was assumed ({count})").format(count=len(analysis.notes))
        st.button(
            label,
            key="see-notes",
            icon=":material/table:",
            type="tertiary",
            on_click=OPEN_TAB.set,
            args=("table",),
        )


def _link_to_lessons(analysis: Analysis) -> None:
    if not analysis.request.source.is_sample:
        scene_link("start", _("See the story of a tree, told on this table"), DATA.to("upload"))
        scene_link("pruning", _("Prune it by hand, in a lesson"), DATA.to("upload"))


def _tree_notes(analysis: Analysis) -> list[Note]:
    return [*analysis.result.notes, *(note for note in analysis.notes if note.code == "no_target")]


def _pruning(result: EvaluatedTree) -> list[str]:
    if result.study is None or result.study.n_leaves[0] == result.tree.n_leaves:
        return []
    full = wording.leaves(int(result.study.n_leaves[0]))
    return [_("Cross-validation pruned it from {leaves}.").format(leaves=full)]


def _omissions(analysis: Analysis) -> list[str]:
    names = list(analysis.selection.left_out)
    listed = _(", ").join(names[:6]) + ("…" if names[6:] else "")
    return [_("Columns left out: {columns}.").format(columns=listed)] if names else []


# A selected node: its cut, the questions that it could have asked, and its rows.


def _show_node_summary(analysis: Analysis, node: int) -> None:
    tree, train = analysis.result.tree, analysis.result.train_data
    where = _("All the training rows") if node == ROOT else wording.conditions(tree.region(node), tree.schema)
    counts = (
        wording.class_counts(tree.value[node].tolist(), tree.schema)
        if tree.schema.classes
        else wording.rows(tree.n_rows[node])
    )
    st.markdown(f"**{escape_markdown(where)}**  \n{escape_markdown(counts)}")
    if split := tree.splits[node]:
        scene = analysis.remember(
            ("cut", node), lambda: distribution_scene(node_data(tree, train, node), split)
        )
        show_picture(scene, "node")
    else:
        st.markdown(escape_markdown(f"{wording.path_sentence(tree, node)} {wording.stop_reason(tree, node)}"))


def _show_node_details(analysis: Analysis, node: int) -> None:
    result = analysis.result
    rows = result.train[rows_at(result.tree, result.train_data.X, node).row]
    st.markdown(f"**{_('The questions that this node could ask')}**")
    if result.recipe.algorithm == "cart":
        _show_candidates(analysis, node)
    else:
        show_scoreboard(result.model, result.train_data, node)
    st.markdown(f"**{_('The training rows in this node')}**")
    if remark := first_rows_remark(len(rows)):
        st.caption(remark)
    show_frame(answered_rows(analysis, rows), height=_ROWS_HEIGHT, alt=_("The training rows in this node"))


def _show_candidates(analysis: Analysis, node: int) -> None:
    tree, train = analysis.result.tree, analysis.result.train_data
    with showing_progress(_("Scoring every candidate")):
        table = analysis.remember(
            ("candidates", node),
            lambda: run_heavy(scoring_cost(tree, train, node), _best_questions, tree, train, node),
        )
    if table.empty:
        st.caption(escape_markdown(wording.stop_reason(tree, node)))
    else:
        show_frame(table, alt=_("Each feature's best question and its gain"))


def _best_questions(tree: Tree, train: Dataset, node: int) -> pd.DataFrame:
    """Each feature's best candidate, the greatest gain first."""
    found = explain_node(tree, train, node)
    tied: dict[int, int] = {}
    for tie in found.ties:
        tied.setdefault(tie.feature, tie.index)
    ranked = sorted(
        filter(None, found.features),
        key=lambda each: (each.feature not in tied, 0 if each.feature in tied else -each.gain.max()),
    )
    rows = []
    for place, each in enumerate(ranked):
        index = tied.get(each.feature, int(each.gain.argmax()))
        verdict = _("best") if place == 0 else _("ties") if each.feature in tied else ""
        gain = float(f"{each.gain[index]:.4g}")
        rows.append((wording.question(each.split(index), tree.schema), gain, len(each), verdict))
    return pd.DataFrame(
        rows,
        columns=[
            _("Best question on each feature"),
            arithmetic.gain_name(tree.criterion),
            _("Candidates"),
            "",
        ],
    )
