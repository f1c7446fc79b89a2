"""Three things to predict. Each answer, verdict included, is worked out from the scene that it sets."""

from functools import partial

from dtcore.pruning.validation import reduced_error_prune, stop_early
from dtlab.lessons.pruning.controls import ALPHA_STEP, SHOW_TEST, Setup
from dtlab.lessons.pruning.experiment import Sizing
from dtlab.shell.data.picker import DATA, NOISE, ROWS
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import open_tab
from dtlab.text import wording
from dtlab.text.translate import _
from dtlab.text.wording import is_above

# Pruning that gains less accuracy than this gains little.
_LITTLE = 0.01


def prompts(setup: Setup) -> list[Prompt]:
    checkerboard = [DATA.to("checkerboard"), ROWS.to(1000), NOISE.to(0.0), SHOW_TEST.to(True)]
    return [
        Prompt("full", [open_tab("path"), ALPHA_STEP.to(0)], lambda: full_tree(setup.sizing)),
        Prompt("noise", [open_tab("path"), NOISE.to(0.02)], lambda: little_noise(setup.sizing)),
        Prompt("early", [open_tab("rivals"), *checkerboard], lambda: early_stop(setup.sizing)),
    ]


def full_tree(sizing: Sizing) -> dict[str, str]:
    scores = sizing.study.cv_scores
    if is_above(scores.max(), scores[0], partial(wording.score, schema=sizing.tree.schema)):
        verdict = _("No: its thin slivers are there for single noisy points.")
    else:
        verdict = _("Here no pruned tree beats it.")
    return _full_against_best(sizing) | {"verdict": verdict}


def little_noise(sizing: Sizing) -> dict[str, str]:
    scores = sizing.study.cv_scores
    if scores.max() - scores[0] < _LITTLE:
        verdict = _("Little or not at all: there is hardly any noise to memorise.")
    else:
        verdict = _("Here it still helps.")
    return _full_against_best(sizing) | {"verdict": verdict}


def early_stop(sizing: Sizing) -> dict[str, str]:
    parts, write = sizing.parts, partial(wording.score, schema=sizing.tree.schema)
    early, late = (
        cut(sizing.tree, parts.validation or parts.train) for cut in (stop_early, reduced_error_prune)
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


def _full_against_best(sizing: Sizing) -> dict[str, str]:
    study, schema = sizing.study, sizing.tree.schema
    return {
        "full_leaves": wording.leaves(int(study.n_leaves[0])),
        "full_train": wording.score(study.train_scores[0], schema),
        "full_cv": wording.score(study.cv_scores[0], schema),
        "best_leaves": wording.leaves(int(study.n_leaves[study.best_step])),
        "best_cv": wording.score(study.cv_scores[study.best_step], schema),
    }
