"""The best stump: a tree of one question."""

from collections.abc import Iterator

import numpy as np

from dtcore.learners.optimal.problem import Answer, Problem


def solve_depth_one(problem: Problem) -> Answer:
    """Of equal costs, the leftmost feature wins."""
    answers = [problem.as_leaf, *_best_cuts(problem), *_best_subsets(problem)]
    return min(answers, key=lambda answer: (answer.cost, answer.feature or 0))


def _best_cuts(problem: Problem) -> Iterator[Answer]:
    """Each child gets its heaviest class right."""
    lines = problem.numbers
    for line in np.flatnonzero(lines.can_cut.any(axis=1)).tolist():
        running = problem.by_class[:, lines.order[line]].cumsum(axis=1)
        left, right = running[:, :-1], running[:, -1:] - running[:, :-1]
        correct = (left.max(axis=0) + right.max(axis=0)) * lines.can_cut[line]
        yield lines.answer(problem.total - int(correct.max()) + problem.price, line, int(correct.argmax()))


def _best_subsets(problem: Problem) -> Iterator[Answer]:
    """Once the leaves answer a and b, each category joins the one that suits it: Σ max(weight of a, of b)."""
    lines = problem.categories
    for line, cells in enumerate(lines.cells()):
        starts = np.flatnonzero(np.append(True, lines.can_cut[line]))
        weights = np.add.reduceat(problem.by_class[:, lines.order[line]], starts, axis=1)
        correct = np.array([np.maximum(one_class, weights).sum(axis=1) for one_class in weights])
        a, b = divmod(int(correct.argmax()), len(weights))
        cost = problem.total - int(correct[a, b]) + problem.price
        yield Answer(cost, int(lines.feature[line]), (weights[a] >= weights[b])[cells])
