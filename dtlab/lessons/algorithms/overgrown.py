"""The tables on which pessimistic pruning is shown."""

import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.pruning.pessimistic import PessimisticPruning
from dtlab.lessons.algorithms.experiment import IDLE, STUDIED, exam_results
from dtlab.shell.data.many_categories import SAMPLE, offer_chosen_data
from dtlab.shell.data.needs import Needs
from dtlab.shell.data.sources import DataRecipe
from dtlab.shell.lesson import Lesson
from dtlab.shell.picture import step_of
from dtlab.shell.settings import Choice
from dtlab.text import wording
from dtlab.text.translate import N_, _, word

# Subtree raising is rare, so this sample is picked for it, and is offered as a rare case.
RAISING = DataRecipe("moons", rows=100, noise=0.3, seed=5)

TABLE = Choice(
    "pruned",
    N_("Table"),
    default="exam",
    options={
        "exam": N_("A made-up exam"),
        "raising": N_("A rare case: a subtree is raised"),
        "chosen": N_("A sample, or your own"),
    },
)


def table_to_prune(lesson: Lesson, needs: Needs) -> Dataset:
    start_again = step_of("pruning").reset
    with lesson.options(_("Table")):
        table = TABLE.radio(label_visibility="collapsed", on_change=start_again)
        seed = SAMPLE.input(on_change=start_again) if table == "exam" else None
    if table == "chosen":
        return lesson.data("breast-cancer", needs)
    offer_chosen_data(_use_chosen_data)
    return RAISING.load() if seed is None else exam_results(seed=seed, say=word)


def _use_chosen_data() -> None:
    TABLE.set("chosen")
    step_of("pruning").reset()


def describe_table(pruning: PessimisticPruning) -> None:
    if TABLE.value == "raising" and all(step.decision != "raise" for step in pruning.steps):
        st.caption(_("At this confidence no subtree is raised. Try another."))
    elif TABLE.value == "exam":
        sentence = _(
            "In this made-up table the chance of passing is {studied} with studying and {idle} without. "
            "The other columns are noise."
        )
        st.caption(sentence.format(studied=wording.percent(STUDIED), idle=wording.percent(IDLE)))
