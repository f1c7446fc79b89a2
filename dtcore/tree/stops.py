"""Why a node is a leaf."""

from dtcore.notes import Note

PURE = Note("pure", "All its rows have the same answer.")
EMPTY = Note("empty", "No training row reaches it.")
NO_CANDIDATE = Note("no_candidate", "Its rows agree on every feature, so no question separates them.")
NO_GAIN = Note("no_gain", "Split removed, no gain.")
PRUNED = Note("pruned", "Its branches were pruned.")
NOT_YET_SPLIT = Note("not_yet_split", "It has not been split yet.")
SMALL_CHILDREN = Note("small_children", "Every split would leave a child below the minimum leaf size.")


def max_depth(depth: int) -> Note:
    return Note("max_depth", "It is at the depth limit of {depth}.", depth=depth)


def min_samples_split(rows: int) -> Note:
    return Note("min_samples_split", "It has fewer than the {rows} rows needed to split.", rows=rows)


def min_impurity_decrease(decrease: float) -> Note:
    return Note(
        "min_impurity_decrease",
        "Its best split lowers the tree's impurity by less than {decrease}.",
        decrease=decrease,
    )


def max_leaf_nodes(leaves: int) -> Note:
    return Note("max_leaf_nodes", "The tree has reached its limit of {leaves} leaves.", leaves=leaves)
