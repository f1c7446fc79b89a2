"""The workbench: the visitor's tree and chosen node, kept in the link, and every change to them."""

from dataclasses import replace

from dtcore.growth.nodewise import Address
from dtcore.tree.splits import Split
from dtlab.lessons.build.experiment import Draft, Plan, read_plan, spell_plan
from dtlab.lessons.build.game import Game, growing_cost
from dtlab.lessons.build.notebook import KeptNotebook
from dtlab.shell.picture import step_of
from dtlab.shell.pool import run_heavy
from dtlab.shell.settings import Custom, Flag
from dtlab.shell.store import Scope, store

# The ids of the settings that describe the cut in hand, which lapse with it.
_CUT = ("cut.step", "blanks", "ticks")


class Bench:
    """`prefix` sets the ids of the puzzles' bench apart from those of the one on the picker's data."""

    def __init__(self, game: Game, prefix: str = "") -> None:
        self.game, self.prefix = game, prefix
        self.scope: Scope = "page" if game.is_puzzle else "data"
        self._tree: Custom[Plan] = Custom(
            self.id("tree"), default={}, read=self._read_tree, write=spell_plan, scope=self.scope
        )
        self.draft = Draft(game.data, game.criterion, self._tree.value)
        self._node: Custom[Address | None] = Custom(
            self.id("node"), default=None, read=self._read_node, write=_spell_node, scope=self.scope
        )
        self.hint = Flag(self.id("hint"), scope=self.scope)
        self.step = step_of(self.id("cut"), self.scope)
        chosen = self._node.value
        self.address = next_leaf(self.draft, (), game.max_depth) if chosen is None else chosen
        self._kept = KeptNotebook(game.data, uploaded=store().page.data_key.startswith("upload"))
        self.notebook = self._kept.value
        # A link, a prompt or a change of data may have put another tree here. The one before is not lost.
        if (tree := spell_plan(self.draft.plan)) != self.notebook.current:
            self.notebook.replace(tree)
            self._kept.set(self.notebook)

    def id(self, name: str) -> str:
        return self.prefix + name

    def go_to(self, address: Address | None) -> None:
        """Choose a node, or with None the next open leaf."""
        self.drop_cut()
        self.hint.reset()
        self._node.set(address)

    def split(self, split: Split) -> None:
        grown = self.draft.with_split(self.address, split)
        self.notebook.edit(spell_plan(grown.plan))
        self._show_current(next_leaf(grown, self.address, self.game.max_depth))

    def prune(self) -> None:
        self.notebook.edit(spell_plan(self.draft.pruned(self.address).plan))
        self._show_current(self.address)

    def finish(self) -> None:
        depth = self.game.max_depth
        self.restore(
            spell_plan(run_heavy(growing_cost(self.game.data, depth), self.draft.finished, depth).plan)
        )

    def restore(self, attempt: str) -> None:
        self.notebook.replace(attempt)
        self._show_current()

    def undo(self) -> None:
        self.notebook.undo()
        self._show_current()

    def redo(self) -> None:
        self.notebook.redo()
        self._show_current()

    def draft_of(self, attempt: str) -> Draft:
        return replace(self.draft, plan=read_plan(attempt, self.game.data))

    def drop_cut(self) -> None:
        _forget(self.prefix, self.scope, *_CUT)

    def _show_current(self, address: Address | None = None) -> None:
        self._tree.set(read_plan(self.notebook.current, self.game.data))
        self._kept.set(self.notebook)
        self.go_to(address)

    def _read_tree(self, text: str) -> Plan:
        plan = read_plan(text, self.game.data)
        if self.game.is_puzzle and any(len(address) >= self.game.max_depth for address in plan):
            raise ValueError("The tree is deeper than the puzzle allows.")
        return plan

    def _read_node(self, text: str) -> Address:
        return {_spell_node(address): address for address in self.draft.nodes}[text]


def next_leaf(draft: Draft, after: Address, max_depth: int) -> Address:
    """The first open leaf from `after` on, in reading order; else any open leaf; else any leaf."""
    waiting = draft.open_leaves(max_depth) or [each for each in draft.nodes if each not in draft.plan]
    return next((leaf for leaf in waiting if leaf >= after), waiting[0])


def resume(game: Game, prefix: str) -> None:
    """Put the tree that the visitor last had in this game on the bench, in place of another game's."""
    _forget(prefix, "page", "node", "feature", "hint", *_CUT)
    Custom(f"{prefix}tree", default="", read=str, scope="page").set(KeptNotebook(game.data).value.current)


def _forget(prefix: str, scope: Scope, *names: str) -> None:
    for name in names:
        Custom(prefix + name, default="", read=str, scope=scope).reset()


def _spell_node(address: Address | None) -> str:
    return "" if address is None else "r" + "".join(map(str, address))
