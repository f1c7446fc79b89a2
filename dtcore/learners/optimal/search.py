"""The best tree of depth 1, 2 or 3."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtcore.arrays import Bools, Ints
from dtcore.learners.optimal.problem import Answer, Problem
from dtcore.tree.splits import LEFT, RIGHT

# The best stump: a tree of one question.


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


# The best tree of depth 2, without solving the children of each first cut afresh.
#
# As the first cut moves along its line, rows join one child, one at a time. For a stretch of the second
# feature's cells, let M[a, b] be the most weight that a stump gets right by answering a on its left and b on
# its right, so that M[a, a] is simply the weight of class a. The cut lies in the low half or in the high half:
#
#     M[a, b] = max(low[a, b] + high[b, b], low[a, a] + high[a, b])
#
# A joining row changes only the log₂ n stretches that hold it, so a pair of features costs n log n, not n².
# Categories choose their sides independently, which makes it M[a, b] = low[a, b] + high[a, b].

# Classes × classes × moments: M just after each row has joined.
Tables = NDArray[Any]
Join = Callable[[Tables, Tables], Tables]

# Moments handled in one go, which keeps them in the processor's cache.
_BLOCK = 30_000


def solve_depth_two(problem: Problem) -> Answer:
    """Of equal costs, the first line and the first cut in it win."""
    lines = problem.lines
    if problem.as_leaf.cost <= problem.price or not lines.can_cut.any():
        return problem.as_leaf
    left, right = np.split(_stump_costs(problem, np.concatenate([lines.order, lines.order[:, ::-1]])), 2)
    costs = np.where(lines.can_cut, left[:, :-1] + right[:, -2::-1] + problem.price, problem.as_leaf.cost)
    line, position = divmod(int(costs.argmin()), costs.shape[1])
    cost = int(costs[line, position])
    return lines.answer(cost, line, position) if cost < problem.as_leaf.cost else problem.as_leaf


def _stump_costs(problem: Problem, orders: Ints) -> Ints:
    """For the first row of each order, the first two, and so on: the cost of their best leaf or stump."""
    running = problem.by_class[:, orders].cumsum(axis=2)
    saved = running.max(axis=0)
    for lines, join in ((problem.numbers, _join_ordered), (problem.categories, np.add)):
        cells = lines.cells()[lines.can_cut.any(axis=1)]
        if not len(cells):
            continue
        n_orders = max(1, _BLOCK // cells.size)
        n_lines = max(1, _BLOCK // cells.shape[1])
        for some in (slice(start, start + n_orders) for start in range(0, len(orders), n_orders)):
            for start in range(0, len(cells), n_lines):
                correct = _most_correct(problem, orders[some], cells[start : start + n_lines], join)
                saved[some] = np.maximum(saved[some], correct - problem.price)
    return np.asarray(running.sum(axis=0) - saved)


def _most_correct(problem: Problem, orders: Ints, cells: Ints, join: Join) -> Ints:
    """Orders × rows: what the best stump on any of these lines of cells gets right, as the rows join."""
    n_halvings = int(cells.max()).bit_length()
    joining = cells[:, orders]
    # The high bits keep each (line, order) pair's cells apart from the others'.
    pair = np.arange(len(cells) * len(orders)).reshape(len(cells), -1, 1)
    cell = (pair << n_halvings | joining).ravel().astype(np.int32)
    rows = np.tile(orders.ravel(), len(cells))
    tables = _tables(problem.by_class, cell, rows, n_halvings, join)
    return np.asarray(tables.max(axis=(0, 1)).reshape(joining.shape).max(axis=0))


def _tables(by_class: NDArray[Any], cell: NDArray[Any], rows: Ints, n_halvings: int, join: Join) -> Tables:
    """M for stretches of 2^n_halvings cells. The moments of each stretch lie together, in order of time."""
    if n_halvings == 0:
        weights = _running_sums(by_class.take(rows, axis=1), cell)
        return np.asarray(np.maximum(weights[:, None], weights))
    half = cell >> (n_halvings - 1)
    is_high = (half & 1).astype(bool)
    lows, highs = np.flatnonzero(~is_high), np.flatnonzero(is_high)
    regrouped = np.concatenate([lows, highs])
    halves = _tables(by_class, cell.take(regrouped), rows.take(regrouped), n_halvings - 1, join)

    # At each moment, find the latest change to either half. A half that no row has joined yet is all 0.
    n_high, owner = is_high.cumsum(), half.take(regrouped)
    latest_low, latest_high = np.arange(len(cell)) - n_high, n_high + (len(lows) - 1)
    low, high = halves.take(latest_low, axis=2), halves.take(latest_high, axis=2)
    low *= (owner.take(latest_low) == half & ~1).astype(low.dtype)
    high *= (owner.take(latest_high) == half | 1).astype(low.dtype)
    return join(low, high)


def _join_ordered(low: Tables, high: Tables) -> Tables:
    return np.asarray(np.maximum(low + high.diagonal().T, low.diagonal().T[:, None] + high))


def _running_sums(amounts: NDArray[Any], cell: NDArray[Any]) -> NDArray[Any]:
    """Running sums that start afresh in each cell."""
    starts = np.flatnonzero(np.append(True, cell[1:] != cell[:-1]))
    if len(starts) == len(cell):
        return amounts
    amounts[:, starts[1:]] -= np.add.reduceat(amounts, starts, axis=1, dtype=amounts.dtype)[:, :-1]
    return amounts.cumsum(axis=1, dtype=amounts.dtype)


# The best tree of depth 3, by branch and bound over the first cut.
#
# Taking a row away saves a tree at most that row's weight, and adding one never helps. So solving any set of
# rows S at depth 2 puts a floor under every other set T:
#
#     cost(T) ≥ cost(S) − weight of the rows of S that T lacks
#
# The search keeps a floor for both children of every first cut, and always works on a cut whose floors add up
# to the least. Once both children of such a cut are solved, no other can beat it: that is the proof.


def solve_depth_three(problem: Problem) -> Answer:
    """Of equal costs, the first line and the first cut in it win."""
    if not problem.lines.can_cut.any():
        return problem.as_leaf
    cuts = _FirstCuts(problem)
    while (least := int((costs := cuts.floors.sum(axis=0) + problem.price).min())) < problem.as_leaf.cost:
        tied = np.flatnonzero(costs == least)
        settled = cuts.solved[LEFT, tied] & cuts.solved[RIGHT, tied]
        if settled[0]:
            return cuts.answer(least, tied[0])
        # Only the ties before a settled one can still win. The middle one tells most about the others.
        contenders = tied[: settled.argmax()] if settled.any() else tied
        cuts.solve_a_child(contenders[len(contenders) // 2])
    return problem.as_leaf


class _FirstCuts:
    """`floors` and `solved` are (LEFT, RIGHT) × cuts."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.line, self.position = np.nonzero(problem.lines.can_cut)
        self.floors = np.zeros((2, len(self.line)), dtype=np.intp)
        self.solved = np.zeros(self.floors.shape, dtype=bool)

    def answer(self, cost: int, cut: int) -> Answer:
        return self.problem.lines.answer(cost, self.line[cut], self.position[cut])

    def solve_a_child(self, cut: int) -> None:
        """The larger child goes first, as it is the likelier to rule the cut out."""
        left = self.problem.lines.rows_up_to(self.line[cut], self.position[cut])
        larger = LEFT if left.mean() > 0.5 else RIGHT
        side = 1 - larger if self.solved[larger, cut] else larger
        rows = left if side == LEFT else ~left
        self._raise_floors(rows, solve_depth_two(self.problem.take(rows)).cost)
        self.solved[side, cut] = True

    def _raise_floors(self, rows: Bools, cost: int) -> None:
        """What a left child lacks of these rows lies on the right of its cut, and the reverse."""
        running = (self.problem.weight * rows)[self.problem.lines.order].cumsum(axis=1)
        on_left = running[self.line, self.position]
        self.floors = np.maximum(self.floors, cost - np.stack([running[0, -1] - on_left, on_left]))
