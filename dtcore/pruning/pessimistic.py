"""C4.5's pruning. It needs no held-out rows: it assumes that each leaf is worse than it looks."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist
from typing import Literal, TypeVar

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.growth.criteria import criterion_named
from dtcore.growth.nodewise import Address, divide, grow_nodewise
from dtcore.notes import Note
from dtcore.tree import stops
from dtcore.tree.splits import Split
from dtcore.tree.tree import ROOT, Tree

_Amount = TypeVar("_Amount", float, Floats)
Decision = Literal["keep", "leaf", "raise"]
# What stands at each address: a split, or the reason for a leaf.
_Layout = dict[Address, Split | Note]

# The simpler tree wins unless it is expected to make this many more errors.
MARGIN = 0.1
_EQUAL = 1e-6

RAISED = Note("raised", "It was a leaf of a subtree that pruning raised.")


def leaf_errors(counts: Floats) -> Floats:
    """The weight outside the commonest class."""
    return np.asarray(counts.sum(axis=-1) - counts.max(axis=-1))


def estimated_errors(weight: float, errors: float, confidence: float = 0.25) -> float:
    """N × the highest error rate that would still give so few errors E with probability `confidence`.

    For E = 0 that rate is exactly 1 − confidence^(1/N). Otherwise it is the `wilson_limit` of (E + ½)/N.
    """
    if weight < _EQUAL:
        return 0.0
    if errors < 1:
        with_no_error = weight * (1 - float(confidence ** (1 / weight)))
        # Between 0 and 1 errors, what pessimism adds runs along a straight line.
        added_at_one = max(estimated_errors(weight, 1, confidence) - 1, 0)
        return errors + with_no_error + errors * (added_at_one - with_no_error)
    if errors + 0.5 >= weight:
        return weight
    return weight * wilson_limit((errors + 0.5) / weight, weight, normal_quantile(confidence))


def leaf_estimates(tree: Tree, top: int, confidence: float) -> list[float]:
    """The estimated errors of each leaf at or below a node. Empty leaves are left out."""
    return [
        estimated_errors(float(tree.weight[node]), float(leaf_errors(tree.value[node])), confidence)
        for node in tree.leaves_in_order(top)
        if tree.weight[node]
    ]


def wilson_limit(rate: _Amount, rows: _Amount, z: float) -> _Amount:
    """The upper end of Wilson's interval for f in N: (f + z²/2N + z √(f(1 − f)/N + z²/4N²)) / (1 + z²/N)."""
    spread = z * (rate * (1 - rate) / rows + z**2 / (4 * rows**2)) ** 0.5
    limit: _Amount = (rate + z**2 / (2 * rows) + spread) / (1 + z**2 / rows)
    return limit


@cache
def normal_quantile(confidence: float) -> float:
    return NormalDist().inv_cdf(1 - confidence)


@dataclass(frozen=True)
class PruningStep:
    """One node's three options, in estimated errors: as a leaf, as it stands, and replaced by its heaviest
    branch, which then gets all its rows."""

    address: Address
    weight: float
    errors: float
    as_leaf: float
    as_subtree: float
    as_raised: float
    heaviest: int

    @property
    def decision(self) -> Decision:
        if self.as_leaf <= min(self.as_subtree, self.as_raised) + MARGIN + _EQUAL:
            return "leaf"
        return "raise" if self.as_raised <= self.as_subtree + MARGIN + _EQUAL else "keep"


@dataclass(frozen=True, eq=False)
class PessimisticPruning:
    """`steps` lead from `grown` to `tree`, children before their parents."""

    grown: Tree
    steps: list[PruningStep]
    tree: Tree

    def replay(self, data: Dataset) -> Iterator[Tree]:
        """The tree before each step, and at last the pruned tree. `data` are the training rows."""
        layout, tree, data = _layout_of(self.grown), self.grown, data.as_counts()
        yield tree
        for step in self.steps:
            if step.decision != "keep":
                _apply(step, layout)
                tree = _tree_from(layout, data)
            yield tree


def prune_pessimistically(tree: Tree, data: Dataset, confidence: float = 0.25) -> PessimisticPruning:
    """Prune a tree that was grown on `data`, from the bottom up. A raised subtree is pruned afresh."""
    layout, steps = _layout_of(tree), []
    estimates: dict[Address, float] = {}
    # A node waits twice: first to hand its rows down, then, with its children's rows, to be decided.
    waiting: list[tuple[Address, Dataset, list[Dataset]]] = [((), data, [])]
    while waiting:
        address, rows, children = waiting.pop()
        split = layout.get(address)
        if not isinstance(split, Split):
            estimates[address] = estimated_errors(*_weight_and_errors(rows), confidence)
        elif not children:
            children = divide(rows, split)
            waiting.append((address, rows, children))
            waiting += [((*address, branch), child, []) for branch, child in enumerate(children)][::-1]
        else:
            heaviest, (weight, errors) = _last_heaviest(children), _weight_and_errors(rows)
            step = PruningStep(
                address,
                weight,
                errors,
                as_leaf=estimated_errors(weight, errors, confidence),
                as_subtree=sum(estimates.pop((*address, branch)) for branch in range(len(children))),
                as_raised=_estimate_below(layout, (*address, heaviest), rows, confidence),
                heaviest=heaviest,
            )
            steps.append(step)
            _apply(step, layout)
            if step.decision == "keep":
                estimates[address] = step.as_subtree
            else:
                waiting.append((address, rows, []))
    return PessimisticPruning(tree, steps, _tree_from(layout, data))


def _weight_and_errors(rows: Dataset) -> tuple[float, float]:
    counts = np.bincount(rows.y, rows.weight, 1).tolist()
    return sum(counts), sum(counts) - max(counts)


def _last_heaviest(children: list[Dataset]) -> int:
    weights = np.array([child.weight.sum() for child in children])
    return int(np.flatnonzero(weights >= weights.max() - _EQUAL)[-1])


def _estimate_below(layout: _Layout, top: Address, rows: Dataset, confidence: float) -> float:
    """The estimated errors of the subtree at `top`, were it to get these rows."""
    total, waiting = 0.0, [(top, rows)]
    while waiting:
        address, rows = waiting.pop()
        if isinstance(split := layout.get(address), Split):
            waiting += [((*address, branch), child) for branch, child in enumerate(divide(rows, split))]
        else:
            total += estimated_errors(*_weight_and_errors(rows), confidence)
    return total


def _apply(step: PruningStep, layout: _Layout) -> None:
    if step.decision == "keep":
        return
    removed, depth = _remove_subtree(layout, step.address), len(step.address)
    if step.decision == "leaf":
        layout[step.address] = stops.PRUNED
        return
    for address, split in removed.items():
        if address[depth : depth + 1] == (step.heaviest,):
            layout[step.address + address[depth + 1 :]] = split


def _remove_subtree(layout: _Layout, top: Address) -> dict[Address, Split]:
    removed, waiting = {}, [top]
    while waiting:
        address = waiting.pop()
        if isinstance(split := layout.pop(address, None), Split):
            removed[address] = split
            waiting += [(*address, branch) for branch in range(split.n_branches)]
    return removed


def _layout_of(tree: Tree) -> _Layout:
    addresses: list[Address] = [()]
    for node in range(ROOT + 1, len(tree)):
        addresses.append((*addresses[tree.parent[node]], tree.branch(node)))
    contents = zip(addresses, tree.splits, tree.stops, strict=True)
    return {address: split or stop or RAISED for address, split, stop in contents}


def _tree_from(layout: _Layout, data: Dataset) -> Tree:
    return grow_nodewise(
        data,
        criterion_named("entropy", data.schema),
        lambda node: layout.get(node.address, stops.PURE if node.is_pure else RAISED),
    )
