"""Why an alpha selects its tree: R(T) + α·leaves of every subtree, and g(t) of every split."""

import numpy as np

from dtcore.arrays import Ints
from dtcore.pruning.weakest_link import PruningPath
from dtlab.arithmetic.formulas import strength_line
from dtlab.arithmetic.line import live
from dtlab.figures.palette import legend_of
from dtlab.figures.tree import shrinking, tree_panel
from dtlab.lessons.pruning import words
from dtlab.lessons.pruning.experiment import Sizing
from dtlab.stage.live import PerStep, Text
from dtlab.stage.panels.chart import ChartPanel
from dtlab.stage.panels.overlays import Curve, Dot
from dtlab.stage.panels.readouts import TableColumn, TablePanel
from dtlab.stage.parts import Column, Row, Swatch
from dtlab.stage.scene import Scene
from dtlab.stage.theme import ACCENT, MUTED, WARNING
from dtlab.text import wording
from dtlab.text.translate import _

_LINKS_LISTED = 3
# Each step sends curves of its own, so those of a very long path pass through fewer subtrees.
_SUBTREES_DRAWN, _SUBTREES_IN_ALL = 40, 16_000


def cost_scene(sizing: Sizing) -> Scene:
    train, path = sizing.parts.train, sizing.study.path
    leaves = PerStep([wording.leaves(count) for count in path.n_leaves.tolist()])
    marks = words.weakest_link_marks(path)
    tree = tree_panel(sizing.tree, train, nesting=shrinking(path.collapse_step), marks=marks, title=leaves)
    return Scene(
        _("The price of a leaf"),
        Row(tree, Column(_cost_chart(path), _links_table(path), shares=(2, 1))),
        words.alpha_slider(sizing),
        caption=Text(
            _("At {alpha} a leaf, the cheapest subtree has <b>{leaves}</b>: {working}"),
            working=live([words.cost_line(path, step) for step in range(len(path))]),
            alpha=PerStep(words.alphas(path)),
            leaves=leaves,
        ),
        legend=[
            *legend_of(train),
            Swatch(_("Impurity R(T)"), MUTED, "line"),
            Swatch(_("Price α × leaves"), WARNING, "dash"),
            Swatch(_("Their sum"), ACCENT, "line"),
        ],
        height=395,
    )


def _cost_chart(path: PruningPath) -> ChartPanel:
    """Leaves lie on a log scale, since the small trees differ most."""
    across, alphas = np.log2(path.n_leaves), path.short_alphas.tolist()
    drawn = [_some_steps(path, step) for step in range(len(path))]
    x = PerStep([across[steps] for steps in drawn])
    prices = [alpha * path.n_leaves[steps] for alpha, steps in zip(alphas, drawn, strict=True)]
    costs = [path.costs(alpha)[steps] for alpha, steps in zip(alphas, drawn, strict=True)]
    cheapest = path.impurities + path.short_alphas * path.n_leaves
    powers = np.arange(int(across[0]) + 1)
    impurity = {"x": across, "y": path.impurities, "mode": "lines+markers", "line": {"color": MUTED}}
    layout = {
        "showlegend": False,
        "margin": {"t": 6},
        "xaxis": {
            "title": {"text": _("Leaves")},
            "tickvals": powers,
            "ticktext": [str(2**p) for p in powers],
        },
        "yaxis": {"range": [0, 1.15 * float(cheapest.max()) or 1]},
    }
    return ChartPanel(
        title=_("What each subtree costs"),
        alt=_(
            "Impurity falls as leaves are added and their price rises. The sum is lowest at the tree shown."
        ),
        figure={"data": [impurity | {"hoverinfo": "skip"}], "layout": layout},
        overlays=[
            Curve(x, PerStep(prices), "dashed", color=WARNING),
            Curve(x, PerStep(costs)),
            Dot(PerStep(across), PerStep(cheapest), _("cheapest")),
        ],
    )


def _some_steps(path: PruningPath, step: int) -> Ints:
    """All the steps of a short path; of a long one, this step and a spread of others."""
    if len(path) <= _SUBTREES_DRAWN:
        return np.arange(len(path))
    count = min(_SUBTREES_DRAWN, _SUBTREES_IN_ALL // len(path))
    return np.union1d(len(path) - np.geomspace(1, len(path), count).round().astype(np.intp), [step])


def _links_table(path: PruningPath) -> TablePanel:
    tree = path.tree
    questions = [wording.question(split, tree.schema) if split else "" for split in tree.splits]
    links = [path.links(step, _LINKS_LISTED) for step in range(len(path))]
    cells = {
        _("Weakest splits t"): [[questions[link.node] for link in some] for some in links],
        _("R as a leaf"): [[wording.number(link.risk_as_leaf) for link in some] for some in links],
        _("R of its branch"): [[wording.number(link.risk_of_branch) for link in some] for some in links],
        _("Leaves"): [[str(link.n_leaves) for link in some] for some in links],
        "g(t)": [[strength_line(link).result for link in some] for some in links],
    }
    tied = [
        [row for row, link in enumerate(some) if path.collapse_step[link.node] == step + 1]
        for step, some in enumerate(links)
    ]
    return TablePanel(
        columns=[TableColumn(title, PerStep(texts)) for title, texts in cells.items()], strong=PerStep(tied)
    )
