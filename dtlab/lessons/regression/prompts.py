"""Three things to predict. Each answer's figures are worked out from the scene that it sets."""

from dtlab.lessons.regression import beyond, depth
from dtlab.lessons.regression.experiment import MOVING_ROW, plateaus
from dtlab.lessons.regression.outlier import HEIGHTS, Reaction
from dtlab.shell.data.sources import DataRecipe
from dtlab.shell.picture import step_of
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import open_tab
from dtlab.text.translate import _

SINE = DataRecipe("sine", rows=160, noise=0.25)
SURFACE = DataRecipe("surface", rows=600, noise=0.1)


def prompts() -> list[Prompt]:
    return [
        Prompt("deep", [open_tab("staircase"), step_of("staircase").to(depth.MAX_DEPTH)], _deep),
        Prompt("outlier", [open_tab("outlier"), step_of("outlier").to(HEIGHTS[-1])], _outlier),
        Prompt("beyond", [open_tab("beyond")], _beyond),
    ]


def _deep() -> dict[str, object]:
    grown = depth.study(SINE.load())
    return {
        "verdict": _("Worse: the extra steps follow the noise.")
        if depth.overfits(grown)
        else _("Here it does no worse."),
        "train": depth.error_text(grown.train_errors[-1], grown),
        "held_out": depth.error_text(grown.held_out_errors[-1], grown),
        "best": depth.error_text(grown.held_out_errors.min(), grown),
        "depth": grown.best_depth,
    }


def _outlier() -> dict[str, str]:
    heights = {"before": plateaus().y[MOVING_ROW], "after": HEIGHTS[-1]}
    criteria = {"mean": "squared_error", "median": "absolute_error"}
    reactions = {
        f"{centre}_{when}": Reaction(criterion, height)
        for centre, criterion in criteria.items()
        for when, height in heights.items()
    }
    is_pulled = reactions["mean_before"].split != reactions["mean_after"].split
    remark = _("The row has even pulled the split of the tree of means away from the real step.")
    return {name: each.answer for name, each in reactions.items()} | {"remark": remark if is_pulled else ""}


def _beyond() -> dict[str, object]:
    return dict(beyond.figures_of(beyond.study(SINE.load())[beyond.START]))
