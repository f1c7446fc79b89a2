"""The tabs of the lesson, and its prompts."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtcore.data.dataset import Dataset
from dtcore.experiments.missing.removal import ANSWER_ODDS, Cause
from dtcore.experiments.missing.strategies import STRATEGIES
from dtcore.experiments.missing.trials import DEPTH, N_FOLDS
from dtlab.lessons.missing.comparison import SHARES, START, compared, comparison_scene
from dtlab.lessons.missing.controls import CAUSE, MOONS, PERCENT, choose_removal, default_removal
from dtlab.lessons.missing.later import FURTHER, drifted, later_facts, later_scene
from dtlab.lessons.missing.one_row import describe_row, journeys_of, one_row_scene
from dtlab.shell.lesson import Lesson
from dtlab.shell.picture import show_picture, step_of
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import Pick, open_tab
from dtlab.text import wording
from dtlab.text.translate import N_, _


def show_comparison(lesson: Lesson, data: Dataset) -> None:
    removal = choose_removal(lesson, data, _bar(), with_percent=False)
    with st.spinner(_("Growing the trees…")):
        scene = comparison_scene(data, removal)
    show_picture(scene, "compare")
    lesson.prose(removal.cause, odds=ANSWER_ODDS)
    lesson.prose("compare", depth=DEPTH, folds=N_FOLDS)


def show_one_row(lesson: Lesson, data: Dataset) -> None:
    bar = _bar()
    removal = choose_removal(lesson, data, bar, with_percent=True)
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
    with st.spinner(_("Growing the trees…")):
        scene = later_scene(data, removal, PERCENT.value)
    show_picture(scene, "later")
    lesson.prose("later")


def prompts() -> list[Prompt]:
    broken = [open_tab("later"), step_of("later").to(len(FURTHER) - 1)]
    return [
        Prompt("dropping", [open_tab("compare"), CAUSE.to("column")], lambda: _scores("column")),
        Prompt("telling", [open_tab("compare"), CAUSE.to("answer")], lambda: _scores("answer")),
        Prompt("broken", broken, _broken_facts),
    ]


def _bar() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", gap="small")


def _scores(cause: Cause) -> dict[str, str]:
    data = MOONS.load()
    trials = compared(data, replace(default_removal(data), cause=cause))
    scores = {
        str(name): wording.share(score)
        for name, score in zip(STRATEGIES, trials[START].accuracy, strict=True)
    }
    whole = wording.share(trials[0].accuracy[STRATEGIES.index("side")])
    return scores | {"removed": wording.percent(SHARES[START]), "whole": whole}


def _broken_facts() -> dict[str, str]:
    data = MOONS.load()
    trials = drifted(data, default_removal(data), PERCENT.default)
    return later_facts(trials[-1], trials[0], STRATEGIES.index("side"))
