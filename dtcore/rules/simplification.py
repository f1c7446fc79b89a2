"""Shorter and fewer rules, judged on the training rows alone.

A condition is dropped when the rule's pessimistic loss is no higher without it. Rules may then overlap, so
they are ranked by that loss: the better supported a rule is, by many rows and few mistakes, the earlier.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from math import inf

import numpy as np

from dtcore.arrays import TOLERANCE, Bools, Floats, first_best
from dtcore.data.dataset import Dataset
from dtcore.notes import InputError, Note
from dtcore.pruning.pessimistic import wilson_limit
from dtcore.rules.rule import Rule, RuleSet, Support, support_on, weighted_losses
from dtcore.tree.conditions import Condition, Interval, merge
from dtcore.tree.tree import ROOT

# A normal variable exceeds this a quarter of the time, which is C4.5's usual level of pessimism.
_Z = 0.6745
# Neighbouring leaves share most of their conditions.
_REMEMBERED_CONDITIONS = 256
# Every rule is tried on every row.
MOST_RULES_TIMES_ROWS = 400_000_000

SIMPLIFIED = Note(
    "simplified_rules",
    "Simplified rules can answer differently from the tree. "
    "Use the first that fits; the last covers the rest.",
)


def simplify(rules: RuleSet, train: Dataset, held_out: Dataset | None = None) -> RuleSet:
    """Drop idle conditions, rank the rules, remove those that never get to answer, and add a default."""
    _check_size(len(rules.rules), len(train))
    train = replace(train, X=np.asfortranarray(train.X))
    fails = lru_cache(_REMEMBERED_CONDITIONS)(lambda condition: ~condition.holds(train.X))
    shortened = [
        _shortened(rule, train, fails) for rule in rules.rules if rule.conditions and rule.train.rows
    ]
    shortened.sort(key=lambda rule: (_rank(rule.train, train), -rule.train.rows))
    kept, uncovered = [], np.ones(len(train), dtype=bool)
    for rule in shortened:
        if ((covered := rule.covers(train.X)) & uncovered).any():
            kept.append(rule)
            uncovered &= ~covered
    answer = _best_guess(train.take(uncovered) if uncovered.any() else train)
    default = Rule((), answer, ROOT, support_on(train, uncovered, answer))
    if held_out is not None:
        kept, default = _tested(kept, default, held_out)
    return RuleSet(rules.schema, tuple(kept), default, (SIMPLIFIED,))


def pessimistic_loss(rows: Floats, loss: Floats, data: Dataset) -> Floats:
    """A mean loss that is raised the more, the fewer rows stand behind it.

    Classes: the upper end of Wilson's interval for the error rate, with half an error added.
    Numbers: the mean squared error, with one more row that is as wrong as the mean is on a typical row.
    """
    if not data.schema.classes:
        return np.asarray((loss + np.var(data.y)) / (rows + 1))
    rows = np.maximum(rows, TOLERANCE)
    rate = np.minimum((loss + 0.5) / rows, 1)
    return np.asarray(wilson_limit(rate, rows, _Z))


def _check_size(n_rules: int, n_rows: int) -> None:
    if n_rules * n_rows > MOST_RULES_TIMES_ROWS:
        raise InputError(
            Note(
                "too_many_rules",
                "On {rows:,} rows, at most {limit:,} rules can be simplified. Make the tree smaller first.",
                rows=n_rows,
                limit=MOST_RULES_TIMES_ROWS // n_rows,
            )
        )


def _shortened(rule: Rule, train: Dataset, fails: Callable[[Condition], Bools]) -> Rule:
    """Drop the condition that helps least, again and again. The last one stays."""
    conditions = [part for condition in rule.conditions for part in _single_bounds(condition)]
    failures = np.array([fails(condition) for condition in conditions])
    n_failed = failures.sum(axis=0, dtype=np.uint16)
    amounts = np.array([train.weight, weighted_losses(train, rule.answer)])
    totals = amounts[:, n_failed == 0].sum(axis=1)
    standing = list(range(len(conditions)))
    while len(standing) > 1:
        # Dropping a condition lets in the rows that fail it and no other.
        near = np.flatnonzero(n_failed == 1)
        without = totals[:, None] + amounts[:, near] @ failures[:, near][standing].T
        losses = pessimistic_loss(without[0], without[1], train)
        idlest = int(losses.argmin())
        if losses[idlest] > pessimistic_loss(totals[0], totals[1], train) * (1 + TOLERANCE):
            break
        totals = without[:, idlest]
        n_failed -= failures[standing.pop(idlest)]
    support = Support.of(totals[0], totals[1], train.weight.sum())
    return replace(rule, conditions=merge(conditions[index] for index in standing), train=support)


def _single_bounds(condition: Condition) -> Iterator[Condition]:
    """25 < age <= 40 is two conditions, either of which may be idle."""
    if isinstance(condition, Interval) and -inf < condition.low < condition.high < inf:
        yield from (replace(condition, high=inf), replace(condition, low=-inf))
    else:
        yield condition


def _rank(support: Support, train: Dataset) -> float:
    total_loss = support.rows * support.loss if support.rows else 0.0
    return float(pessimistic_loss(np.asarray(support.rows), np.asarray(total_loss), train))


def _best_guess(data: Dataset) -> float:
    if data.schema.classes:
        return int(first_best(np.bincount(data.y, data.weight) / data.weight.sum()))
    return float(np.average(data.y, weights=data.weight))


def _tested(rules: list[Rule], default: Rule, held_out: Dataset) -> tuple[list[Rule], Rule]:
    tested, uncovered = [], np.ones(len(held_out), dtype=bool)
    for rule in rules:
        covered = rule.covers(held_out.X)
        tested.append(replace(rule, held_out=support_on(held_out, covered, rule.answer)))
        uncovered &= ~covered
    return tested, replace(default, held_out=support_on(held_out, uncovered, default.answer))
