"""Three things to predict. Each answer's figures are worked out from the scene that it sets."""

from dtcore.experiments.regression import MOVING_ROW, plateaus
from dtlab.lessons.regression import beyond, depth
from dtlab.lessons.regression.outlier import HEIGHTS, Reaction
from dtlab.shell.data.sources import DataRecipe
from dtlab.shell.picture import step_of
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import open_tab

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
        "train": depth.error_text(grown.train_errors[-1], grown),
        "held_out": depth.error_text(grown.held_out_errors[-1], grown),
        "best": depth.error_text(grown.held_out_errors.min(), grown),
        "depth": grown.best_depth,
    }


def _outlier() -> dict[str, object]:
    heights = {"before": plateaus().y[MOVING_ROW], "after": HEIGHTS[-1]}
    criteria = {"mean": "squared_error", "median": "absolute_error"}
    return {
        f"{centre}_{when}": Reaction(criterion, height).answer
        for centre, criterion in criteria.items()
        for when, height in heights.items()
    }


def _beyond() -> dict[str, object]:
    return dict(beyond.figures_of(beyond.study(SINE.load())[beyond.START]))
