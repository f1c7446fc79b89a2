"""Every kind of problem against a calculation in plain Python, from what the student is shown."""

import math
import statistics
from itertools import pairwise, product

import pytest

from dtcore.practice import KINDS, NumberPart, make_problem, worksheet

SEEDS = range(40)


def impurity(criterion, counts, log=math.log2):
    shares = [count / sum(counts) for count in counts if count]
    if criterion == "entropy":
        return -sum(p * log(p) for p in shares)
    return 1 - (sum(p * p for p in shares) if criterion == "gini" else max(shares))


def gain(criterion, children, log=math.log2):
    node = [sum(column) for column in zip(*children, strict=True)]
    after = sum(sum(child) / sum(node) * impurity(criterion, child, log) for child in children)
    return impurity(criterion, node, log) - after


def walk(tree, row):
    node = 0
    while split := tree.splits[node]:
        children = [child for child, parent in enumerate(tree.parent) if parent == node]
        node = children[0] if row[split.feature] <= split.threshold else children[1]
    return node


def leaves_below(tree, node):
    children = [child for child, parent in enumerate(tree.parent) if parent == node]
    return [leaf for child in children for leaf in leaves_below(tree, child)] or [node]


def assert_answer(part, value):
    assert part.answer == pytest.approx(value, abs=1e-12)
    assert all(part.check(f"{value:.{decimals}f}").right for decimals in (3, 4, 6))
    assert not part.check(f"{value * 1.1 + 0.01:.4f}").right


def told(part, value):
    return part.check(f"{value:.3f}").note.code


def problems(kind):
    return (make_problem(kind, seed) for seed in SEEDS)


def test_impurity():
    for problem in problems("impurity"):
        counts, (part,) = problem.counts.tolist(), problem.parts
        assert_answer(part, impurity(problem.criterion, counts))
        if problem.criterion == "entropy":
            assert told(part, impurity("entropy", counts, math.log)) == "natural_log"


def test_gain_and_its_known_mistakes():
    for problem in problems("gain"):
        criterion, children, (part,) = problem.criterion, problem.counts.tolist(), problem.parts
        assert_answer(part, gain(criterion, children))
        before = impurity(criterion, problem.counts.sum(axis=0).tolist())
        unweighted = before - statistics.mean(impurity(criterion, child) for child in children)
        assert told(part, unweighted) == "unweighted_children"
        assert told(part, before - gain(criterion, children)) == "impurity_for_gain"
        if criterion == "entropy":
            assert told(part, gain(criterion, children, math.log)) == "natural_log"


def test_gain_ratio():
    for problem in problems("gain-ratio"):
        children, (part,) = problem.counts.tolist(), problem.parts
        assert_answer(part, gain("entropy", children) / impurity("entropy", list(map(sum, children))))
        assert told(part, gain("entropy", children)) == "gain_for_ratio"


def test_best_split_offers_every_midpoint_and_accepts_every_tie():
    n_tied = 0
    for problem in problems("best-split"):
        rows, gains = list(zip(problem.data.X.tolist(), problem.data.y.tolist(), strict=True)), {}
        for feature in (0, 1):
            for low, high in pairwise(sorted({x[feature] for x, _ in rows})):
                sides = [[y for x, y in rows if (x[feature] <= low) == left] for left in (True, False)]
                counts = [[side.count(0), side.count(1)] for side in sides]
                gains[feature, (low + high) / 2] = gain(problem.criterion, counts)
        choice, number = problem.parts
        assert [(split.feature, split.threshold) for split in problem.options] == list(gains)
        best = [value > max(gains.values()) - 1e-12 for value in gains.values()]
        assert [choice.check(option).right for option in range(choice.n_options)] == best
        assert_answer(number, max(gains.values()))
        n_tied += sum(best) > 1
    assert n_tied


def test_path():
    for problem in problems("path"):
        leaf = walk(problem.tree, problem.row)
        assert problem.parts[0].answers == (leaves_below(problem.tree, 0).index(leaf),)


def test_exactly_one_partition_answers_as_the_tree_does():
    def answers(tree):
        return [tree.value[walk(tree, (x + 0.5, y + 0.5))].argmax() for x, y in product(range(10), repeat=2)]

    places = set()
    for problem in problems("partition"):
        alike = [answers(option) == answers(problem.tree) for option, _ in problem.options]
        assert [problem.parts[0].check(place).right for place in range(4)] == alike
        assert sum(alike) == 1
        places.add(alike.index(True))
    assert places == {0, 1, 2, 3}


def test_weakest_link():
    for problem in problems("weakest-link"):
        tree = problem.tree
        risk = [
            sum(counts) / tree.value[0].sum() * impurity("gini", counts) for counts in tree.value.tolist()
        ]
        branches = [(node, leaves_below(tree, node)) for node, split in enumerate(tree.splits) if split]
        strengths = [
            (risk[t] - sum(risk[leaf] for leaf in below)) / (len(below) - 1) for t, below in branches
        ]
        choice, alpha = problem.parts
        assert choice.answers == tuple(i for i, g in enumerate(strengths) if g < min(strengths) + 1e-12)
        assert_answer(alpha, min(strengths))


def test_regression_leaf():
    for problem in problems("leaf"):
        cut, rows = problem.split.threshold, zip(problem.data.X[:, 0], problem.data.y.tolist(), strict=True)
        targets = [y for x, y in rows if (x <= cut) == (problem.x <= cut)]
        squared = problem.criterion == "squared_error"
        centre = statistics.mean(targets) if squared else statistics.median(targets)
        assert_answer(problem.parts[0], centre)
        assert_answer(problem.parts[1], statistics.mean(abs(y - centre) ** (1 + squared) for y in targets))


def test_a_worksheet_is_repeatable_and_its_variants_differ():
    def key(variant):
        sheet = worksheet(list(KINDS), 10, seed=3, variant=variant)
        assert [type(problem) for problem in sheet] == [*KINDS.values(), *KINDS.values()][:10]
        return [
            part.answer if isinstance(part, NumberPart) else part.answers for p in sheet for part in p.parts
        ]

    assert key(1) == key(1) != key(2)
