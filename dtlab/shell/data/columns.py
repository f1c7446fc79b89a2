"""One or two columns of wider data, for a lesson that draws a line or a plane."""

from typing import NamedTuple

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import explain
from dtcore.growth.criteria import default_criterion
from dtcore.learners.cart import cart_for
from dtcore.notes import InputError, Note
from dtlab.shell.cache import cached
from dtlab.shell.settings import Pick
from dtlab.shell.store import store
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import N_, _, ngettext


class Slots(NamedTuple):
    """Where the data's controls and remarks go on a page."""

    controls: DeltaGenerator
    notes: DeltaGenerator


ACROSS, UP = "col.x", "col.y"


def one_column(data: Dataset) -> Dataset:
    """One numeric feature of the visitor's choice, without the rows in which it is blank."""
    names = {column: data.schema.names[column] for column in data.numeric_columns()}
    if data.X.shape[1] == 1 and not np.isnan(data.X).any():
        return data
    with st.container(horizontal=True, vertical_alignment="center"):
        setting = Pick("feature", N_("Feature"), default=most_telling(data, list(names)), options=names)
        column = setting.select(label_visibility="collapsed", width=260)
        known = data.select([column]).take(~np.isnan(data.X[:, column]))
        remark = _("The tree uses just “{feature}”, and the {count} rows that have a value for it.")
        st.caption(escape_markdown(remark.format(feature=names[column], count=len(known))))
    return known


@cached
def most_telling(data: Dataset, columns: list[int]) -> int:
    """The one of these columns that has the best split."""
    ties = explain(data.select(columns), default_criterion(data.schema)).ties
    return columns[ties[0].feature if ties else 0]


def choose_two_columns(data: Dataset, slots: Slots, *, categories: bool = False) -> Dataset:
    offered = data.varying_columns() if categories else data.numeric_columns()
    if len(offered) < 2:
        raise InputError(Note("two_columns", "This picture needs two numeric columns."))
    plane = data.select(_ask(data, offered, slots)) if data.X.shape[1] > 2 else data
    complete = ~(np.isnan(plane.X[:, 0]) | np.isnan(plane.X[:, 1]))
    if not complete.any():
        raise InputError(Note("no_complete_rows", "No row has a value in both columns. Choose two others."))
    if remarks := _remarks(data, plane, blanks=int((~complete).sum())):
        slots.notes.caption(escape_markdown(" ".join(remarks)))
    return plane.take(complete)


def _ask(data: Dataset, offered: list[int], slots: Slots) -> list[int]:
    names = {column: data.schema.names[column] for column in offered}
    best = _best_pair(data, offered)
    with slots.controls.popover(_("Columns"), icon=":material/view_column:", key="dt-columns"):
        across = Pick(ACROSS, N_("Horizontal axis"), default=best[0], options=names).select(
            on_change=_start_afresh
        )
        others = {column: name for column, name in names.items() if column != across}
        default = best[0] if across == best[1] else best[1]
        up = Pick(UP, N_("Vertical axis"), default=default, options=others).select(on_change=_start_afresh)
        st.caption(_("The tree sees only these two."))
    return [across, up]


def _start_afresh() -> None:
    store().page.forget_data_settings(keep=(ACROSS, UP))


@cached
def _best_pair(data: Dataset, offered: list[int]) -> list[int]:
    """The two columns that a small tree leans on most, in their order in the table."""
    importances = cart_for(data.schema, max_depth=3).fit_dataset(data.select(offered)).feature_importances_
    return sorted(offered[place] for place in np.argsort(-importances, kind="stable")[:2])


def _remarks(data: Dataset, plane: Dataset, blanks: int) -> list[str]:
    remarks = []
    if plane is not data:
        across, up = plane.schema.names
        sentence = _("The tree uses just two of the {count} features: “{across}” and “{up}”.")
        remarks.append(sentence.format(count=data.X.shape[1], across=across, up=up))
    if blanks:
        sentence = ngettext(
            "{count} row is blank in one of them, and left out.",
            "{count} rows are blank in one of them, and left out.",
            blanks,
        )
        remarks.append(sentence.format(count=blanks))
    return remarks
