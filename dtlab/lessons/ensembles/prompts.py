"""Three things to predict. A prompt puts the page back on its own data, so the answers come from that."""

from functools import partial

from dtcore.arrays import Floats
from dtlab.lessons.ensembles import results
from dtlab.lessons.ensembles.boosting import loss_text
from dtlab.lessons.ensembles.controls import FEATURES, MOONS, RATE, ROUND_DEPTH, SINE
from dtlab.lessons.ensembles.correlation import facts_at_both_ends
from dtlab.lessons.ensembles.experiments.boosting_rounds import N_ROUNDS, boost
from dtlab.lessons.ensembles.experiments.correlation import Correlation
from dtlab.lessons.ensembles.experiments.forest import N_TREES, grow_forest
from dtlab.lessons.ensembles.experiments.rows import set_aside
from dtlab.shell.cache import cached_for_all
from dtlab.shell.data.sources import DataRecipe
from dtlab.shell.picture import step_of
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import open_tab
from dtlab.text import wording
from dtlab.text.translate import _
from dtlab.text.wording import is_above

_SOME_TREES = 50
_LONG_STEP = 1.0


def prompts() -> list[Prompt]:
    return [
        Prompt(
            "more",
            [open_tab("forest"), step_of("forest").to(N_TREES - 1)],
            lambda: more_trees(forest_scores(MOONS)),
        ),
        Prompt(
            "fewer",
            [open_tab("correlation"), step_of("correlation").to(0)],
            lambda: fewer_features(results.correlations()),
        ),
        Prompt(
            "rate",
            [open_tab("boosting"), RATE.to(_LONG_STEP), step_of("boosting").to(N_ROUNDS - 1)],
            lambda: long_steps(validation_losses(SINE, _LONG_STEP), validation_losses(SINE, RATE.default)),
        ),
    ]


@cached_for_all
def forest_scores(recipe: DataRecipe) -> Floats:
    return grow_forest(set_aside(recipe.load()), FEATURES.default).validation


@cached_for_all
def validation_losses(recipe: DataRecipe, rate: float) -> Floats:
    return boost(set_aside(recipe.load()), rate, ROUND_DEPTH.default).validation_loss


def more_trees(scores: Floats) -> dict[str, str]:
    one, some, every = scores[[0, _SOME_TREES - 1, -1]].tolist()
    if is_above(one, every, wording.share):
        verdict = _("On these validation rows the first tree happens to do better.")
    else:
        verdict = _("No: together they do at least as well as one.")
    figures = {"one": wording.share(one), "some": wording.share(some), "all": wording.share(every)}
    return figures | {"n_some": str(_SOME_TREES), "n_all": str(N_TREES), "verdict": verdict}


def fewer_features(measured: list[Correlation]) -> dict[str, str]:
    falls = is_above(
        measured[-1].shared_variance, measured[0].shared_variance, partial(wording.fixed, decimals=2)
    )
    return facts_at_both_ends(measured) | {
        "verdict": _("It falls.") if falls else _("Here it does not fall.")
    }


def long_steps(long: Floats, short: Floats) -> dict[str, str]:
    """From the validation losses by round, with each tree added whole and at the usual rate."""
    if is_above(short.min(), long.min(), loss_text):
        verdict = _("Here it is better.")
    elif long.argmin() < short.argmin():
        verdict = _("Only sooner.")
    else:
        verdict = _("Here it is neither.")
    fields = {"verdict": verdict, "rate": wording.exact(RATE.default)}
    for name, losses in (("long", long), ("short", short)):
        fields[f"{name}_round"] = str(losses.argmin() + 1)
        fields[f"{name}_best"] = loss_text(losses.min())
        fields[f"{name}_last"] = loss_text(losses[-1])
    return fields
