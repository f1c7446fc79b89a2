"""The tabs of the lesson."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtcore.data.dataset import Dataset
from dtcore.experiments.missing.removal import ANSWER_ODDS
from dtcore.experiments.missing.trials import DEPTH, N_FOLDS
from dtlab.lessons.missing.comparison import comparison_scene
from dtlab.lessons.missing.controls import PERCENT, choose_removal
from dtlab.lessons.missing.later import later_scene
from dtlab.lessons.missing.one_row import describe_row, journeys_of, one_row_scene
from dtlab.shell.lesson import Lesson
from dtlab.shell.picture import show_picture
from dtlab.shell.pool import showing_progress
from dtlab.shell.settings import Pick
from dtlab.text.translate import N_, _


def show_comparison(lesson: Lesson, data: Dataset) -> None:
    removal = choose_removal(lesson, data, _bar(), with_percent=False)
    with showing_progress(_("Growing the trees…")):
        scene = comparison_scene(data, removal)
    show_picture(scene, "compare")
    lesson.prose(removal.cause, odds=ANSWER_ODDS)
    lesson.prose("compare", depth=DEPTH, folds=N_FOLDS)


def show_one_row(lesson: Lesson, data: Dataset) -> None:
    bar = _bar()
    removal = choose_removal(lesson, data, bar, with_percent=True)
    with showing_progress(_("Growing the trees…")):
        rows = journeys_of(data, removal, PERCENT.value).rows
    options = {place: describe_row(rows, place, removal) for place in range(len(rows))}
    row = Pick("row", N_("Row to follow"), default=0, options=options)
    with bar:
        st.markdown(f"**{_(row.label)}**", width="content")
        place = row.select(label_visibility="collapsed")
    show_picture(one_row_scene(data, removal, PERCENT.value, place), "row")
    lesson.prose("row")


def show_later(lesson: Lesson, data: Dataset) -> None:
    removal = choose_removal(lesson, data, _bar(), with_percent=True)
    with showing_progress(_("Growing the trees…")):
        scene = later_scene(data, removal, PERCENT.value)
    show_picture(scene, "later")
    lesson.prose("later")


def _bar() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", gap="small")
