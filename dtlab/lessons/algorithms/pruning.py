"""C4.5's pruning, one decision at a time."""

from collections.abc import Sequence
from itertools import islice, pairwise

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.growth.nodewise import node_at
from dtcore.learners.c45 import C45Classifier
from dtcore.pruning.pessimistic import (
    MARGIN,
    Decision,
    PessimisticPruning,
    PruningStep,
    leaf_errors,
    leaf_estimates,
)
from dtcore.tree.tree import ROOT, Tree
from dtlab import arithmetic
from dtlab.figures.charts import line_trace
from dtlab.figures.palette import legend_of
from dtlab.figures.tree import tree_panel
from dtlab.lessons.algorithms.trees import NODEWISE_TREES
from dtlab.shell.cache import cached
from dtlab.shell.cost import estimate_cost
from dtlab.shell.pool import run_heavy
from dtlab.stage import (
    ChartPanel,
    Column,
    Dot,
    Jump,
    Mark,
    PerStep,
    Row,
    Scene,
    Steps,
    Swatch,
    Text,
    TextPanel,
    Tile,
    TilesPanel,
    repeating,
)
from dtlab.stage.theme import ACCENT, MUTED
from dtlab.text import wording
from dtlab.text.translate import N_, _

_DECISIONS: dict[Decision, str] = {
    "keep": N_("Keep the subtree"),
    "leaf": N_("Make it a leaf"),
    "raise": N_("Raise its heaviest branch"),
}
_DECIMALS = 2
_MOST_TERMS = 12
_MOST_NODES, _MOST_STEPS = 5000, 300


@cached
def pruning_of(data: Dataset, confidence: float) -> PessimisticPruning:
    learner = C45Classifier(confidence=confidence)
    pruning = run_heavy(estimate_cost(data, NODEWISE_TREES), learner.fit_dataset, data).pruning_
    assert pruning is not None
    return pruning


def first_decisions(pruning: PessimisticPruning) -> list[PruningStep]:
    """As many as the picture has room for: each that changes the tree adds a whole drawing of it."""
    drawings = np.cumsum([step.decision != "keep" for step in pruning.steps]) + 2
    return pruning.steps[
        : min(max(int((drawings * len(pruning.grown) <= _MOST_NODES).sum()), 1), _MOST_STEPS)
    ]


@cached
def pessimism_scene(data: Dataset, confidence: float) -> Scene:
    pruning = pruning_of(data, confidence)
    steps = first_decisions(pruning)
    replayed = list(islice(pruning.replay(data), len(steps) + 1))
    trees = replayed if len(steps) == len(pruning.steps) else [*replayed[:-1], pruning.tree]
    nodes = [node_at(tree, step.address) for tree, step in zip(trees, steps, strict=False)]
    raised = [
        tree.children(node)[step.heaviest] if step.decision == "raise" else None
        for tree, node, step in zip(trees, nodes, steps, strict=False)
    ]
    marks = [Mark(PerStep([*nodes, None])), Mark(PerStep([*raised, None]), "warning", _("moves up"))]
    working = [_working(*each, confidence) for each in zip(pairwise(replayed), nodes, steps, strict=True)]
    lines = [PerStep(line) for line in zip(*working, _summary(pruning, confidence), strict=True)]
    changes = [place for place, step in enumerate(steps) if step.decision != "keep"]
    values = [
        _("{step} of {steps}").format(step=place + 1, steps=len(pruning.steps)) for place in range(len(steps))
    ]
    return Scene(
        title=_("Pessimistic pruning"),
        layout=Row(
            tree_panel(
                repeating(trees),
                marks=marks,
                title=PerStep([wording.leaves(tree.n_leaves) for tree in trees]),
            ),
            Column(
                _estimate_tiles(steps),
                TextPanel(title=_("The arithmetic"), lines=lines),
                _totals_chart(trees, confidence),
            ),
            shares=[1, 1],
        ),
        steps=Steps(
            _("Decision"),
            [*values, _("finished")],
            start=changes[0] if changes else 0,
            play=True,
            jumps=[Jump(_("The pruned tree"), len(steps))],
            seconds=1.6,
        ),
        caption=PerStep([*map(caption, steps), _ending(pruning)]),
        legend=[
            Swatch(_("estimated errors"), ACCENT, "line"),
            Swatch(_("training errors"), MUTED, "dash"),
            *legend_of(data),
        ],
        height=410,
    )


def _estimate(step: PruningStep, decision: Decision) -> str:
    estimates = {"keep": step.as_subtree, "leaf": step.as_leaf, "raise": step.as_raised}
    return arithmetic.figure(estimates[decision], _DECIMALS)


def _estimate_tiles(steps: Sequence[PruningStep]) -> TilesPanel:
    tiles = [
        Tile(
            _(label),
            PerStep([*(_estimate(step, decision) for step in steps), "–"]),
            repeating([*("✓ " + _("chosen") if step.decision == decision else " " for step in steps), " "]),
            repeating([*(ACCENT if step.decision == decision else MUTED for step in steps), MUTED]),
        )
        for decision, label in _DECISIONS.items()
    ]
    return TilesPanel(title=_("Estimated errors of the ringed node's three futures"), tiles=tiles)


def _totals_chart(trees: list[Tree], confidence: float) -> ChartPanel:
    places = list(range(len(trees)))
    estimates = {tree: sum(leaf_estimates(tree, ROOT, confidence)) for tree in set(trees)}
    curves = [
        ([estimates[tree] for tree in trees], ACCENT, "solid"),
        ([float(leaf_errors(tree.value[tree.leaves]).sum()) for tree in trees], MUTED, "dash"),
    ]
    traces = [line_trace(places, y, color, dash, shape="hv") for y, color, dash in curves]
    layout = {
        "xaxis": {"visible": False, "range": [-0.3, len(trees) - 0.3]},
        "yaxis": {"range": [0, 1.4 * max(estimates.values())]},
        "showlegend": False,
        "hovermode": False,
        "margin": {"t": 4},
    }
    dots = [
        Dot(
            PerStep(places),
            PerStep(y),
            repeating(arithmetic.short(each, _DECIMALS) for each in y),
            color=color,
        )
        for y, color, _dash in curves
    ]
    return ChartPanel(
        figure={"data": traces, "layout": layout},
        overlays=dots,
        title=_("The whole tree's errors, decision by decision"),
        alt=_("Estimated errors and training errors of the whole tree before each decision."),
        height=130,
    )


def _working(trees: tuple[Tree, Tree], node: int, step: PruningStep, confidence: float) -> list[Text | str]:
    """`trees` are those before and after the step."""
    before, after = trees
    raised = None
    if step.decision == "raise":
        raised = _sum_over_leaves(_("once raised"), after, node_at(after, step.address), confidence)
    as_leaf = arithmetic.worked(
        _("as a leaf"),
        [step.weight, step.as_leaf / step.weight],
        lambda given: given[0] * given[1],
        lambda texts: [f"{texts[0]} × {texts[1]}"],
        _DECIMALS,
    )
    return [
        _(
            "As a leaf it would get {errors} of {rows} wrong, or {rate}. "
            "Pessimism raises that rate to {limit}."
        ).format(
            errors=wording.number(step.errors),
            rows=wording.rows(step.weight),
            rate=wording.percent(step.errors / step.weight, 1),
            limit=wording.percent(step.as_leaf / step.weight, 1),
        ),
        as_leaf.words,
        _sum_over_leaves(_("its leaves, each treated alike"), before, node, confidence),
        raised or _("Small leaves are trusted least, so a split must mend enough errors to pay for them."),
    ]


def _summary(pruning: PessimisticPruning, confidence: float) -> list[Text | str]:
    return [
        _("The grown tree:"),
        _sum_over_leaves(_("its leaves together"), pruning.grown, ROOT, confidence),
        _("The pruned tree:"),
        _sum_over_leaves(_("its leaves together"), pruning.tree, ROOT, confidence),
    ]


def _sum_over_leaves(label: str, tree: Tree, top: int, confidence: float) -> Text | str:
    terms = leaf_estimates(tree, top, confidence)
    terms = terms if len(terms) <= _MOST_TERMS else [sum(terms)]
    line = arithmetic.worked(label, terms, sum, lambda texts: [" + ".join(texts)], _DECIMALS)
    return line.words if len(terms) > 1 else f"{line.label} ≈ {line.result}"


def caption(step: PruningStep) -> Text:
    sentences = {
        "keep": _(
            "The subtree expects <b>{keep}</b> errors and the best simpler "
            "tree {simpler}, so it <b>stays</b>."
        ),
        "leaf": _(
            "A leaf expects <b>{leaf}</b> errors and the subtree {keep}. No rival does better by more than "
            "{margin}, so the subtree is <b>cut</b>."
        ),
        "raise": _(
            "Its heaviest branch, given all the rows, expects <b>{raised}</b> errors "
            "against {keep}, so it is <b>raised</b>."
        ),
    }
    if step.decision == "raise" and step.as_raised > step.as_subtree:
        sentences["raise"] = _(
            "Its heaviest branch, given all the rows, expects <b>{raised}</b> errors against {keep}. "
            "That is simpler, and worse by no more than {margin}, so it is <b>raised</b>."
        )
    return Text(
        sentences[step.decision],
        keep=_estimate(step, "keep"),
        leaf=_estimate(step, "leaf"),
        raised=_estimate(step, "raise"),
        simpler=_estimate(step, "leaf" if step.as_leaf < step.as_raised else "raise"),
        margin=wording.number(MARGIN),
    )


def _ending(pruning: PessimisticPruning) -> Text:
    before, after = wording.leaves(pruning.grown.n_leaves), wording.leaves(pruning.tree.n_leaves)
    if before == after:
        return Text(_("Pruning finds nothing to remove: the tree keeps its <b>{after}</b>."), after=after)
    return Text(_("Pruning took the tree from {before} to <b>{after}</b>."), before=before, after=after)
