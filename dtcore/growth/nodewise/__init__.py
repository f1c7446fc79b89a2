"""Trees grown one node at a time, and the measures by which ID3, C4.5 and their kin choose a split."""

from dtcore.growth.nodewise.grow import (
    Address,
    OpenNode,
    address_of,
    divide,
    grow_nodewise,
    grow_within,
    node_at,
    plan_of,
    tree_from_plan,
)

__all__ = [
    "Address",
    "OpenNode",
    "address_of",
    "divide",
    "grow_nodewise",
    "grow_within",
    "node_at",
    "plan_of",
    "tree_from_plan",
]
