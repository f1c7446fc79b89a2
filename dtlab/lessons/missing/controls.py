"""What the lesson needs of its data, and the choice of what goes missing and why."""

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtcore.data.dataset import Dataset
from dtcore.data.holdout import n_spare_rows
from dtcore.experiments.missing.removal import Cause, Removal, columns_by_use, commonest_class
from dtcore.experiments.missing.trials import N_FOLDS
from dtlab.shell.cache import cached
from dtlab.shell.data.needs import Needs
from dtlab.shell.data.sources import DataRecipe
from dtlab.shell.lesson import Lesson
from dtlab.shell.settings import Choice, Number, Pick
from dtlab.text.translate import N_, _

MOONS = DataRecipe("moons", rows=600, noise=0.2)

_CAUSES: dict[Cause, str] = {
    "random": N_("At random"),
    "column": N_("By another column"),
    "answer": N_("By the answer"),
}
CAUSE: Choice[Cause] = Choice("cause", N_("Values go missing"), default="answer", options=_CAUSES)
PERCENT = Number("percent", N_("Missing in training, %"), default=30, low=0, high=60, step=10)
SEED = Number("blanks", N_("Seed of the blanks and folds"), default=0, low=0, high=9999)


def _unfit(data: Dataset) -> str | None:
    if (~np.isnan(data.X)).any(axis=0).sum() < 2:
        return _("This lesson needs at least two columns with values.")
    if n_spare_rows(data) < 2 * N_FOLDS:
        return _("Too few of its rows share a class with another row.")
    return None


NEEDS = Needs(min_rows=10, max_rows=1000, max_classes=10, check=_unfit)


def choose_removal(lesson: Lesson, data: Dataset, bar: DeltaGenerator, *, with_percent: bool) -> Removal:
    """The cause stands in the `bar` above the picture, and the lesser choices in the pop-up."""
    with bar:
        st.markdown(f"**{_(CAUSE.label)}**", width="content")
        cause = CAUSE.segments(label_visibility="collapsed")
    with lesson.options():
        default, names = default_removal(data), dict(enumerate(data.schema.names))
        column = Pick(
            "column", N_("Column that loses values"), default=default.column, options=names
        ).select()
        others = {place: name for place, name in names.items() if place != column}
        usual = default.column if column == default.driver else default.driver
        driver = Pick("driver", N_("The other column"), default=usual, options=others).select()
        classes = dict(enumerate(map(str, data.schema.classes)))
        marked = Pick("class", N_("Class that loses most"), default=default.marked, options=classes)
        if cause == "answer":
            marked.select()
        if with_percent:
            PERCENT.slider()
        return Removal(column, driver, marked.value, cause, SEED.input())


@cached
def default_removal(data: Dataset) -> Removal:
    column, driver, *_others = columns_by_use(data)
    return Removal(column, driver, commonest_class(data), CAUSE.default)
