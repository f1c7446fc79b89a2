"""The lesson's settings, and what must follow when one of them changes."""

from dataclasses import replace

import numpy as np
import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.tree.splits import LEFT, RIGHT
from dtlab.lessons.splits.node import NODE, Focus, NodeView, address_in, view_of
from dtlab.shell.criteria import criterion_setting
from dtlab.shell.picture import step_of
from dtlab.shell.settings import Choice, Custom, Pick
from dtlab.shell.store import store
from dtlab.text.translate import N_

CUT_STEP, CANDIDATE_STEP = step_of("cut"), step_of("candidates")
# Their defaults depend on the node, so these two stand only for a choice that the visitor has made.
FEATURE: Pick[int] = Pick("feature", N_("Feature"), default=-1, options={})
BLANKS = Choice(
    "blanks",
    N_("Where missing values go"),
    default=-1,
    options={LEFT: N_("Missing goes left"), RIGHT: N_("Missing goes right")},
    scope="data",
)
# A candidate that the slider holds even if it is not among a category's best.
SUBSET: Custom[int | None] = Custom("subset", default=None, read=int)
LISTED: Pick[int] = Pick("listed", N_("List"), default=-1, options={})

_MOST_LETTERS_IN_A_ROW = 95


def focus_on(data: Dataset) -> Focus:
    return Focus(data, criterion_setting(data.schema).value, NODE.value, not store().page.is_private)


def choose_feature(view: NodeView) -> int:
    """The winner's, until the visitor picks another. A star marks those that hold a best question."""
    winners = {tie.feature for tie in view.own.ties}
    names = {column: view.tree.schema.names[column] + " ★" * (column in winners) for column in view.columns}
    setting = replace(FEATURE, default=min(winners), options=names)
    if sum(len(name) + 4 for name in names.values()) > _MOST_LETTERS_IN_A_ROW:
        return setting.select(on_change=_forget_cut, label_visibility="collapsed", width=320)
    return setting.segments(on_change=_forget_cut, label_visibility="collapsed")


def choose_blanks(better: int) -> int:
    return replace(BLANKS, default=better).segments(label_visibility="collapsed")


def choose_criterion(focus: Focus, column: int | None = None) -> None:
    """The cut stays where it is, as long as the other criterion's tree has the same node."""

    def keep_or_forget() -> None:
        before, after = view_of(focus).rows, view_of(focus_on(focus.data)).rows
        if not np.array_equal(before.X, after.X, equal_nan=True):
            _forget_choices()
        elif column is not None:
            FEATURE.set(column)

    st.space("stretch")
    criterion_setting(focus.data.schema).segments(on_change=keep_or_forget, label_visibility="collapsed")


def go_to_node(focus: Focus, node: int) -> None:
    NODE.set(address_in(focus, node))
    _forget_choices()


def go_to_feature(column: int) -> None:
    FEATURE.set(column)
    _forget_cut()


def _forget_cut() -> None:
    BLANKS.reset()
    SUBSET.reset()
    CUT_STEP.reset()


def _forget_choices() -> None:
    for setting in (FEATURE, LISTED, CANDIDATE_STEP):
        setting.reset()
    _forget_cut()
