"""The two tabs in which a visitor makes data, and the buttons that hand it to the lessons."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import partial

import pandas as pd
import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.data.holdout import n_spare_rows
from dtcore.export.spreadsheet import to_csv
from dtcore.notes import InputError
from dtlab.lessons.draw.experiment import Drawing
from dtlab.lessons.draw.scenes import canvas_scene, table_scene
from dtlab.lessons.draw.table import TABLE, editor_of, typed_table
from dtlab.shell.data.own import Origin, OwnData, is_in_every_lesson, own_data, set_my_data, use_my_data
from dtlab.shell.downloads import download_button
from dtlab.shell.errors import showing_errors
from dtlab.shell.lesson import Lesson
from dtlab.shell.pages import find_page
from dtlab.shell.picture import show_picture
from dtlab.shell.settings import Kept
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import N_, _, word

DRAWING = Kept("draw.sketch", default=Drawing(), read=Drawing.from_json, write=Drawing.to_json)

_ORIGIN: Origin = "drawing"
# Lessons to go on to, and whether each can use some data.
_NEXT_LESSONS: dict[str, Callable[[Dataset], bool]] = {
    "splits": lambda data: True,
    "partitions": lambda data: len(data.numeric_columns()) >= 2,
    "pruning": lambda data: len(data) >= 4 and n_spare_rows(data) >= 2,
    "build": lambda data: True,
}


def show_canvas(lesson: Lesson) -> None:
    mine, name = DRAWING.value, N_("My drawing")
    data = mine.sketch.dataset()

    def change(action: Callable[[Drawing], None]) -> None:
        action(drawing := DRAWING.value)
        DRAWING.set(drawing)
        if len(sketch := drawing.sketch):
            _hand_over(sketch.dataset(), name)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        undo, clear = partial(change, Drawing.undo), partial(change, Drawing.clear)
        st.button(_("Undo"), key="undo", icon=":material/undo:", on_click=undo, disabled=not mine.strokes)
        st.button(_("Clear"), key="clear", icon=":material/delete:", on_click=clear, disabled=not len(data))
        _offer_download(data.to_frame(), "drawing.csv")
        _offer_use_everywhere(data, name)
    show_picture(
        canvas_scene(data, mine.received),
        "canvas",
        on_event=lambda _name, strokes: change(lambda drawing: drawing.receive(strokes)),
    )
    _offer_next_lessons(data, name)
    lesson.prose("canvas")


def show_table(lesson: Lesson) -> None:
    mine, name, data = typed_table(), N_("My table"), None
    editor = editor_of(mine.current)

    def change(*, undo: bool = False) -> None:
        """Several callbacks can come together, in any order, so each first takes in whatever was typed."""
        changed = TABLE.value or deepcopy(mine)
        if editor.shown == (before := changed.current):
            changed.edit(editor.typed())
        if undo:
            changed.undo()
        if changed.current != before:
            TABLE.set(changed)
            with suppress(InputError):  # It is shown in place of the tree.
                _hand_over(changed.read().data, name)

    buttons = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    left, right = st.columns(2)
    with left:
        editor.draw(change)
    with right, showing_errors():
        chosen = mine.read()
        show_picture(table_scene(data := chosen.data), "table")
        for note in chosen.notes:
            st.caption(escape_markdown(word(note)))
    with buttons:
        undo = partial(change, undo=True)
        st.button(_("Undo"), key="undo-cells", icon=":material/undo:", on_click=undo, disabled=not mine.done)
        _offer_download(mine.current.frame(), "table.csv")
        _offer_use_everywhere(data, name)
    _offer_next_lessons(data, name)
    lesson.prose("table")


def _hand_over(data: Dataset, name: str) -> None:
    set_my_data(data, name, _ORIGIN)
    use_my_data(_ORIGIN)


def _offer_download(frame: pd.DataFrame, file_name: str) -> None:
    make = partial(to_csv, frame)
    download_button(_("Download CSV"), make, file_name, "text/csv", key="csv", disabled=frame.empty)


def _offer_use_everywhere(data: Dataset | None, name: str) -> None:
    """Editing hands the data over by itself. The button keeps its size, so the canvas never moves."""
    in_use = data is not None and _can_teach(data) and _is_in_use(data)
    clicked = st.button(
        _("In use in every lesson it suits") if in_use else _("Use it in every lesson"),
        key="use",
        width=230,
        type="primary",
        disabled=in_use or data is None or not _can_teach(data),
    )
    if clicked and data is not None and not in_use:
        _hand_over(data, name)
        st.rerun()


def _offer_next_lessons(data: Dataset | None, name: str) -> None:
    """Buttons and not links: each first makes what is on screen the lessons' data."""
    if data is None:
        return
    if not _can_teach(data):
        st.caption(_("The lessons need rows with at least two different answers."))
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        st.markdown(f"**{_('Take your data to a lesson')}**", width="content")
        for page in (find_page(address) for address, can_use in _NEXT_LESSONS.items() if can_use(data)):
            key = f"onward-{page.address}"
            if st.button(_(page.title), key=key, icon=":material/arrow_forward:", type="tertiary"):
                _hand_over(data, name)
                st.switch_page(page.script)


def _can_teach(data: Dataset) -> bool:
    return len(set(data.y.tolist())) > 1


def _is_in_use(data: Dataset) -> bool:
    return is_in_every_lesson(_ORIGIN) and own_data()[_ORIGIN].digest == OwnData.of(data, "").digest
