"""The workbench, and the rivals' trees."""

from dtcore.growth.nodewise import Address
from dtcore.tree.tree import Tree
from dtlab.figures.cuts import cuts_of
from dtlab.figures.palette import legend_of
from dtlab.figures.tree import tree_panel
from dtlab.lessons.build.cut_views import CutView, category_view, idle_view, threshold_view
from dtlab.lessons.build.cutter import Cut
from dtlab.lessons.build.experiment import Draft, Plan
from dtlab.lessons.build.game import Game
from dtlab.lessons.build.scoreboard import scoreboard
from dtlab.shell.cache import cached
from dtlab.stage import Column, Row, Scene
from dtlab.text.translate import _


@cached
def bench_scene(game: Game, plan: Plan, address: Address, cut: Cut | str) -> Scene:
    """In place of a cut, the reason why there can be none."""
    draft = Draft(game.data, game.criterion, plan)
    view = _view(draft, address, cut)
    tree = tree_panel(
        draft.tree,
        game.data,
        title=_("Your tree: click a node"),
        selectable=True,
        selected=draft.nodes[address],
    )
    return Scene(
        title=_("A tree built by hand"),
        layout=Row(
            view.picture, tree, Column(*view.readouts, *scoreboard(game, draft.tree)), shares=[8, 9, 6]
        ),
        steps=view.steps,
        caption=view.caption,
        legend=legend_of(game.data),
    )


@cached
def rivals_scene(game: Game, depth: int) -> Scene:
    rivals = {_("Greedy"): game.greedy(depth), _("Optimal"): game.optimal(depth)}
    panels = [
        tree_panel(tree, game.data, title=name, link=name)
        for name, tree in rivals.items()
        if isinstance(tree, Tree)
    ]
    return Scene(
        title=_("The algorithms' trees"), layout=Row(*panels), legend=legend_of(game.data), height=320
    )


def _view(draft: Draft, address: Address, cut: Cut | str) -> CutView:
    node, rows = draft.nodes[address], draft.rows_at(address)
    if isinstance(cut, str):
        return idle_view(draft, node, cut)
    if rows.schema.features[cut.feature].is_categorical:
        return category_view(rows, draft.criterion, cut)
    cuts = cuts_of(rows, cut.feature, draft.criterion, cut.blanks)
    return threshold_view(draft, node, cuts) if cuts else idle_view(draft, node, "")
