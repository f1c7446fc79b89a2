"""The best tree of depth 3, by branch and bound over the first cut.

Taking a row away saves a tree at most that row's weight, and adding one never helps. So solving any set of
rows S at depth 2 puts a floor under every other set T:

    cost(T) ≥ cost(S) − weight of the rows of S that T lacks

The search keeps a floor for both children of every first cut, and always works on a cut whose floors add up
to the least. Once both children of such a cut are solved, no other can beat it: that is the proof.
"""

import numpy as np

from dtcore.arrays import Bools
from dtcore.learners.optimal.depth_two import solve_depth_two
from dtcore.learners.optimal.problem import Answer, Problem
from dtcore.tree.splits import LEFT, RIGHT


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
