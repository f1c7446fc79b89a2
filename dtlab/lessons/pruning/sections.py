"""The controls, tabs and prompts of the pruning lesson."""

import math
from dataclasses import dataclass

import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.data.holdout import n_spare_rows
from dtcore.experiments.sizing import FEWEST_ROWS_TO_SPARE, Parts, Sizing, study_sizes, three_parts
from dtcore.pruning.rivals import reduced_error_prune, stop_early
from dtcore.pruning.weakest_link import PruningPath
from dtlab.lessons.pruning.cost import cost_scene
from dtlab.lessons.pruning.path import path_scene
from dtlab.lessons.pruning.rivals import rivals_scene
from dtlab.shell.cache import cached
from dtlab.shell.criteria import criterion_setting
from dtlab.shell.data.needs import Needs
from dtlab.shell.data.picker import DATA, NOISE, ROWS
from dtlab.shell.lesson import Lesson
from dtlab.shell.picture import show_picture, step_of
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import Flag, Number, open_tab, set_scene
from dtlab.stage.scene import Scene
from dtlab.text import wording
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import N_, _, word

ALL_ROWS = Flag("all_rows", N_("Grow on all rows"), help=N_("Keep no rows back for validation and the test."))
TWO_COLUMNS = Flag("two_columns", N_("Use two columns, to see the partition"))
SHUFFLE = Number("shuffle", N_("Seed for dividing the rows"), default=0, low=0, high=9999)
SHOW_TEST = Flag("test", N_("Reveal the test score"), scope="data")
# The two scenes along the path share it, so a change of tab keeps the tree.
ALPHA_STEP = step_of("alpha")

NEEDS = Needs(
    task=None,
    min_rows=4,
    check=lambda data: (
        _("Too few rows share a class for cross-validation.") if n_spare_rows(data) < 2 else None
    ),
)


@dataclass(frozen=True, eq=False)
class Setup:
    """All that the scenes depend on."""

    data: Dataset
    criterion: str
    all_rows: bool
    seed: int

    @property
    def sizing(self) -> Sizing:
        return _sizing(self)


def choose_setup(lesson: Lesson, data: Dataset) -> Setup:
    is_wide = len(data.schema.features) > 2 and len(data.numeric_columns()) >= 2
    with lesson.options():
        criterion = criterion_setting(data.schema).segments(on_change=ALPHA_STEP.reset)
        all_rows = ALL_ROWS.toggle(on_change=ALPHA_STEP.reset)
        flat = is_wide and TWO_COLUMNS.toggle(on_change=ALPHA_STEP.reset)
        seed = SHUFFLE.input(on_change=ALPHA_STEP.reset)
    return Setup(lesson.two_columns(data) if flat else data, criterion, all_rows, seed)


def show_path(lesson: Lesson, setup: Setup) -> None:
    show_picture(_path_scene(setup, SHOW_TEST.value), "alpha")
    _controls(setup.sizing, typed_alpha=True)
    lesson.prose("path")


def show_cost(lesson: Lesson, setup: Setup) -> None:
    show_picture(_cost_scene(setup), "alpha")
    _type_alpha(setup.sizing.study.path)
    lesson.prose("cost")


def show_rivals(lesson: Lesson, setup: Setup) -> None:
    if (validation := setup.sizing.parts.validation) is not None:
        show_picture(_rivals_scene(setup, validation, SHOW_TEST.value), "depth")
        _controls(setup.sizing, typed_alpha=False)
    else:
        st.info(lesson.text("no-validation", rows=FEWEST_ROWS_TO_SPARE))
        st.button(_("Compare them on the moons"), on_click=set_scene, args=(DATA.to("moons"),))
    lesson.prose("rivals")


def prompts(setup: Setup) -> list[Prompt]:
    return [
        Prompt("full", [open_tab("path"), ALPHA_STEP.to(0)], lambda: _full_against_best(setup.sizing)),
        Prompt(
            "noise",
            [open_tab("path"), NOISE.to(0.02)],
            lambda: _full_against_best(setup.sizing),
        ),
        Prompt(
            "early",
            [open_tab("rivals"), DATA.to("checkerboard"), ROWS.to(1000), NOISE.to(0.0), SHOW_TEST.to(True)],
            lambda: _early_against_late(setup.sizing),
        ),
    ]


@cached
def _sizing(setup: Setup) -> Sizing:
    parts = Parts(setup.data) if setup.all_rows else three_parts(setup.data, setup.seed)
    return study_sizes(parts, setup.criterion, setup.seed)


@cached
def _path_scene(setup: Setup, show_test: bool) -> Scene:
    return path_scene(setup.sizing, show_test)


@cached
def _cost_scene(setup: Setup) -> Scene:
    return cost_scene(setup.sizing)


@cached
def _rivals_scene(setup: Setup, validation: Dataset, show_test: bool) -> Scene:
    return rivals_scene(setup.sizing, validation, show_test)


def _controls(sizing: Sizing, *, typed_alpha: bool) -> None:
    train, validation, test = sizing.parts
    folds = len(sizing.study.fold_scores)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        if typed_alpha:
            _type_alpha(sizing.study.path)
        if validation is not None and test is not None:
            SHOW_TEST.toggle()
            sentence = _(
                "{train} rows for training ({folds} folds), {validation} for validation, {test} for the test."
            )
            st.caption(
                sentence.format(train=len(train), folds=folds, validation=len(validation), test=len(test))
            )
        else:
            st.caption(
                _(
                    "All {train} rows train the tree, so {folds}-fold cross-validation is its only judge."
                ).format(train=len(train), folds=folds)
            )
    for note in sizing.study.notes[:3]:
        st.caption(escape_markdown(word(note)))


def _type_alpha(path: PruningPath) -> None:
    def move_slider() -> None:
        if (alpha := _read_alpha(st.session_state["typed-alpha"])) is not None:
            ALPHA_STEP.set(path.step_at(alpha))
            st.session_state["typed-alpha"] = ""

    label = _("Type a ccp_alpha")
    typed = st.text_input(
        label,
        key="typed-alpha",
        on_change=move_slider,
        placeholder=label,
        label_visibility="collapsed",
        width=180,
    )
    if typed:
        st.error(_("Type a number of 0 or more, such as 0.01."))


def _read_alpha(text: str) -> float | None:
    try:
        alpha = float(text.replace(",", "."))
    except ValueError:
        return None
    return alpha if 0 <= alpha < math.inf else None


def _full_against_best(sizing: Sizing) -> dict[str, object]:
    study, schema = sizing.study, sizing.tree.schema
    return {
        "full_leaves": wording.leaves(int(study.n_leaves[0])),
        "full_train": wording.score(study.train_scores[0], schema),
        "full_cv": wording.score(study.cv_scores[0], schema),
        "best_leaves": wording.leaves(int(study.n_leaves[study.best_step])),
        "best_cv": wording.score(study.cv_scores[study.best_step], schema),
    }


def _early_against_late(sizing: Sizing) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, method in (("early", stop_early), ("late", reduced_error_prune)):
        tree = method(sizing.tree, sizing.parts.validation or sizing.parts.train)
        fields[f"{name}_leaves"] = wording.leaves(tree.n_leaves)
        fields[f"{name}_test"] = wording.score(sizing.parts.scores(tree)[-1], tree.schema)
    return fields
