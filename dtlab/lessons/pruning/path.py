"""The pruned tree, its partition and its place on the curves, under one slider."""

from dtlab.arithmetic.formulas import strength_line
from dtlab.arithmetic.line import live
from dtlab.figures.palette import legend_of
from dtlab.figures.partition import partition_panel
from dtlab.figures.tree import shrinking, tree_panel
from dtlab.lessons.pruning import words
from dtlab.lessons.pruning.curves import curves_panel, named_curves
from dtlab.lessons.pruning.experiment import Sizing
from dtlab.stage.live import PerStep, Text, Words, repeating
from dtlab.stage.panels.readouts import TextPanel
from dtlab.stage.parts import Column, Row
from dtlab.stage.scene import Scene
from dtlab.text import wording
from dtlab.text.translate import _


def path_scene(sizing: Sizing, show_test: bool) -> Scene:
    train, path = sizing.parts.train, sizing.study.path
    nesting, marks = shrinking(path.collapse_step), words.weakest_link_marks(path)
    title = PerStep([wording.leaves(count) for count in path.n_leaves.tolist()])
    tree = tree_panel(sizing.tree, train, nesting=nesting, marks=marks, title=title)
    curves = curves_panel(sizing, show_test)
    working = TextPanel(lines=[_weakest_link(sizing)])
    layout = Row(tree, Column(curves, working), shares=(4, 3))
    if len(train.schema.features) == 2:
        rows = _("{rows} for training").format(rows=wording.rows(len(train)))
        plane = partition_panel(train, sizing.tree, nesting=nesting, marks=marks, title=rows)
        layout = Row(tree, Column(Row(plane, curves), working), shares=(4, 5))
    return Scene(
        _("A tree along its pruning path"),
        layout,
        words.alpha_slider(sizing),
        caption=_caption(sizing, show_test),
        legend=[*legend_of(train), *(swatch for swatch, _scores in named_curves(sizing, show_test))],
        height=400,
    )


def _weakest_link(sizing: Sizing) -> Words:
    path = sizing.study.path
    links = [path.links(step, 1)[0] for step in range(len(path) - 1)]
    at_root = _("Only the root is left, so there is no link to cut.")
    if not links:
        return at_root
    # The last step has no link, and repeats the one before it unseen.
    links.append(links[-1])
    sentence = _("The weakest link saves the least impurity per extra leaf, and is gone at α = {alpha}.")
    return Text(
        repeating([sentence + " {working}"] * (len(path) - 1) + [at_root]),
        working=live([strength_line(link) for link in links]),
        alpha=PerStep([*words.alphas(path)[1:], ""]),
    )


def _caption(sizing: Sizing, show_test: bool) -> Words:
    study, schema = sizing.study, sizing.tree.schema
    scores = {"train": study.train_scores, "cv": study.cv_scores}
    sentence = _("Training <b>{train}</b>, cross-validation <b>{cv}</b>. {verdict}")
    if study.validation_scores is not None and sizing.test_scores is not None:
        scores["validation"] = study.validation_scores
        sentence = _(
            "Training <b>{train}</b>, cross-validation <b>{cv}</b>, validation <b>{validation}</b>. {verdict}"
        )
        if show_test:
            scores["test"] = sizing.test_scores
            sentence = _(
                "Training <b>{train}</b>, cross-validation <b>{cv}</b>, validation <b>{validation}</b>, "
                "test <b>{test}</b>. {verdict}"
            )
    figures = {
        name: PerStep([wording.score(value, schema) for value in curve]) for name, curve in scores.items()
    }
    return Text(
        sentence, verdict=repeating(_verdict(sizing, step) for step in range(len(study.path))), **figures
    )


def _verdict(sizing: Sizing, step: int) -> str:
    best, one_se = sizing.study.best_step, sizing.study.one_se_step
    if step == best:
        return _("No size does better in cross-validation.")
    if step == one_se:
        return _("The smallest tree within one standard error (SE) of the best.")
    if step < best:
        return _("Too large: a smaller tree cross-validates at least as well.")
    if step < one_se:
        return _("Between the best tree and the smallest that comes close.")
    return _("Too small: more than one standard error below the best.")
