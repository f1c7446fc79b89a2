"""A student does every step right, and rounds each to three decimals or not, as the mood takes them."""

import math
import random
import statistics
from decimal import ROUND_HALF_UP, Decimal
from functools import cache

import pytest

from dtcore.practice import NumberPart, make_problem
from tests.dtcore.practice.test_problems import gain, leaves_below

NUMBERS = range(1, 121)
KINDS = ["impurity", "gain", "gain-ratio", "best-split", "weakest-link", "leaf"]


def to_three(value):
    return float(Decimal(f"{value:.10f}").quantize(Decimal("0.001"), ROUND_HALF_UP))


class Student:
    def __init__(self, seed):
        self.mood = random.Random(seed)
        self.habit, self.uses_ln = (1, 0.7, 0.4)[seed % 3], seed % 2

    def jot(self, value):
        return to_three(value) if self.mood.random() < self.habit else value

    def log2(self, p):
        return self.jot(self.jot(math.log(p)) / self.jot(math.log(2)) if self.uses_ln else math.log2(p))

    def impurity(self, criterion, counts):
        shares = [self.jot(count / sum(counts)) for count in counts if count]
        if criterion == "entropy":
            return self.jot(-sum(self.jot(p * self.log2(p)) for p in shares))
        return self.jot(1 - (sum(self.jot(p * p) for p in shares) if criterion == "gini" else max(shares)))

    def weighted(self, criterion, counts, n_rows):
        return self.jot(self.jot(sum(counts) / n_rows) * self.impurity(criterion, counts))

    def gain(self, criterion, children):
        node = [sum(column) for column in zip(*children, strict=True)]
        after = self.jot(sum(self.weighted(criterion, child, sum(node)) for child in children))
        return self.jot(self.impurity(criterion, node) - after)

    def strength(self, tree, node):
        risk = [self.weighted("gini", counts, tree.value[0].sum()) for counts in tree.value.tolist()]
        leaves = leaves_below(tree, node)
        return self.jot(risk[node] - self.jot(sum(risk[leaf] for leaf in leaves))) / (len(leaves) - 1)

    def solve(self, kind, problem):
        """The problem's last answer."""
        if kind == "impurity":
            return self.impurity(problem.criterion, problem.counts.tolist())
        if kind == "gain":
            return self.gain(problem.criterion, problem.counts.tolist())
        if kind == "gain-ratio":
            children = problem.counts.tolist()
            return self.gain("entropy", children) / self.impurity("entropy", list(map(sum, children)))
        if kind == "best-split":
            split = problem.options[self.mood.choice(problem.parts[0].answers)]
            return self.gain(problem.criterion, sides(problem, split))
        if kind == "weakest-link":
            return self.strength(problem.tree, problem.links[self.mood.choice(problem.parts[0].answers)].node)
        targets, squared = problem.targets.tolist(), problem.criterion == "squared_error"
        centre = self.jot(statistics.mean(targets)) if squared else statistics.median(targets)
        return statistics.mean(self.jot(abs(y - centre) ** (1 + squared)) for y in targets)


def sides(problem, split):
    left, y = problem.data.X[:, split.feature] <= split.threshold, problem.data.y
    return [[int((y[side] == label).sum()) for label in (0, 1)] for side in (left, ~left)]


@cache
def problems(kind):
    return [make_problem(kind, number) for number in NUMBERS]


def test_gain_problem_27():
    (part,) = make_problem("gain", 27).parts
    assert part.check(f"{0.444 - 0.417:.3f}").right


@pytest.mark.parametrize("kind", KINDS)
def test_correct_working_is_right_however_it_is_rounded(kind):
    for number, problem in zip(NUMBERS, problems(kind), strict=True):
        part = problem.parts[-1]
        for seed in range(12):
            assert part.check(f"{to_three(Student(seed).solve(kind, problem)):.3f}").right, (number, seed)


@pytest.mark.parametrize("kind", KINDS)
def test_nothing_else_gets_in_with_it(kind):
    for problem in problems(kind):
        part = problem.parts[-1]
        assert not any(part.check(f"{part.answer + gap:.3f}").right for gap in (-0.012, 0.012))


@pytest.mark.parametrize("kind", KINDS)
def test_a_known_mistake_is_named_and_never_blamed_on_rounding(kind):
    parts = [part for problem in problems(kind) for part in problem.parts if isinstance(part, NumberPart)]
    for part in parts:
        known = {**part.mistakes, **part.others}
        for value in known.values():
            if abs(value - part.answer) > 0.011:
                told = part.check(f"{value:.3f}".rstrip("0").rstrip(".")).note
                assert known.get(told) == pytest.approx(value, abs=0.011)


def test_a_median_for_the_mean_is_told_so():
    squared = [problem for problem in problems("leaf") if problem.criterion == "squared_error"]
    told = {each.parts[0].check(f"{statistics.median(each.targets):g}").note.code for each in squared}
    assert told == {"median_for_mean"}


def test_another_nodes_strength_and_another_splits_gain_are_not_too_rough():
    exact = Student(0)
    exact.habit = 0
    told = set()
    for problem in problems("weakest-link"):
        strengths = [exact.strength(problem.tree, link.node) for link in problem.links]
        told |= {problem.parts[1].check(f"{round(g, 4):g}").note.code for g in strengths}
    for problem in problems("best-split"):
        gains = [gain(problem.criterion, sides(problem, split)) for split in problem.options]
        told |= {problem.parts[1].check(f"{round(each, 4):g}").note.code for each in gains}
    assert {"other_link", "other_split"} <= told
    assert not told & {"too_rough", "wrong"}


def test_a_node_that_rounded_working_puts_first_is_called_close_at_worst():
    told = set()
    for problem in problems("weakest-link"):
        for seed in range(6):
            strengths = [to_three(Student(seed).strength(problem.tree, link.node)) for link in problem.links]
            told.add(problem.parts[0].check(strengths.index(min(strengths))).note.code)
    assert told <= {"right", "right_and_tied", "close_second"}
