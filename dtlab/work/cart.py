"""The work at one split of a CART tree: every candidate in a table, and each feature's best in full."""

import numpy as np

from dtcore.arrays import first_best
from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import Candidates, Explanation, explain_node
from dtcore.growth.criteria import Summary
from dtcore.learners.cart import CartEstimator
from dtlab import arithmetic
from dtlab.figures.cuts import candidate_name, sides_of
from dtlab.paper import Markup, block, join, paragraph, table, tag, working
from dtlab.text import wording
from dtlab.text.translate import _

MOST_CANDIDATES = 40
# With more rows than this, sums are given without their terms.
_MOST_TERMS = 14
_MOST_TIES = 5


def work(model: CartEstimator, data: Dataset, node: int) -> Markup:
    explained = explain_node(model.grown_tree_, data, node, limits=model.limits)
    return node_work(explained, model.grown_tree_.criterion)


def node_work(explained: Explanation, criterion: str) -> Markup:
    return join(
        working(_node_lines(explained, criterion)),
        *(_feature(explained, found, criterion) for found in explained.features if found),
        tag("p", _conclusion(explained, criterion), css="dt-conclusion"),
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


def _feature(explained: Explanation, found: Candidates, criterion: str) -> Markup:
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
    listed = sorted({best, *np.argsort(-found.gain, kind="stable")[:MOST_CANDIDATES].tolist()})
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


def _conclusion(explained: Explanation, criterion: str) -> str:
    named = explained.ties[: _MOST_TIES + 1]
    winner, *others = (candidate_name(explained.split(tie), explained.data.schema) for tie in named)
    sentence = _("The highest {measure} is {gain}, so split on {question}.").format(
        measure=arithmetic.gain_name(criterion),
        gain=arithmetic.short(explained.best_gain, _decimals(explained, criterion)),
        question=winner,
    )
    listed = "; ".join(others) + "; …" * (len(named) < len(explained.ties))
    return f"{sentence} {_('Equally good: {questions}.').format(questions=listed)}" if others else sentence
