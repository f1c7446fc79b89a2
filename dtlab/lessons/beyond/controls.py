"""The tabs of the lesson on learners beyond CART."""

from dataclasses import replace

import numpy as np
import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.data.schema import Feature
from dtcore.learners.conditional import ConditionalTree
from dtcore.notes import InputError, Note
from dtcore.tree.tree import ROOT
from dtlab.lessons.beyond import chaid, conditional, oblique, soft
from dtlab.lessons.beyond.experiment import N_ROWS, N_VALUES
from dtlab.lessons.beyond.noise import noise_scene
from dtlab.shell.data.many_categories import SAMPLE, describe_shop_visits, shop_visits_or_chosen
from dtlab.shell.data.needs import Needs
from dtlab.shell.data.sources import DataRecipe
from dtlab.shell.data.unused import say_data_is_unused
from dtlab.shell.lesson import Lesson
from dtlab.shell.picture import show_picture, step_of
from dtlab.shell.pool import showing_progress
from dtlab.shell.settings import Number, Pick
from dtlab.text import wording
from dtlab.text.translate import N_, _

_SECONDS_A_DAY = 86_400
_LARGEST = 1e100

NEEDS = Needs(min_rows=40, max_rows=1000, max_classes=10)
DIAGONAL = DataRecipe("diagonal", rows=500, noise=0.0)
# A sample whose held-out half scores the soft tree as fresh points do, and does not flatter it.
MOONS = DataRecipe("moons", rows=500, noise=0.15, seed=1)
TESTED = DataRecipe("iris", rows=300, noise=0.05)

DEPTH = Number("depth", N_("Depth"), default=3, low=1, high=4)


def show_noise(lesson: Lesson) -> None:
    say_data_is_unused()
    with lesson.options():
        seed = SAMPLE.input()
    with st.spinner(_("Growing the trees…")):
        scene = noise_scene(seed)
    show_picture(scene, "noise")
    lesson.prose("noise", rows=N_ROWS, columns=len(N_VALUES))


def show_conditional(lesson: Lesson) -> None:
    data = lesson.data(TESTED, replace(NEEDS, task=None, check=_too_extreme))
    with showing_progress(_("Growing the trees…")):
        scene = conditional.conditional_scene(data)
    show_picture(scene, "conditional")
    lesson.prose("conditional", rows=ConditionalTree.min_samples_split)


def show_chaid(lesson: Lesson) -> None:
    data = shop_visits_or_chosen(lesson, replace(NEEDS, check=chaid.unfit_for_chaid))
    with showing_progress(_("Growing the trees…")):
        model = chaid.rivals_of(data)[1]
    split = model.tree_.splits[ROOT]
    best = (
        split.features[0]
        if split
        else int(np.argmin([each.log_p_adjusted for each in model.root_groupings_]))
    )
    choice = Pick("feature", N_("Feature"), default=best, options=dict(enumerate(data.schema.names)))
    with lesson.options(_("Feature")):
        feature = choice.select(on_change=step_of("chaid").reset)
    show_picture(chaid.chaid_scene(data, feature), "chaid")
    describe_shop_visits()
    lesson.prose("chaid", alpha_merge=model.alpha_merge, alpha=model.alpha, bins=model.bins)


def show_oblique(lesson: Lesson) -> None:
    show_picture(oblique.oblique_scene(_plane(lesson, DIAGONAL)), "oblique")
    lesson.prose("oblique")


def show_soft(lesson: Lesson) -> None:
    data = _plane(lesson, MOONS)
    with lesson.options():
        depth = DEPTH.slider()
    step = show_picture(soft.soft_scene(data, depth), "soft")
    lesson.prose("soft")
    show_picture(soft.gates_scene(data, depth, step), "gates")


def _too_extreme(data: Dataset) -> str | None:
    """Sums and squares of such numbers overflow, or vanish."""
    for column in data.numeric_columns():
        if not 1 / _LARGEST < np.nanmax(np.abs(data.X[:, column])) < _LARGEST:
            sentence = _(
                "The numbers in “{column}” are too large, or too small, to square. Change their unit."
            )
            return sentence.format(column=wording.shortened(data.schema).names[column])
    return None


def _plane(lesson: Lesson, default: DataRecipe) -> Dataset:
    """Two columns as plain numbers: a sum of dates means nothing, so they become days since the first."""
    data = lesson.two_columns(
        lesson.data(default, replace(NEEDS, min_rows=20, numeric_columns=2, check=_too_extreme))
    )
    if len(oblique.halves(data)[0].numeric_columns()) < 2:
        raise InputError(
            Note("nothing_to_slant", "Both columns must vary in the training rows. Choose others.")
        )
    is_date = np.array([feature.kind == "date" for feature in data.schema.features])
    features = tuple(
        Feature(_("{feature} in days").format(feature=feature.name)) if feature.kind == "date" else feature
        for feature in data.schema.features
    )
    X = np.where(is_date, (data.X - data.X.min(axis=0)) / _SECONDS_A_DAY, data.X)
    return replace(data, schema=replace(data.schema, features=features), X=X)
