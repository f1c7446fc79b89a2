"""A small tree's whole derivation, as a student would write it: each node, then the pruning."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from dtcore.arrays import first_best
from dtcore.data.dataset import Dataset
from dtcore.data.schema import Schema
from dtcore.growth.candidates import Candidates, Explanation, explain_node
from dtcore.growth.criteria import Summary
from dtcore.growth.nodewise import node_at
from dtcore.learners.base import TreeEstimator
from dtcore.learners.c45 import NEAR_AVERAGE, C45Classifier
from dtcore.learners.cart import CartEstimator, TreeClassifier
from dtcore.learners.class_weights import weighted_by_class
from dtcore.learners.id3 import ID3Classifier
from dtcore.learners.scoreboard import ONE_VALUE, FeatureScore, Scoreboard
from dtcore.notes import InputError, Note
from dtcore.pruning.pessimistic import MARGIN, PessimisticPruning
from dtcore.pruning.weakest_link import pruning_path
from dtcore.tree.routing import Visits, visits
from dtcore.tree.splits import ThresholdSplit
from dtcore.tree.tree import ROOT, Tree
from dtlab import arithmetic
from dtlab.derivations.node_scores import ranking_scores, tie_sentences
from dtlab.figures.cuts import candidate_name, sides_of
from dtlab.paper import Markup, block, fold, join, paragraph, rows_table, table, tag, tree_outline, working
from dtlab.text import wording
from dtlab.text.translate import N_, _, word

_MOST_ROWS, _MOST_CELLS = 150, 1000
_OPEN_ROWS, _OPEN_SPLITS = 30, 4
_MOST_CHARACTERS_ON_SCREEN = 1_000_000


def too_large(data: Dataset) -> str | None:
    """Why the work would be too long to read, or None."""
    if len(data) <= _MOST_ROWS and data.X.size <= _MOST_CELLS:
        return None
    sentence = _(
        "The work is written out for up to {most_rows} rows and {most_cells} cells. "
        "This table has {rows} rows and {cells} cells."
    )
    return sentence.format(most_rows=_MOST_ROWS, most_cells=_MOST_CELLS, rows=len(data), cells=data.X.size)


def derivation(model: TreeEstimator, data: Dataset, *, folded: bool = False) -> Markup:
    """For a CART, ID3 or C4.5 model and the rows that it was fitted on.

    `folded` is for the screen: the result comes first, and the later steps are closed, and a very long
    document breaks off.
    """
    if isinstance(model, TreeClassifier):
        data = replace(data, weight=weighted_by_class(data, data.weight[None], model.class_weight)[0])
    method, grown, work_at = _method_of(model, data)
    count = _("The table: {rows}").format(rows=wording.rows(len(data)))
    rows = fold(
        count,
        rows_table(replace(data, schema=wording.shortened(data.schema))),
        is_open=not folded or len(data) <= _OPEN_ROWS,
    )
    steps = _steps(grown, data, work_at, _OPEN_SPLITS if folded else len(grown))
    outline = tree_outline(model.tree_)
    return join(
        paragraph(method, " ", _("“≈” marks a rounded figure.")),
        block("dt-beside", rows, fold(_("The finished tree"), outline, is_open=True) if folded else ""),
        tag("h2", _("Growing the tree")),
        *(_as_many_as_fit(steps, len(grown)) if folded else steps),
        _pruning_work(model, data),
        "" if folded else join(tag("h2", _("The finished tree")), outline),
    )


def _method_of(model: TreeEstimator, data: Dataset) -> tuple[str, Tree, Callable[[int], Markup]]:
    """The learner's rule in words, its tree before pruning, and the work at any split of that tree."""
    match model:
        case CartEstimator():
            rule = _("CART tries every split in two, and takes the highest {measure}. Ties go to the first.")
            rule = rule.format(measure=arithmetic.gain_name(model.tree_.criterion))
            return rule, model.grown_tree_, partial(_cart_work, model, data)
        case ID3Classifier():
            rule = _(
                "ID3 gives each value a branch, and takes the feature with the highest information gain."
            )
            return (
                " ".join([rule, *map(word, model.notes_)]),
                model.tree_,
                partial(_multiway_work, model, data),
            )
        case C45Classifier():
            rule = _(
                "C4.5 takes the highest gain ratio among the features whose gain is at least average. "
                "As in Weka’s J48, a number is charged for its choice of threshold, and a row with a blank "
                "is shared among the branches."
            )
            unpruned = replace(model, prune=False).fit_dataset(data)
            return rule, unpruned.tree_, partial(_multiway_work, unpruned, data)
    raise InputError(Note("no_work", "The work can be shown for CART, ID3 and C4.5 only."))


def _steps(tree: Tree, data: Dataset, work_at: Callable[[int], Markup], n_open: int) -> Iterator[Markup]:
    passed, n_splits = visits(tree, data.X), 0
    for number, node in enumerate(tree.depth_first(), start=1):
        heading = _("Step {number}: {place}").format(number=number, place=_place_of(tree, node))
        rows = _rows_here(tree, node, passed.where(passed.node == node))
        if tree.is_leaf[node]:
            yield block("dt-step", tag("h3", heading), paragraph(rows, " ", _leaf(tree, node)))
        else:
            n_splits += 1
            yield block("dt-step", fold(heading, paragraph(rows), work_at(node), is_open=n_splits <= n_open))


def _as_many_as_fit(steps: Iterator[Markup], n_steps: int) -> Iterator[Markup]:
    length = 0
    for number, step in enumerate(steps, start=1):
        yield step
        length += len(step)
        if length > _MOST_CHARACTERS_ON_SCREEN and number < n_steps:
            sentence = _("The work is too long for one page. The download has all {count} steps.")
            yield paragraph(sentence.format(count=n_steps))
            return


def _rows_here(tree: Tree, node: int, here: Visits) -> str:
    if not len(here.row):
        return ""
    parts = sorted(zip(here.row.tolist(), here.weight.tolist(), strict=True))
    numbers = [f"{row + 1}" if part == 1 else f"{row + 1} (×{arithmetic.short(part)})" for row, part in parts]
    rows = _("All rows.") if node == ROOT else _("Rows: {numbers}.").format(numbers=", ".join(numbers))
    if not tree.schema.classes:
        return rows
    counts = wording.class_counts(tree.value[node].tolist(), tree.schema)
    return f"{rows} {_('Classes: {counts}.').format(counts=counts)}"


def _leaf(tree: Tree, node: int) -> Markup:
    verdict = _("Leaf: {answer}.").format(answer=wording.answer(tree, node))
    is_tie = tree.schema.classes and np.isclose(tree.output[node], tree.output[node].max()).sum() > 1
    tie = _("The commonest classes tie, and the first is taken.") if is_tie else ""
    return join(" ".join(filter(None, [wording.stop_reason(tree, node), tie])), " ", tag("b", verdict))


def _place_of(tree: Tree, node: int) -> str:
    return _("the root") if node == ROOT else wording.conditions(tree.region(node), tree.schema)


# One split of a CART tree: every candidate in a table, and each feature's best in full


_MOST_CANDIDATES = 40
# With more rows than this, sums are given without their terms.
_MOST_TERMS = 14
_MOST_TIES = 5


def _cart_work(model: CartEstimator, data: Dataset, node: int) -> Markup:
    explained = explain_node(model.grown_tree_, data, node, limits=model.limits)
    return node_work(explained, model.grown_tree_.criterion)


def node_work(explained: Explanation, criterion: str) -> Markup:
    return join(
        working(_node_lines(explained, criterion)),
        *(_candidates_table(explained, found, criterion) for found in explained.features if found),
        tag("p", _cart_conclusion(explained, criterion), css="dt-conclusion"),
    )


def _decimals(explained: Explanation, criterion: str) -> int:
    return arithmetic.decimals_of(criterion, float(explained.node.impurity[0]))


def _node_lines(explained: Explanation, criterion: str) -> list[arithmetic.Line]:
    rows, decimals = explained.data, _decimals(explained, criterion)
    impurity = arithmetic.node_line(criterion, explained.node, 0, _("node"), decimals)
    if rows.schema.classes or len(rows) > _MOST_TERMS or (rows.weight != 1).any():
        return [impurity]
    centre = arithmetic.centre_line(criterion, rows.y, decimals=decimals)
    return [centre, arithmetic.deviations_line(criterion, rows.y, centre.value, decimals=decimals), impurity]


def _candidates_table(explained: Explanation, found: Candidates, criterion: str) -> Markup:
    schema = wording.shortened(explained.data.schema)
    best = int(first_best(found.gain, explained.node.impurity[0]))
    children = Summary.joined([*sides_of(explained.data, found, np.array([best]), criterion)])
    lines = arithmetic.split_lines(criterion, explained.node, children)[1:]
    title = _("Its best, {question}:").format(question=candidate_name(found.split(best), schema))
    in_full = block("", paragraph(title), working(lines))
    heading = tag("h3", schema.names[found.feature])
    return join(heading, block("dt-beside", _candidates(explained, found, criterion, best), in_full))


def _candidates(explained: Explanation, found: Candidates, criterion: str, best: int) -> Markup:
    schema, decimals = wording.shortened(explained.data.schema), _decimals(explained, criterion)
    listed = sorted({best, *np.argsort(-found.gain, kind="stable")[:_MOST_CANDIDATES].tolist()})
    rows, children = [], sides_of(explained.data, found, np.array(listed), criterion)
    for row, index in enumerate(listed):
        sides = [_side(side, row, bool(schema.classes)) for side in children]
        figures = [*(side.impurity[row] for side in children), found.gain[index]]
        name = candidate_name(found.split(index), schema)
        rows.append([name, *sides, *(arithmetic.figure(value, decimals) for value in figures)])
    names, measure = (_("left"), _("right")), wording.impurity_name(criterion)
    contents = " : ".join(map(str, schema.classes)) or _("rows")
    head = [
        _("Question"),
        *(join(name, tag("small", f" ({contents})")) for name in names),
        *(f"{measure}({name})" for name in names),
        arithmetic.gain_name(criterion),
    ]
    remark = _("The best {shown} of its {count} candidates.").format(shown=len(listed), count=len(found))
    return block(
        "", table(head, rows, [listed.index(best)]), paragraph(remark) if len(listed) < len(found) else ""
    )


def _side(side: Summary, index: int, has_classes: bool) -> str:
    counts = side.value[index].tolist() if has_classes else [side.weight[index]]
    return "\u00a0:\u00a0".join(map(wording.number, counts))


def _cart_conclusion(explained: Explanation, criterion: str) -> str:
    named = explained.ties[: _MOST_TIES + 1]
    winner, *others = (candidate_name(explained.split(tie), explained.data.schema) for tie in named)
    sentence = _("The highest {measure} is {gain}, so split on {question}.").format(
        measure=arithmetic.gain_name(criterion),
        gain=arithmetic.short(explained.best_gain, _decimals(explained, criterion)),
        question=winner,
    )
    listed = "; ".join(others) + "; …" * (len(named) < len(explained.ties))
    return f"{sentence} {_('Equally good: {questions}.').format(questions=listed)}" if others else sentence


# One split of an ID3 or a C4.5 tree: each feature's counts and score


def _multiway_work(model: ID3Classifier | C45Classifier, data: Dataset, node: int) -> Markup:
    board, by_ratio = model.scoreboard(data, node), isinstance(model, C45Classifier)
    scores = [score for score in board.scores if score.objection != ONE_VALUE]
    return join(
        working([arithmetic.impurity_line("entropy", model.tree_.value[node], _("node"))]),
        *(_counts_table(score, wording.shortened(data.schema), by_ratio) for score in scores),
        tag("p", _multiway_conclusion(board, by_ratio), css="dt-conclusion"),
    )


def _counts_table(score: FeatureScore, schema: Schema, by_ratio: bool) -> Markup:
    name = schema.names[score.feature]
    objection = (
        paragraph(_("Ruled out: {reason}").format(reason=word(score.objection))) if score.objection else ""
    )
    if score.edges == ():
        return join(tag("h3", name), objection)
    branches = zip(arithmetic.branch_names(score, schema), score.counts.tolist(), strict=True)
    rows = [[branch, *map(arithmetic.short, counts)] for branch, counts in branches if any(counts)]
    blanks = _("Missing: {rows}.").format(rows=wording.rows(score.blank_weight))
    counts = block("", table([name, *schema.classes], rows), paragraph(blanks) if score.blank_weight else "")
    lines = working(arithmetic.score_lines(score, schema, ratio=by_ratio))
    return join(tag("h3", name), block("dt-beside", counts, lines), objection)


def _multiway_conclusion(board: Scoreboard, by_ratio: bool) -> str:
    if (winner := board.winner) is None:
        return ""
    feature = wording.shortened(board.data.schema).features[winner.feature]
    sentences = [
        _("The highest {measure} is {gain}, so split on {question}.").format(
            measure=_("gain ratio") if by_ratio else arithmetic.gain_name("entropy"),
            gain=arithmetic.short(winner.gain_ratio if by_ratio else winner.information_gain),
            question=feature.name,
        )
    ]
    sentences += tie_sentences(ranking_scores(board, by_ratio=by_ratio), winner.feature, board.data.schema)
    if board.average_gain is not None:
        average = _(
            "To be considered, a feature needs the average gain, {gain}, less an allowance of {slack}."
        )
        sentences.insert(0, average.format(gain=arithmetic.short(board.average_gain), slack=NEAR_AVERAGE))
    if by_ratio and isinstance(board.choice, ThresholdSplit) and (board.choice.threshold,) != winner.edges:
        lowered = _("The threshold is lowered to a value that occurs in the table: {value}.")
        sentences.append(lowered.format(value=wording.exact_threshold(board.choice.threshold, feature)))
    return " ".join(sentences)


# Pruning, decision by decision


_DECISIONS = {
    "keep": N_("keep the split"),
    "leaf": N_("make a leaf"),
    "raise": N_("raise the largest branch"),
}


def _pruning_work(model: TreeEstimator, data: Dataset) -> Markup:
    """Empty where there was nothing to decide."""
    if isinstance(model, CartEstimator) and len(model.tree_) < len(model.grown_tree_):
        return join(tag("h2", _("Pruning")), _weakest_links(model.grown_tree_, model.ccp_alpha))
    if isinstance(model, C45Classifier) and model.pruning_ and model.pruning_.steps:
        return join(tag("h2", _("Pruning")), _pessimistic(model.pruning_, data, model.confidence))
    return join()


def _weakest_links(grown: Tree, alpha: float) -> Markup:
    path, parts = pruning_path(grown), []
    if path.n_leaves[0] < grown.n_leaves:
        parts.append(paragraph(_("Branches in which no split gains anything are removed.")))
    if alpha:
        rule = _(
            "Cut the weakest link while g(t) = (R as a leaf − R of the branch) / (leaves − 1) is at most "
            "α = {alpha}. R is impurity times share of the rows."
        )
        parts.append(paragraph(rule.format(alpha=wording.exact(alpha))))
    for step in range(min(path.step_at(alpha) + 1, len(path) - 1) if alpha else 0):
        is_cut, weakest = step < path.step_at(alpha), path.weakest_links(step).tolist()
        sentence = (
            _("Cut at {place}:") if is_cut else _("Stop, since the weakest link left, at {place}, has:")
        )
        for link in path.links(step):
            if link.node in weakest:
                parts.append(paragraph(sentence.format(place=_place_of(grown, link.node))))
                parts.append(working([arithmetic.strength_line(link)]))
    return join(*parts)


def _pessimistic(pruning: PessimisticPruning, data: Dataset, confidence: float) -> Markup:
    rows = []
    for step, tree in zip(pruning.steps, pruning.replay(data), strict=False):
        node = node_at(tree, step.address)
        estimates = [arithmetic.figure(value, 2) for value in (step.as_leaf, step.as_subtree, step.as_raised)]
        sizes = [wording.number(step.weight), wording.number(step.errors)]
        rows.append([_place_of(tree, node), *sizes, *estimates, _(_DECISIONS[step.decision])])
    rule = _(
        "From the bottom up, compare the errors to expect at confidence {confidence}. "
        "The simpler tree wins unless it is more than {margin} worse."
    )
    head = [
        _("node"),
        _("rows"),
        _("errors"),
        _("as a leaf"),
        _("as it stands"),
        _("largest branch raised"),
        "",
    ]
    return join(paragraph(rule.format(confidence=confidence, margin=MARGIN)), table(head, rows))
