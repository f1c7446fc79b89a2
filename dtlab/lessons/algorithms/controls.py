"""The settings, tabs and prompts of the lesson on ID3, C4.5 and CART."""

from dataclasses import replace

import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.evaluation.recipe import ALGORITHMS, Algorithm
from dtcore.learners.base import TreeEstimator
from dtcore.learners.id3 import ID3Classifier
from dtcore.pruning.pessimistic import PessimisticPruning
from dtcore.tree.tree import ROOT
from dtlab import arithmetic
from dtlab.lessons.algorithms.experiment import IDLE, STUDIED, DepthCurve, exam_results, native_and_one_hot
from dtlab.lessons.algorithms.identifier import identifier_scene, trials_of
from dtlab.lessons.algorithms.node import node_scene
from dtlab.lessons.algorithms.one_hot import START, encoding_scene, unfit_for_one_hot
from dtlab.lessons.algorithms.pruning import first_decisions, pessimism_scene, pruning_of
from dtlab.lessons.algorithms.trees import OLDEST_FIRST, fitted, three_trees_scene
from dtlab.shell.cache import cached_for_all
from dtlab.shell.data.many_categories import (
    SAMPLE,
    describe_shop_visits,
    offer_chosen_data,
    shop_visits,
    shop_visits_or_chosen,
)
from dtlab.shell.data.needs import Needs
from dtlab.shell.data.picker import DATA
from dtlab.shell.data.samples import load_sample
from dtlab.shell.data.sources import DataRecipe
from dtlab.shell.lesson import Lesson
from dtlab.shell.picture import show_picture, step_of
from dtlab.shell.pool import showing_progress
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import Choice, Number, open_tab
from dtlab.text import wording
from dtlab.text.choices import yes_or_no
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import N_, _, word
from dtlab.text.wording import is_above

NEEDS = Needs(min_rows=4, max_rows=1000, max_classes=20)

ALGORITHM: Choice[Algorithm] = Choice(
    "algorithm", N_("Algorithm"), default="id3", options={name: ALGORITHMS[name] for name in OLDEST_FIRST}
)
NODE = Number("node", default=ROOT, low=ROOT, high=10**6, scope="data")
CONFIDENCE = Choice(
    "confidence",
    N_("Confidence"),
    default=0.25,
    options=(0.001, 0.01, 0.05, 0.1, 0.25, 0.5),
    help=N_("Lower is more pessimistic, and tends to prune more."),
)


# The tabs


def show_trees(lesson: Lesson) -> None:
    data = lesson.data("buyers", NEEDS)
    for algorithm in OLDEST_FIRST:
        _fitted_with_progress(data, algorithm)
    show_picture(three_trees_scene(data), "trees")
    _mention_id3s_limits(lesson, data)
    lesson.prose("trees")


def show_node(lesson: Lesson) -> None:
    data = lesson.data("buyers", NEEDS)
    algorithm = ALGORITHM.segments(label_visibility="collapsed", on_change=lambda: _go_to(ROOT))
    node = replace(NODE, high=len(_fitted_with_progress(data, algorithm).tree_) - 1).value
    with showing_progress(_("Scoring every candidate")):
        scene = node_scene(data, algorithm, node)
    show_picture(scene, "node", on_select=_go_to)
    if algorithm == "id3":
        _mention_id3s_limits(lesson, data)
    lesson.prose("node")


def show_identifier(lesson: Lesson) -> None:
    data = lesson.data("buyers", NEEDS)
    with lesson.options(_("Shuffle")):
        seed = SAMPLE.input()
    with showing_progress(_("Scoring every candidate")):
        scene = identifier_scene(data, seed)
    show_picture(scene, "id")
    lesson.prose("id")


def show_one_hot(lesson: Lesson) -> None:
    data = shop_visits_or_chosen(lesson, replace(NEEDS, min_rows=10, check=unfit_for_one_hot))
    with showing_progress(_("Growing the trees…")):
        scene = encoding_scene(data)
    show_picture(scene, "one-hot")
    describe_shop_visits()
    lesson.prose("one-hot")


def show_pruning(lesson: Lesson) -> None:
    data = table_to_prune(lesson, NEEDS)
    with lesson.options(_("Confidence")):
        confidence = CONFIDENCE.slider(on_change=step_of("pruning").reset)
    with showing_progress(_("Growing the tree")):
        pruning = pruning_of(data, confidence)
    show_picture(pessimism_scene(data, confidence), "pruning")
    if (shown := len(first_decisions(pruning))) < len(pruning.steps):
        sentence = _(
            "The tree is large, so the slider skips to the end after {shown} of its {count} decisions."
        )
        st.caption(sentence.format(shown=shown, count=len(pruning.steps)))
    describe_table(pruning)
    lesson.prose("pruning", confidence=wording.number(confidence))


def _go_to(node: int) -> None:
    NODE.set(node)
    step_of("node").reset()


def _mention_id3s_limits(lesson: Lesson, data: Dataset) -> None:
    if not all(feature.is_categorical for feature in data.schema.features):
        st.caption(lesson.text("bins", bins=ID3Classifier.bins))
    notes = getattr(fitted(data, "id3"), "notes_", ())
    if pooled := [word(note) for note in notes if note.code == "empty_branches_pooled"]:
        st.caption(escape_markdown(" ".join(pooled)))


def _fitted_with_progress(data: Dataset, algorithm: Algorithm) -> TreeEstimator:
    with showing_progress(_("Growing the {algorithm} tree").format(algorithm=ALGORITHMS[algorithm])):
        return fitted(data, algorithm)


# Things to predict. Each answer is worked out from the scene that its prompt sets.


def prompts() -> list[Prompt]:
    return [
        Prompt("stop", [open_tab("node"), DATA.to("buyers"), ALGORITHM.to("c45")], stopping_facts),
        Prompt("id", [open_tab("id"), DATA.to("buyers")], identifier_facts),
        Prompt("one-hot", [open_tab("one-hot")], one_hot_facts),
    ]


def stopping_facts() -> dict[str, object]:
    data = load_sample("buyers")
    id3, c45 = fitted(data, "id3"), fitted(data, "c45")
    return {
        "outcome": yes_or_no(id3.tree_.splits == c45.tree_.splits),
        "id3": wording.leaves(id3.get_n_leaves()),
        "c45": wording.leaves(c45.get_n_leaves()),
        "score": wording.percent(c45.score_dataset(data)),
    }


def identifier_facts() -> dict[str, object]:
    data = load_sample("buyers")
    trial = trials_of(data, SAMPLE.default)[-1]
    real = trial.best_real("gain_ratio")
    return {
        "outcome": yes_or_no(trial.labels.gain_ratio > real.gain_ratio),
        "gain": arithmetic.figure(trial.labels.information_gain),
        "ratio": arithmetic.figure(trial.labels.gain_ratio),
        "feature": data.schema.names[real.feature],
        "rival": arithmetic.figure(real.gain_ratio),
    }


def one_hot_facts(seed: int = SAMPLE.default) -> dict[str, object]:
    native, encoded = (curve.accuracy for curve in _curves(seed))
    is_worse = is_above(native[START], encoded[START], wording.percent)
    return {
        "outcome": yes_or_no(not is_worse),
        "verdict": _("It is worse.") if is_worse else _("Here it is no worse."),
        "depth": START,
        "native": wording.percent(native[START]),
        "encoded": wording.percent(encoded[START]),
        "best": wording.percent(encoded.max()),
        "best_depth": int(encoded.argmax()),
    }


@cached_for_all
def _curves(seed: int) -> tuple[DepthCurve, DepthCurve]:
    return native_and_one_hot(shop_visits(seed=seed))


# The tables on which pessimistic pruning is shown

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
