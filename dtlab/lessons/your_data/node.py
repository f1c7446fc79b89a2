"""Inside one node: its rows, its feature with the cut, and the questions that it could have asked."""

import pandas as pd
import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import explain_node, node_data
from dtcore.tree.routing import rows_at
from dtcore.tree.tree import ROOT, Tree
from dtlab import arithmetic
from dtlab.derivations.scoreboard import contest_cost, show_scoreboard
from dtlab.lessons.your_data.distribution import distribution_scene
from dtlab.lessons.your_data.rows import SHOWN_ROWS, answered_rows
from dtlab.lessons.your_data.widgets import show_frame
from dtlab.lessons.your_data.work import Work
from dtlab.shell.picture import show_picture
from dtlab.shell.pool import run_heavy, showing_progress
from dtlab.text import wording
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import _

_HEIGHT = 290


def show_node_summary(work: Work, node: int) -> None:
    tree, train = work.result.tree, work.result.train_data
    where = _("All the training rows") if node == ROOT else wording.conditions(tree.region(node), tree.schema)
    counts = (
        wording.class_counts(tree.value[node].tolist(), tree.schema)
        if tree.schema.classes
        else wording.rows(tree.n_rows[node])
    )
    st.markdown(f"**{escape_markdown(where)}**  \n{escape_markdown(counts)}")
    if split := tree.splits[node]:
        scene = work.remember(("cut", node), lambda: distribution_scene(node_data(tree, train, node), split))
        show_picture(scene, "node")
    else:
        st.markdown(escape_markdown(f"{wording.path_sentence(tree, node)} {wording.stop_reason(tree, node)}"))


def show_node_details(work: Work, node: int) -> None:
    result = work.result
    rows = result.train[rows_at(result.tree, result.train_data.X, node).row]
    st.markdown(f"**{_('The questions that this node could ask')}**")
    if result.recipe.algorithm == "cart":
        _show_candidates(work, node)
    else:
        show_scoreboard(result.model, result.train_data, node)
    st.markdown(f"**{_('The training rows in this node')}**")
    if len(rows) > SHOWN_ROWS:
        st.caption(_("The first {rows:,} rows are shown.").format(rows=SHOWN_ROWS))
    show_frame(answered_rows(work, rows), height=_HEIGHT, alt=_("The training rows in this node"))


def _show_candidates(work: Work, node: int) -> None:
    tree, train = work.result.tree, work.result.train_data
    with showing_progress(_("Scoring every candidate")):
        table = work.remember(
            ("candidates", node),
            lambda: run_heavy(contest_cost(tree, train, node), best_questions, tree, train, node),
        )
    if table.empty:
        st.caption(escape_markdown(wording.stop_reason(tree, node)))
    else:
        show_frame(table, alt=_("Each feature's best question and its gain"))


def best_questions(tree: Tree, train: Dataset, node: int) -> pd.DataFrame:
    """Each feature's best candidate, the greatest gain first."""
    found = explain_node(tree, train, node)
    tied: dict[int, int] = {}
    for tie in found.ties:
        tied.setdefault(tie.feature, tie.index)
    rivals = sorted(
        filter(None, found.features),
        key=lambda each: (each.feature not in tied, 0 if each.feature in tied else -each.gain.max()),
    )
    rows = []
    for place, each in enumerate(rivals):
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
