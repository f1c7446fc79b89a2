"""The settings, tabs and prompts of the lesson on pruning."""

import math
from dataclasses import dataclass
from functools import partial

import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.data.holdout import n_spare_rows
from dtcore.pruning.validation import reduced_error_prune, stop_early
from dtcore.pruning.weakest_link import PruningPath
from dtlab.lessons.pruning.experiment import (
    FEWEST_ROWS_TO_SPARE,
    FOLDS,
    Parts,
    PruningExperiment,
    study_sizes,
    three_parts,
)
from dtlab.lessons.pruning.scenes import cost_scene, methods_scene, path_scene
from dtlab.shell.cache import cached
from dtlab.shell.cost import estimate_cost
from dtlab.shell.criteria import criterion_setting
from dtlab.shell.data.needs import Needs
from dtlab.shell.data.picker import DATA, NOISE, ROWS
from dtlab.shell.data.sources import DataRecipe
from dtlab.shell.lesson import Lesson
from dtlab.shell.picture import show_picture, step_of
from dtlab.shell.pool import report_progress, run_heavy, showing_progress
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import Flag, Number, open_tab
from dtlab.stage import Scene
from dtlab.text import wording
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import N_, _, word
from dtlab.text.wording import is_above

# On this sample the best tree, the one-SE tree and the early stop all differ.
MOONS = DataRecipe("moons", rows=1000, noise=0.3, seed=5)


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
    def experiment(self) -> PruningExperiment:
        return _experiment_of(self)


def choose_setup(lesson: Lesson, data: Dataset) -> Setup:
    is_wide = len(data.schema.features) > 2 and len(data.numeric_columns()) >= 2
    with lesson.options():
        criterion = criterion_setting(data.schema).segments(on_change=ALPHA_STEP.reset)
        all_rows = ALL_ROWS.toggle(on_change=ALPHA_STEP.reset)
        flat = is_wide and TWO_COLUMNS.toggle(on_change=ALPHA_STEP.reset)
        seed = SHUFFLE.input(on_change=ALPHA_STEP.reset)
    return Setup(lesson.two_columns(data) if flat else data, criterion, all_rows, seed)


@cached
def _experiment_of(setup: Setup) -> PruningExperiment:
    parts = Parts(setup.data) if setup.all_rows else three_parts(setup.data, setup.seed)
    cost = estimate_cost(parts.train, trees=FOLDS)
    return run_heavy(cost, study_sizes, parts, setup.criterion, setup.seed, report_progress)


@cached
def _path_scene(setup: Setup, show_test: bool) -> Scene:
    return path_scene(setup.experiment, show_test)


@cached
def _cost_scene(setup: Setup) -> Scene:
    return cost_scene(setup.experiment)


@cached
def _methods_scene(setup: Setup, validation: Dataset, show_test: bool) -> Scene:
    return methods_scene(setup.experiment, validation, show_test)


# The tabs


def show_path(lesson: Lesson, setup: Setup) -> None:
    experiment = _grow(setup)
    _say_if_too_few(lesson, setup.data, "few-rows")
    show_picture(_path_scene(setup, SHOW_TEST.value), "alpha")
    _show_footer(experiment, typed_alpha=True)
    lesson.prose("path")
    if experiment.parts.validation is not None:
        lesson.prose("validation")


def show_cost(lesson: Lesson, setup: Setup) -> None:
    experiment = _grow(setup)
    show_picture(_cost_scene(setup), "alpha")
    _type_alpha(experiment.study.path)
    lesson.prose("cost")


def show_methods(lesson: Lesson, setup: Setup) -> None:
    experiment = _grow(setup)
    if (validation := experiment.parts.validation) is not None:
        show_picture(_methods_scene(setup, validation, SHOW_TEST.value), "depth")
        _show_footer(experiment, typed_alpha=False)
    elif not _say_if_too_few(lesson, setup.data, "few-rows-to-compare"):
        st.info(lesson.text("no-validation"))
        st.button(_("Keep rows back"), key="keep-rows-back", on_click=_keep_rows_back)
    lesson.prose("rivals")


def _grow(setup: Setup) -> PruningExperiment:
    with showing_progress(_("Growing the tree")):
        return setup.experiment


def _say_if_too_few(lesson: Lesson, data: Dataset, section: str) -> bool:
    """A size chosen on another page comes along to this one, so say what it costs."""
    if (n_rows := n_spare_rows(data)) >= FEWEST_ROWS_TO_SPARE:
        return False
    st.markdown(f":material/info: {lesson.text(section, rows=n_rows, fewest=FEWEST_ROWS_TO_SPARE)}")
    return True


def _keep_rows_back() -> None:
    ALL_ROWS.reset()
    ALPHA_STEP.reset()


def _show_footer(experiment: PruningExperiment, *, typed_alpha: bool) -> None:
    """Under the picture: how the rows were divided, and the switch that reveals the test."""
    train, validation, test = experiment.parts
    folds = len(experiment.study.fold_scores)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        if typed_alpha:
            _type_alpha(experiment.study.path)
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
    for note in [note for note in experiment.study.notes if note.code != "copies"][:3]:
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


# Things to predict. Each answer is worked out from the scene that its prompt sets.


# Pruning that gains less accuracy than this gains little.
_LITTLE = 0.01


def prompts(setup: Setup) -> list[Prompt]:
    checkerboard = [DATA.to("checkerboard"), ROWS.to(1000), NOISE.to(0.0), SHOW_TEST.to(True)]
    return [
        Prompt("full", [open_tab("path"), ALPHA_STEP.to(0)], lambda: full_tree_facts(setup.experiment)),
        Prompt("noise", [open_tab("path"), NOISE.to(0.02)], lambda: little_noise_facts(setup.experiment)),
        Prompt("early", [open_tab("rivals"), *checkerboard], lambda: early_stop_facts(setup.experiment)),
    ]


def full_tree_facts(experiment: PruningExperiment) -> dict[str, str]:
    scores = experiment.study.cv_scores
    if is_above(scores.max(), scores[0], partial(wording.score, schema=experiment.tree.schema)):
        verdict = _("No: its thin slivers are there for single noisy points.")
    else:
        verdict = _("Here no pruned tree beats it.")
    return _full_against_best(experiment) | {"verdict": verdict}


def little_noise_facts(experiment: PruningExperiment) -> dict[str, str]:
    scores = experiment.study.cv_scores
    if scores.max() - scores[0] < _LITTLE:
        verdict = _("Little or not at all: there is hardly any noise to memorise.")
    else:
        verdict = _("Here it still helps.")
    return _full_against_best(experiment) | {"verdict": verdict}


def early_stop_facts(experiment: PruningExperiment) -> dict[str, str]:
    parts, write = experiment.parts, partial(wording.score, schema=experiment.tree.schema)
    early, late = (
        cut(experiment.tree, parts.validation or parts.train) for cut in (stop_early, reduced_error_prune)
    )
    early_test, late_test = parts.scores(early)[-1], parts.scores(late)[-1]
    if is_above(late_test, early_test, write):
        verdict = _("The early cuts paid off further down.")
    else:
        verdict = _("Here stopping early lost nothing.")
    return {
        "early_leaves": wording.leaves(early.n_leaves),
        "early_test": write(early_test),
        "late_leaves": wording.leaves(late.n_leaves),
        "late_test": write(late_test),
        "verdict": verdict,
    }


def _full_against_best(experiment: PruningExperiment) -> dict[str, str]:
    study, schema = experiment.study, experiment.tree.schema
    return {
        "full_leaves": wording.leaves(int(study.n_leaves[0])),
        "full_train": wording.score(study.train_scores[0], schema),
        "full_cv": wording.score(study.cv_scores[0], schema),
        "best_leaves": wording.leaves(int(study.n_leaves[study.best_step])),
        "best_cv": wording.score(study.cv_scores[study.best_step], schema),
    }
