"""Three things to predict. Each verdict, like each figure, is worked out from the scene that it sets."""

from dataclasses import replace

import numpy as np

from dtlab.lessons.missing.comparison import SHARES, START
from dtlab.lessons.missing.controls import CAUSE, MOONS, PERCENT, default_removal
from dtlab.lessons.missing.experiment import STRATEGIES, Cause, Removal, Trial, after_training, compare
from dtlab.lessons.missing.later import FURTHER, later_facts
from dtlab.shell.cache import cached_for_all
from dtlab.shell.data.sources import DataRecipe
from dtlab.shell.picture import step_of
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import open_tab
from dtlab.text import wording
from dtlab.text.translate import _

_DROP, _FILL, _SIDE = (STRATEGIES.index(name) for name in ("drop", "fill", "side"))
_SLIGHT_LOSS = 0.02


def prompts() -> list[Prompt]:
    broken = [open_tab("later"), step_of("later").to(len(FURTHER) - 1)]
    return [
        Prompt("dropping", [open_tab("compare"), CAUSE.to("column")], dropping),
        Prompt("telling", [open_tab("compare"), CAUSE.to("answer")], telling),
        Prompt("broken", broken, failing),
    ]


def dropping(recipe: DataRecipe = MOONS) -> dict[str, str]:
    removal, (_whole, trial) = _compared(recipe, "column")
    driver, remains = trial.data.X[:, removal.driver], ~np.isnan(trial.data.X[:, removal.column])
    return _scores(trial) | {
        "verdict": _("It is not safe.")
        if trial.clearly_beats(_FILL, _DROP)
        else _("Here it does no clear harm."),
        "left": wording.percent((driver[remains] < np.median(driver)).mean()),
    }


def telling(recipe: DataRecipe = MOONS) -> dict[str, str]:
    whole, trial = _compared(recipe, "answer")[1]
    is_slight = whole.accuracy[_SIDE] - trial.accuracy[_SIDE] <= _SLIGHT_LOSS
    return _scores(trial) | {
        "verdict": _("Next to none: the blank is about as good a clue as the value was.")
        if is_slight
        else _("Some: the blank does not tell all that the value did."),
        "whole": wording.share(whole.accuracy[_SIDE]),
    }


def failing(recipe: DataRecipe = MOONS) -> dict[str, str]:
    start, end = _before_and_after_failing(recipe)
    return later_facts(end, start, _SIDE)


def _scores(trial: Trial) -> dict[str, str]:
    scores = {str(name): wording.share(score) for name, score in zip(STRATEGIES, trial.accuracy, strict=True)}
    return scores | {"removed": wording.percent(SHARES[START])}


@cached_for_all
def _compared(recipe: DataRecipe, cause: Cause) -> tuple[Removal, list[Trial]]:
    """With nothing removed, and where the slider starts."""
    data = recipe.load()
    removal = replace(default_removal(data), cause=cause)
    return removal, compare(data, removal, [0, SHARES[START]])


@cached_for_all
def _before_and_after_failing(recipe: DataRecipe) -> list[Trial]:
    data = recipe.load()
    return after_training(data, default_removal(data), PERCENT.default / 100, [0, FURTHER[-1]])
