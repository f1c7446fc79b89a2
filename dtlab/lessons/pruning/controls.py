"""The controls and tabs of the pruning lesson."""

import math
from dataclasses import dataclass

import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.data.holdout import n_spare_rows
from dtcore.pruning.weakest_link import PruningPath
from dtlab.lessons.pruning.cost import cost_scene
from dtlab.lessons.pruning.experiment import (
    FEWEST_ROWS_TO_SPARE,
    FOLDS,
    Parts,
    Sizing,
    study_sizes,
    three_parts,
)
from dtlab.lessons.pruning.methods import rivals_scene
from dtlab.lessons.pruning.path import path_scene
from dtlab.shell.cache import cached
from dtlab.shell.cost import estimate_cost
from dtlab.shell.criteria import criterion_setting
from dtlab.shell.data.needs import Needs
from dtlab.shell.lesson import Lesson
from dtlab.shell.picture import show_picture, step_of
from dtlab.shell.pool import report_progress, run_heavy, showing_progress
from dtlab.shell.settings import Flag, Number
from dtlab.stage.scene import Scene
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
    sizing = _grow(setup)
    _say_if_too_few(lesson, setup.data, "few-rows")
    show_picture(_path_scene(setup, SHOW_TEST.value), "alpha")
    _controls(sizing, typed_alpha=True)
    lesson.prose("path")
    if sizing.parts.validation is not None:
        lesson.prose("validation")


def show_cost(lesson: Lesson, setup: Setup) -> None:
    sizing = _grow(setup)
    show_picture(_cost_scene(setup), "alpha")
    _type_alpha(sizing.study.path)
    lesson.prose("cost")


def show_rivals(lesson: Lesson, setup: Setup) -> None:
    sizing = _grow(setup)
    if (validation := sizing.parts.validation) is not None:
        show_picture(_rivals_scene(setup, validation, SHOW_TEST.value), "depth")
        _controls(sizing, typed_alpha=False)
    elif not _say_if_too_few(lesson, setup.data, "few-rows-to-compare"):
        st.info(lesson.text("no-validation"))
        st.button(_("Keep rows back"), key="keep-rows-back", on_click=_keep_rows_back)
    lesson.prose("rivals")


def _grow(setup: Setup) -> Sizing:
    with showing_progress(_("Growing the tree")):
        return setup.sizing


def _say_if_too_few(lesson: Lesson, data: Dataset, section: str) -> bool:
    """A size chosen on another page comes along to this one, so say what it costs."""
    if (n_rows := n_spare_rows(data)) >= FEWEST_ROWS_TO_SPARE:
        return False
    st.markdown(f":material/info: {lesson.text(section, rows=n_rows, fewest=FEWEST_ROWS_TO_SPARE)}")
    return True


def _keep_rows_back() -> None:
    ALL_ROWS.reset()
    ALPHA_STEP.reset()


@cached
def _sizing(setup: Setup) -> Sizing:
    parts = Parts(setup.data) if setup.all_rows else three_parts(setup.data, setup.seed)
    cost = estimate_cost(parts.train, trees=FOLDS)
    return run_heavy(cost, study_sizes, parts, setup.criterion, setup.seed, report_progress)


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
    # The data picker speaks of copies.
    for note in [note for note in sizing.study.notes if note.code != "copies"][:3]:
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
