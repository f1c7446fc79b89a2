"""The two ways to make data, and handing it to the lessons."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.data.sketch import Sketch
from dtcore.export.spreadsheet import to_csv
from dtcore.learners.cart import cart_for
from dtcore.notes import InputError
from dtlab.figures.palette import legend_of
from dtlab.figures.tree import describe_tree, tree_panel
from dtlab.lessons.draw.canvas import canvas_scene
from dtlab.lessons.draw.easel import easel
from dtlab.lessons.draw.sheet import Sheet, read_sheet, sheet
from dtlab.shell.cache import cached
from dtlab.shell.data.own import Origin, own_data, set_my_data, use_my_data
from dtlab.shell.data.picker import DATA
from dtlab.shell.data.samples import in_order_of
from dtlab.shell.downloads import download_button
from dtlab.shell.errors import show_error, showing_errors
from dtlab.shell.lesson import Lesson
from dtlab.shell.pages import find_page
from dtlab.shell.picture import show_picture
from dtlab.stage import Scene
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import _, word

_ORIGIN: Origin = "drawing"
# Set when the cells change by other means than the editor.
_REPLACED = "dt-sheet-replaced"
_ONWARD = ("splits", "partitions", "pruning", "build")


def show_canvas(lesson: Lesson) -> None:
    mine, name = easel(), _("My drawing")
    data = mine.sketch.dataset()

    def change(action: Callable[[], None]) -> None:
        action()
        if len(mine.sketch):
            _hand_over(mine.sketch.dataset(), name)

    def on_event(_name: str, strokes: Any) -> None:
        change(partial(mine.receive, strokes))

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        undo, clear = partial(change, mine.undo), partial(change, partial(mine.change, Sketch()))
        st.button(_("Undo"), key="undo", icon=":material/undo:", on_click=undo, disabled=not mine.earlier)
        st.button(_("Clear"), key="clear", icon=":material/delete:", on_click=clear, disabled=not len(data))
        _offer_download(data.to_frame(), "drawing.csv")
        _offer_lessons(data, name)
    show_picture(canvas_scene(data, mine.received), "canvas", on_event=on_event)
    _link_onward()
    lesson.prose("canvas")


def show_table(lesson: Lesson) -> None:
    mine, name = sheet(), _("My table")
    buttons = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    left, right = st.columns(2)
    with left:
        before = mine.cells
        _edit(mine)
    with buttons:
        st.button(
            _("Undo"),
            key="undo-cells",
            icon=":material/undo:",
            on_click=_undo,
            args=(mine,),
            disabled=not mine.earlier,
        )
        _offer_download(mine.cells, "table.csv")
    with right, showing_errors():
        chosen = in_order_of(mine.sample, read_sheet(mine.cells))
        if st.session_state.pop(_REPLACED, False) or not mine.cells.equals(before):
            _hand_over(chosen.data, name)
        with buttons:
            _offer_lessons(chosen.data, name)
        show_picture(_table_scene(chosen.data), "table")
        for note in chosen.notes:
            st.caption(escape_markdown(word(note)))
    _link_onward()
    lesson.prose("table")


def _edit(mine: Sheet) -> None:
    if f"cells-{mine.version}" not in st.session_state:
        mine.begin(mine.cells)  # Leaving the tab dropped the editor, with its list of changes.
    label = _("Columns, with the target last")
    names = st.text_input(label, ", ".join(mine.cells.columns), key=f"names-{mine.version}", max_chars=500)
    if names != ", ".join(mine.cells.columns):
        try:
            mine.name_columns(names)
        except InputError as error:
            show_error(error)
        else:
            st.session_state[_REPLACED] = True
            st.rerun()
    mine.change(st.data_editor(mine.start, key=f"cells-{mine.version}", num_rows="dynamic", height=425))


def _undo(mine: Sheet) -> None:
    mine.undo()
    st.session_state[_REPLACED] = True


@cached
def _table_scene(data: Dataset) -> Scene:
    tree = cart_for(data.schema).fit_dataset(data).tree_
    return Scene(
        title=_("A tree on a typed table"),
        layout=tree_panel(tree, data),
        caption=describe_tree(tree),
        legend=legend_of(data),
        height=440,
    )


def _hand_over(data: Dataset, name: str) -> None:
    set_my_data(data, name, _ORIGIN)
    use_my_data(_ORIGIN)


def _offer_download(frame: pd.DataFrame, file_name: str) -> None:
    make = partial(to_csv, frame)
    download_button(_("Download CSV"), make, file_name, "text/csv", key="csv", disabled=frame.empty)


def _offer_lessons(data: Dataset, name: str) -> None:
    """Editing hands the data over by itself. The button stays, so that the canvas below never moves."""
    given = own_data().get(_ORIGIN)
    in_use = DATA.value == _ORIGIN and given is not None and given.data.to_frame().equals(data.to_frame())
    st.button(
        _("In use in every lesson") if in_use else _("Use it in every lesson"),
        key="use",
        type="primary",
        on_click=_hand_over,
        args=(data, name),
        disabled=in_use or not len(data),
    )


def _link_onward() -> None:
    if DATA.value == _ORIGIN and _ORIGIN in own_data():
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown(f"**{_('Take your data to a lesson')}**", width="content")
            for page in map(find_page, _ONWARD):
                st.page_link(page.script, label=_(page.title), icon=":material/arrow_forward:")
