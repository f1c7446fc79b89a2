"""The best tree of depth 1, 2 or 3. Each depth has a method of its own, described where it starts."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtcore.arrays import Bools, Ints
from dtcore.learners.optimal.problem import Problem, Solution
from dtcore.tree.splits import LEFT, RIGHT

# Depth 1: the best stump, a tree of one question.


def solve_depth_one(problem: Problem) -> Solution:
    """Of equal costs, the leftmost feature wins."""
    solutions = [problem.as_leaf, *_best_cuts(problem), *_best_subsets(problem)]
    return min(solutions, key=lambda solution: (solution.cost, solution.feature or 0))


def _best_cuts(problem: Problem) -> Iterator[Solution]:
    """Each child gets its heaviest class right."""
    orderings = problem.numbers
    for ordering in np.flatnonzero(orderings.can_cut.any(axis=1)).tolist():
        running = problem.by_class[:, orderings.order[ordering]].cumsum(axis=1)
        left, right = running[:, :-1], running[:, -1:] - running[:, :-1]
        correct = (left.max(axis=0) + right.max(axis=0)) * orderings.can_cut[ordering]
        yield orderings.solution(
            problem.total - int(correct.max()) + problem.split_cost, ordering, int(correct.argmax())
        )


def _best_subsets(problem: Problem) -> Iterator[Solution]:
    """Once the leaves answer a and b, each category joins the one that suits it: Σ max(weight of a, of b)."""
    orderings = problem.categories
    for ordering, cells in enumerate(orderings.cells()):
        starts = np.flatnonzero(np.append(True, orderings.can_cut[ordering]))
        weights = np.add.reduceat(problem.by_class[:, orderings.order[ordering]], starts, axis=1)
        correct = np.array([np.maximum(one_class, weights).sum(axis=1) for one_class in weights])
        a, b = divmod(int(correct.argmax()), len(weights))
        cost = problem.total - int(correct[a, b]) + problem.split_cost
        yield Solution(cost, int(orderings.feature[ordering]), (weights[a] >= weights[b])[cells])


# Depth 2, without solving the children of each first cut afresh.
#
# As the first cut moves along its ordering, rows join one child, one at each step. For a range of the second
# feature's cells, let M[a, b] be the most weight that a stump gets right by answering a on its left and b on
# its right, so that M[a, a] is simply the weight of class a. The cut lies in the low half or the high half:
#
#     M[a, b] = the larger of low[a, b] + high[b, b] and low[a, a] + high[a, b]
#
# A joining row changes only the log₂ n ranges that hold it, so a pair of features costs n log n, not n².
# Categories choose their sides independently, which makes it M[a, b] = low[a, b] + high[a, b].

# Classes × classes × steps: M just after each row has joined.
Tables = NDArray[Any]
Join = Callable[[Tables, Tables], Tables]

# Steps handled in one go, which keeps them in the processor's cache.
_BLOCK = 30_000


def solve_depth_two(problem: Problem) -> Solution:
    """Of equal costs, the first ordering and the first cut in it win."""
    orderings = problem.orderings
    if problem.as_leaf.cost <= problem.split_cost or not orderings.can_cut.any():
        return problem.as_leaf
    left, right = np.split(
        _stump_costs(problem, np.concatenate([orderings.order, orderings.order[:, ::-1]])), 2
    )
    costs = np.where(
        orderings.can_cut, left[:, :-1] + right[:, -2::-1] + problem.split_cost, problem.as_leaf.cost
    )
    ordering, position = divmod(int(costs.argmin()), costs.shape[1])
    cost = int(costs[ordering, position])
    return orderings.solution(cost, ordering, position) if cost < problem.as_leaf.cost else problem.as_leaf


def _stump_costs(problem: Problem, firsts: Ints) -> Ints:
    """`firsts` are orderings for the first cut. For the first row of each, the first two, and so on: the
    cost of their best leaf or stump."""
    running = problem.by_class[:, firsts].cumsum(axis=2)
    most_correct = running.max(axis=0)
    for orderings, join in ((problem.numbers, _join_ordered), (problem.categories, np.add)):
        cells = orderings.cells()[orderings.can_cut.any(axis=1)]
        if not len(cells):
            continue
        n_first = max(1, _BLOCK // cells.size)
        n_second = max(1, _BLOCK // cells.shape[1])
        for some in (slice(start, start + n_first) for start in range(0, len(firsts), n_first)):
            for start in range(0, len(cells), n_second):
                correct = _most_correct(problem, firsts[some], cells[start : start + n_second], join)
                most_correct[some] = np.maximum(most_correct[some], correct - problem.split_cost)
    return np.asarray(running.sum(axis=0) - most_correct)


def _most_correct(problem: Problem, firsts: Ints, cells: Ints, join: Join) -> Ints:
    """Firsts × rows: what the best stump on any of these orderings of cells gets right, as the rows join."""
    n_halvings = int(cells.max()).bit_length()
    joining = cells[:, firsts]
    # The high bits keep the cells of each pair of orderings apart from the others'.
    pair = np.arange(len(cells) * len(firsts)).reshape(len(cells), -1, 1)
    cell = (pair << n_halvings | joining).ravel().astype(np.int32)
    rows = np.tile(firsts.ravel(), len(cells))
    tables = _tables(problem.by_class, cell, rows, n_halvings, join)
    return np.asarray(tables.max(axis=(0, 1)).reshape(joining.shape).max(axis=0))


def _tables(by_class: NDArray[Any], cell: NDArray[Any], rows: Ints, n_halvings: int, join: Join) -> Tables:
    """M for ranges of 2^n_halvings cells. The steps of each range lie together, in order of time."""
    if n_halvings == 0:
        weights = _running_sums(by_class.take(rows, axis=1), cell)
        return np.asarray(np.maximum(weights[:, None], weights))
    half = cell >> (n_halvings - 1)
    is_high = (half & 1).astype(bool)
    lows, highs = np.flatnonzero(~is_high), np.flatnonzero(is_high)
    regrouped = np.concatenate([lows, highs])
    of_halves = _tables(by_class, cell.take(regrouped), rows.take(regrouped), n_halvings - 1, join)

    # At each step, find the latest change to either half. A half that no row has joined yet is all 0.
    n_high, owner = is_high.cumsum(), half.take(regrouped)
    latest_low, latest_high = np.arange(len(cell)) - n_high, n_high + (len(lows) - 1)
    low, high = of_halves.take(latest_low, axis=2), of_halves.take(latest_high, axis=2)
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


# Depth 3, by branch and bound over the first cut.
#
# Taking a row away saves a tree at most that row's weight, and adding one never helps. So solving any set of
# rows S at depth 2 gives a lower bound for every other set T:
#
#     cost(T) ≥ cost(S) − weight of the rows of S that T lacks
#
# The search keeps a bound for both children of every first cut, and always works on a cut whose bounds add up
# to the least. Once both children of such a cut are solved, no other can beat it: that is the proof.


def solve_depth_three(problem: Problem) -> Solution:
    """Of equal costs, the first ordering and the first cut in it win."""
    if not problem.orderings.can_cut.any():
        return problem.as_leaf
    cuts = _FirstCuts(problem)
    while (
        least := int((costs := cuts.lower_bounds.sum(axis=0) + problem.split_cost).min())
    ) < problem.as_leaf.cost:
        tied = np.flatnonzero(costs == least)
        settled = cuts.solved[LEFT, tied] & cuts.solved[RIGHT, tied]
        if settled[0]:
            return cuts.solution(least, tied[0])
        # Only the ties before a settled one can still win. The middle one tells most about the others.
        candidates = tied[: settled.argmax()] if settled.any() else tied
        cuts.solve_a_child(candidates[len(candidates) // 2])
    return problem.as_leaf


class _FirstCuts:
    """`lower_bounds` and `solved` are (LEFT, RIGHT) × cuts."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.ordering, self.position = np.nonzero(problem.orderings.can_cut)
        self.lower_bounds = np.zeros((2, len(self.ordering)), dtype=np.intp)
        self.solved = np.zeros(self.lower_bounds.shape, dtype=bool)

    def solution(self, cost: int, cut: int) -> Solution:
        return self.problem.orderings.solution(cost, self.ordering[cut], self.position[cut])

    def solve_a_child(self, cut: int) -> None:
        """The larger child goes first, as it is the likelier to rule the cut out."""
        left = self.problem.orderings.rows_up_to(self.ordering[cut], self.position[cut])
        larger = LEFT if left.mean() > 0.5 else RIGHT
        side = 1 - larger if self.solved[larger, cut] else larger
        rows = left if side == LEFT else ~left
        self._raise_bounds(rows, solve_depth_two(self.problem.take(rows)).cost)
        self.solved[side, cut] = True

    def _raise_bounds(self, rows: Bools, cost: int) -> None:
        """What a left child lacks of these rows lies on the right of its cut, and the reverse."""
        running = (self.problem.weight * rows)[self.problem.orderings.order].cumsum(axis=1)
        on_left = running[self.ordering, self.position]
        self.lower_bounds = np.maximum(
            self.lower_bounds, cost - np.stack([running[0, -1] - on_left, on_left])
        )
