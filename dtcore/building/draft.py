"""A tree under construction. Each edit gives a new one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import node_data
from dtcore.growth.criteria import criterion_named
from dtcore.growth.nodewise import Address, address_of, plan_of, tree_from_plan
from dtcore.learners.cart import cart_for
from dtcore.tree import stops
from dtcore.tree.splits import Split
from dtcore.tree.tree import Tree

Plan = Mapping[Address, Split]


@dataclass(frozen=True, eq=False)
class Draft:
    """The splits that someone has chosen for these training rows."""

    data: Dataset
    criterion: str
    plan: Plan = field(default_factory=dict)

    @cached_property
    def tree(self) -> Tree:
        criterion = criterion_named(self.criterion, self.data.schema)
        return tree_from_plan(self.data, criterion, self.plan, stops.NOT_YET_SPLIT)

    @cached_property
    def nodes(self) -> dict[Address, int]:
        """Every node's number, in reading order."""
        return {address_of(self.tree, node): node for node in self.tree.depth_first()}

    def rows_at(self, address: Address) -> Dataset:
        return node_data(self.tree, self.data, self.nodes[address])

    def open_leaves(self, max_depth: int) -> list[Address]:
        """The impure leaves above the depth limit."""
        impure = (address for address, node in self.nodes.items() if self.tree.impurity[node] > 0)
        return [address for address in impure if address not in self.plan and len(address) < max_depth]

    def pruned(self, address: Address) -> Self:
        """The node becomes a leaf."""
        kept = {other: split for other, split in self.plan.items() if other[: len(address)] != address}
        return replace(self, plan=kept)

    def with_split(self, address: Address, split: Split) -> Self:
        """The node asks this question. Whatever was below it goes."""
        return replace(self, plan={**self.pruned(address).plan, address: split})

    def finished(self, max_depth: int) -> Self:
        """Greedy carries on from every open leaf."""
        plan = dict(self.plan)
        for leaf in self.open_leaves(max_depth):
            greedy = cart_for(self.data.schema, criterion=self.criterion, max_depth=max_depth - len(leaf))
            below = plan_of(greedy.fit_dataset(self.rows_at(leaf)).tree_)
            plan |= {(*leaf, *address): split for address, split in below.items()}
        return replace(self, plan=plan)
