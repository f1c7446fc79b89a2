"""The tabs of the lesson on learners beyond CART, and its prompts."""

from dataclasses import replace

import numpy as np
import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.data.schema import Feature
from dtcore.experiments.rivals.noise import N_ROWS, N_VALUES
from dtcore.learners.chaid import CHAIDClassifier
from dtcore.learners.conditional import ConditionalTree
from dtcore.notes import InputError, Note
from dtlab.lessons.beyond import chaid, conditional, oblique, soft
from dtlab.lessons.beyond.noise import noise_scene
from dtlab.lessons.beyond.words import score_on
from dtlab.shell.data.needs import Needs
from dtlab.shell.data.picker import DATA
from dtlab.shell.data.shops import SAMPLE, describe_shops, shops_or_chosen
from dtlab.shell.data.sources import DataRecipe
from dtlab.shell.lesson import Lesson
from dtlab.shell.picture import show_picture, step_of
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import Number, Pick, open_tab
from dtlab.text import wording
from dtlab.text.translate import N_, _

_SECONDS_A_DAY = 86_400

NEEDS = Needs(min_rows=40, max_rows=1000, max_classes=10)
DIAGONAL = DataRecipe("diagonal", rows=500, noise=0.0)
# A sample whose held-out half scores the soft tree as fresh points do, and does not flatter it.
MOONS = DataRecipe("moons", rows=500, noise=0.15, seed=1)
TESTED = DataRecipe("iris", rows=300, noise=0.05)

DEPTH = Number("depth", N_("Depth"), default=3, low=1, high=4)


def show_noise(lesson: Lesson) -> None:
    with lesson.options():
        seed = SAMPLE.input()
    with st.spinner(_("Growing the trees…")):
        scene = noise_scene(seed)
    show_picture(scene, "noise")
    lesson.prose("noise", rows=N_ROWS, columns=len(N_VALUES))


def show_conditional(lesson: Lesson) -> None:
    show_picture(conditional.conditional_scene(lesson.data(TESTED, replace(NEEDS, task=None))), "conditional")
    lesson.prose("conditional", rows=ConditionalTree.min_samples_split)


def show_chaid(lesson: Lesson) -> None:
    data = shops_or_chosen(lesson, replace(NEEDS, check=chaid.unfit_for_chaid))
    best = int(np.argmin([each.log_p_adjusted for each in chaid.rivals_of(data)[1].root_groupings_]))
    choice = Pick("feature", N_("Feature"), default=best, options=dict(enumerate(data.schema.names)))
    with lesson.options(_("Feature")):
        feature = choice.select(on_change=step_of("chaid").reset)
    show_picture(chaid.chaid_scene(data, feature), "chaid")
    describe_shops()
    lesson.prose("chaid", alpha=CHAIDClassifier.alpha_merge, bins=CHAIDClassifier.bins)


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


def prompts() -> list[Prompt]:
    return [
        Prompt("xor", [open_tab("conditional"), DATA.to("xor")], _xor_facts),
        Prompt("stairs", [open_tab("oblique"), step_of("oblique").to(oblique.DEEPEST)], _stairs_facts),
        Prompt("hard", [open_tab("soft"), step_of("soft").to(soft.HARD)], _hard_facts),
    ]


def _plane(lesson: Lesson, default: DataRecipe) -> Dataset:
    """Two columns as plain numbers: a sum of dates means nothing, so they become days since the first."""
    data = lesson.two_columns(lesson.data(default, replace(NEEDS, min_rows=20, numeric_columns=2)))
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


def _xor_facts() -> dict[str, object]:
    cart, models = conditional.rivals_of(replace(TESTED, source="xor").load())
    tree = models[conditional.USUAL].tree_
    return {
        "leaves": wording.leaves(tree.n_leaves),
        "score": score_on(tree, cart.scored_data),
        "cart": score_on(cart.tree, cart.scored_data),
    }


def _stairs_facts() -> dict[str, object]:
    cart, slanted = oblique.rivals_of(DIAGONAL.load())
    return {
        "leaves": wording.leaves(cart.tree.n_leaves),
        "cart": wording.percent(cart.accuracy[-1]),
        "oblique": wording.percent(slanted.accuracy[1]),
    }


def _hard_facts() -> dict[str, object]:
    data = MOONS.load()
    cart, _model, trees = soft.rivals_of(data, DEPTH.default)
    named = {"soft": trees[soft.AS_TRAINED], "hard": trees[soft.HARD], "cart": cart}
    return {name: score_on(tree, oblique.halves(data)[1]) for name, tree in named.items()}
