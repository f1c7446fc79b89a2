"""The tabs of the lesson on ID3, C4.5 and CART, and its prompts."""

from dataclasses import replace

import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.evaluation.recipe import ALGORITHMS, Algorithm
from dtcore.learners.id3 import ID3Classifier
from dtcore.tree.tree import ROOT
from dtlab import arithmetic
from dtlab.lessons.algorithms.encoding import START, curves_of, encoding_scene, unfit_for_one_hot
from dtlab.lessons.algorithms.identifier import identifier_scene, trials_of
from dtlab.lessons.algorithms.node import node_scene
from dtlab.lessons.algorithms.overgrown import describe_exam, table_to_prune
from dtlab.lessons.algorithms.pessimism import pessimism_scene
from dtlab.lessons.algorithms.trees import BY_AGE, fitted, three_trees_scene
from dtlab.shell.data.needs import Needs
from dtlab.shell.data.picker import DATA
from dtlab.shell.data.samples import load_sample
from dtlab.shell.data.shops import SAMPLE, describe_shops, shops, shops_or_chosen
from dtlab.shell.lesson import Lesson
from dtlab.shell.picture import show_picture, step_of
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import Choice, Number, open_tab
from dtlab.text import wording
from dtlab.text.translate import N_, _

NEEDS = Needs(min_rows=4, max_rows=1000, max_classes=20)

ALGORITHM: Choice[Algorithm] = Choice(
    "algorithm", N_("Algorithm"), default="id3", options={name: ALGORITHMS[name] for name in BY_AGE}
)
NODE = Number("node", default=ROOT, low=ROOT, high=10**6, scope="data")
CONFIDENCE = Choice(
    "confidence",
    N_("Confidence"),
    default=0.25,
    options=(0.001, 0.01, 0.05, 0.1, 0.25, 0.5),
    help=N_("Lower is more pessimistic, and prunes more."),
)


def show_trees(lesson: Lesson) -> None:
    data = lesson.data("buyers", NEEDS)
    show_picture(three_trees_scene(data), "trees")
    _mention_bins(lesson, data)
    lesson.prose("trees")


def show_node(lesson: Lesson) -> None:
    data = lesson.data("buyers", NEEDS)
    algorithm = ALGORITHM.segments(label_visibility="collapsed", on_change=lambda: _go_to(ROOT))
    node = replace(NODE, high=len(fitted(data, algorithm).tree_) - 1).value
    show_picture(node_scene(data, algorithm, node), "node", on_select=_go_to)
    if algorithm == "id3":
        _mention_bins(lesson, data)
    lesson.prose("node")


def show_identifier(lesson: Lesson) -> None:
    data = lesson.data("buyers", NEEDS)
    with lesson.options(_("Shuffle")):
        seed = SAMPLE.input()
    show_picture(identifier_scene(data, seed), "id")
    lesson.prose("id")


def show_encoding(lesson: Lesson) -> None:
    data = shops_or_chosen(lesson, replace(NEEDS, min_rows=10, check=unfit_for_one_hot))
    show_picture(encoding_scene(data), "one-hot")
    describe_shops()
    lesson.prose("one-hot")


def show_pruning(lesson: Lesson) -> None:
    data = table_to_prune(lesson, NEEDS)
    with lesson.options(_("Confidence")):
        confidence = CONFIDENCE.slider(on_change=step_of("pruning").reset)
    show_picture(pessimism_scene(data, confidence), "pruning")
    describe_exam()
    lesson.prose("pruning", confidence=wording.number(confidence))


def prompts() -> list[Prompt]:
    return [
        Prompt("stop", [open_tab("node"), DATA.to("buyers"), ALGORITHM.to("c45")], _stop_facts),
        Prompt("id", [open_tab("id"), DATA.to("buyers")], _identifier_facts),
        Prompt("one-hot", [open_tab("one-hot")], _encoding_facts),
    ]


def _go_to(node: int) -> None:
    NODE.set(node)
    step_of("node").reset()


def _mention_bins(lesson: Lesson, data: Dataset) -> None:
    if not all(feature.is_categorical for feature in data.schema.features):
        st.caption(lesson.text("bins", bins=ID3Classifier.bins))


def _stop_facts() -> dict[str, object]:
    data = load_sample("buyers")
    id3, c45 = fitted(data, "id3"), fitted(data, "c45")
    return {
        "id3": wording.leaves(id3.get_n_leaves()),
        "c45": wording.leaves(c45.get_n_leaves()),
        "score": wording.percent(c45.score_dataset(data)),
    }


def _identifier_facts() -> dict[str, object]:
    data = load_sample("buyers")
    trial = trials_of(data, SAMPLE.default)[-1]
    real = trial.best_real("gain_ratio")
    return {
        "gain": arithmetic.figure(trial.labels.information_gain),
        "ratio": arithmetic.figure(trial.labels.gain_ratio),
        "feature": data.schema.names[real.feature],
        "rival": arithmetic.figure(real.gain_ratio),
    }


def _encoding_facts() -> dict[str, object]:
    native, encoded = curves_of(shops(SAMPLE.default))
    return {
        "depth": START,
        "native": wording.percent(native.accuracy[START]),
        "encoded": wording.percent(encoded.accuracy[START]),
        "best": wording.percent(encoded.accuracy.max()),
        "best_depth": int(encoded.accuracy.argmax()),
    }
