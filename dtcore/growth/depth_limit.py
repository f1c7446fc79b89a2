"""The two reasons to stop that every node-by-node learner has."""

from collections.abc import Callable

from dtcore.data.dataset import Dataset
from dtcore.growth.criteria import Criterion
from dtcore.growth.limits import check_whole
from dtcore.growth.nodewise import OpenNode, grow_nodewise
from dtcore.notes import Note
from dtcore.tree import stops
from dtcore.tree.splits import Split
from dtcore.tree.tree import Tree


def grow_within(
    data: Dataset, criterion: Criterion, choose: Callable[[Dataset], Split | Note], max_depth: int | None
) -> Tree:
    """`choose` is asked only about the rows of impure nodes above the depth limit."""
    if max_depth is not None:
        check_whole("max_depth", max_depth, 0)

    def choose_or_stop(node: OpenNode) -> Split | Note:
        if node.is_pure:
            return stops.PURE
        return stops.max_depth(node.depth) if node.depth == max_depth else choose(node.data)

    return grow_nodewise(data, criterion, choose_or_stop)
