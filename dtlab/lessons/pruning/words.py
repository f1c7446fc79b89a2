"""The slider, scores and arithmetic that the pruning scenes share."""

from dtcore.pruning.weakest_link import PruningPath
from dtlab.arithmetic.line import Line, worked
from dtlab.arithmetic.rounding import decimals_for
from dtlab.lessons.pruning.experiment import Sizing
from dtlab.stage.live import PerStep
from dtlab.stage.panels.tree import Mark
from dtlab.stage.parts import Jump, Steps
from dtlab.text import wording
from dtlab.text.translate import _


def alphas(path: PruningPath) -> list[str]:
    return [wording.exact(alpha) for alpha in path.short_alphas.tolist()]


def alpha_slider(sizing: Sizing) -> Steps:
    study = sizing.study
    jumps = [Jump(_("Full tree"), 0), Jump(_("Best"), study.best_step), Jump(_("One SE"), study.one_se_step)]
    return Steps("ccp_alpha", alphas(study.path), start=study.best_step, play=True, jumps=jumps)


def weakest_link_marks(path: PruningPath) -> list[Mark]:
    """A mark for each of the links that tie for weakest, at every step."""
    weakest = [path.weakest_links(step).tolist() for step in range(len(path))]
    return [
        Mark(
            PerStep([nodes[place] if place < len(nodes) else None for nodes in weakest]),
            "warning",
            _("weakest link"),
        )
        for place in range(max(map(len, weakest)))
    ]


def cost_line(path: PruningPath, step: int) -> Line:
    alpha, leaves, risk = (
        float(path.short_alphas[step]),
        int(path.n_leaves[step]),
        float(path.impurities[step]),
    )
    return worked(
        _("R(T) + α × leaves"),
        [risk],
        lambda risks: risks[0] + alpha * leaves,
        lambda risks: [f"{risks[0]} + {wording.exact(alpha)} × {leaves}"],
        decimals_for(risk + alpha * leaves),
    )
