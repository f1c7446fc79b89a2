"""Four ways to choose the size of the same tree, side by side."""

from dtcore.data.dataset import Dataset
from dtcore.pruning.validation import limit_depth, reduced_error_prune, stop_early
from dtcore.tree.tree import Tree
from dtlab.figures.palette import legend_of
from dtlab.figures.partition import partition_panel
from dtlab.figures.tree import deepening, tree_panel
from dtlab.lessons.pruning.experiment import Sizing
from dtlab.stage.live import PerStep, Text
from dtlab.stage.panels.readouts import TableColumn, TablePanel
from dtlab.stage.panels.tree import Nesting
from dtlab.stage.parts import Column, Jump, Panel, Row, Steps
from dtlab.stage.scene import Scene
from dtlab.text import wording
from dtlab.text.translate import _


def rivals_scene(sizing: Sizing, validation: Dataset, show_test: bool) -> Scene:
    train, full = sizing.parts.train, sizing.tree
    by_depth = [limit_depth(full, depth) for depth in range(full.max_depth + 1)]
    others = {
        _("Stop early"): stop_early(full, validation),
        _("Reduced-error pruning"): reduced_error_prune(full, validation),
        _("Cost-complexity pruning"): sizing.study.path.subtree(sizing.study.best_step),
    }
    pictures = [_picture(_("Depth limit"), full, train, deepening(full))]
    pictures += [_picture(name, tree, train) for name, tree in others.items()]
    stopped, reduced, _by_cost = others.values()
    return Scene(
        _("Four ways to choose the size"),
        Column(Row(*pictures), _table(sizing, by_depth, others, show_test), shares=(3, 2)),
        Steps(
            "max_depth",
            [str(depth) for depth in range(len(by_depth))],
            start=sizing.best_depth,
            jumps=[Jump(_("Best on validation"), sizing.best_depth)],
        ),
        caption=Text(
            _(
                "Stopping early keeps <b>{stopped}</b>; growing first and pruning on the same validation "
                "rows keeps <b>{reduced}</b>. Rows that choose a tree tend to flatter it: only the test is "
                "fair."
            ),
            stopped=wording.leaves(stopped.n_leaves),
            reduced=wording.leaves(reduced.n_leaves),
        ),
        legend=legend_of(train),
        height=410,
    )


def _picture(name: str, tree: Tree, train: Dataset, nesting: Nesting | None = None) -> Panel:
    if len(train.schema.features) == 2:
        return partition_panel(train, tree, nesting=nesting, title=name, link=name)
    return tree_panel(tree, train, nesting=nesting, title=name, link=name)


def _table(sizing: Sizing, by_depth: list[Tree], others: dict[str, Tree], show_test: bool) -> TablePanel:
    schema = sizing.tree.schema

    def figures(tree: Tree) -> list[str]:
        train, validation, test = (wording.score(score, schema) for score in sizing.parts.scores(tree))
        return [str(tree.n_leaves), train, validation, test if show_test else _("hidden")]

    fixed = [figures(tree) for tree in others.values()]
    tables = [[figures(tree), *fixed] for tree in by_depth]
    rules = [
        _("Stop at the depth on the slider"),
        _("Split only if validation improves at once"),
        _("Grow fully, cut what does not help validation"),
        _("Grow fully, choose α by cross-validation"),
    ]
    return TablePanel(
        columns=[
            TableColumn(_("Method"), [_("Depth limit"), *others]),
            TableColumn(_("How it chooses"), rules),
            *(
                TableColumn(title, PerStep([[row[place] for row in table] for table in tables]))
                for place, title in enumerate([_("Leaves"), _("Training"), _("Validation"), _("Test")])
            ),
        ]
    )
