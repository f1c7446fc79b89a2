"""The cut in hand at the chosen node: its feature, and its threshold or its ticked categories."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import streamlit as st

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.growth.nodewise import Address, address_of
from dtcore.growth.thresholds import split_sending_left
from dtcore.tree.splits import LEFT, RIGHT, Split, ThresholdSplit
from dtlab.figures.cuts import Cuts, cuts_of
from dtlab.lessons.build.bench import Bench
from dtlab.shell.settings import Choice, Pick, Setting
from dtlab.text import wording
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import N_, _

_MOST_SEGMENT_LETTERS = 24
_MOST_PILLS = 12
_SIDES = {LEFT: N_("Blanks go left"), RIGHT: N_("Blanks go right")}


@dataclass(frozen=True)
class Cut:
    """`ticks` are places among the node's distinct values. A threshold is the step of the stage."""

    feature: int
    blanks: int = RIGHT
    ticks: tuple[int, ...] = ()


def distinct_values(rows: Dataset, feature: int) -> Floats:
    """In order, with the blank last."""
    return np.unique(rows.X[:, feature])


def first_step(cuts: Cuts) -> int:
    """Not at the best cut, nor in the middle: either would give the answer away."""
    return len(cuts) // 3


def ticked_split(rows: Dataset, cut: Cut) -> Split | None:
    """None until some of the categories, but not all, are ticked."""
    left = np.isin(np.unique(rows.X[:, cut.feature], return_inverse=True)[1], cut.ticks)
    return split_sending_left(rows, cut.feature, left) if left.any() and not left.all() else None


@dataclass(frozen=True, eq=False, kw_only=True)
class Ticks(Setting[Sequence[int]]):
    """Any of `options`, by their places."""

    options: Sequence[str]

    def parse(self, text: str) -> list[int]:
        places = {str(place): place for place in range(len(self.options))}
        return sorted({places[part] for part in text.split(".")})

    def spell(self, value: Sequence[int]) -> str:
        return ".".join(map(str, sorted(value)))

    def boxes(self) -> None:
        shared = {"options": range(len(self.options)), "default": self.value, "label_visibility": "collapsed"}
        if len(self.options) > _MOST_PILLS:
            self._draw(st.multiselect, format_func=self.options.__getitem__, **shared)
        else:
            labels = [escape_markdown(option) for option in self.options]
            self._draw(st.pills, selection_mode="multi", format_func=labels.__getitem__, **shared)


class Cutter:
    def __init__(self, bench: Bench, address: Address) -> None:
        self.bench, self.address, self.rows = bench, address, bench.draft.rows_at(address)
        names = dict(enumerate(self.rows.schema.names))
        self._feature = Pick(bench.id("feature"), N_("Feature"), default=0, options=names, scope=bench.scope)
        self._blanks = Choice(
            bench.id("blanks"), N_("Where blanks go"), default=RIGHT, options=_SIDES, scope=bench.scope
        )

    @property
    def cut(self) -> Cut:
        ticks = tuple(self._ticks().value) if self.is_categorical else ()
        return Cut(self._feature.value, self._blanks.value, ticks)

    @property
    def is_categorical(self) -> bool:
        return self.rows.schema.features[self._feature.value].is_categorical

    @property
    def obstacle(self) -> str | None:
        """Why this node cannot be cut on this feature, if it cannot."""
        if (self.rows.y == self.rows.y[0]).all():
            return _("All the rows of this leaf have the same answer. Pick another leaf.")
        if len(self.address) >= (limit := self.bench.game.max_depth):
            return _("This node is at the depth limit of {depth}. Pick one higher up.").format(depth=limit)
        if len(distinct_values(self.rows, self._feature.value)) < 2:
            return _("The rows of this node all agree on this feature. Pick another feature.")
        return None

    @property
    def is_ready(self) -> bool:
        return not self.obstacle and (not self.is_categorical or bool(ticked_split(self.rows, self.cut)))

    def make_split(self) -> None:
        """Give the node the cut in hand. If it has that already, what is below it stays."""
        if self.is_categorical:
            split = ticked_split(self.rows, self.cut)
        elif cuts := cuts_of(self.rows, self._feature.value, self.bench.game.criterion, self._blanks.value):
            step = self.bench.step.value
            split = cuts.splits[first_step(cuts) if step is None else min(step, len(cuts) - 1)]
        else:
            split = None
        if split and split == self.bench.draft.plan.get(self.address):
            st.toast(_("This node already asks that. Move the cut, or pick another feature."))
        elif split:
            self.bench.split(split)

    def select(self, node: int) -> None:
        """Go to a node of the tree. If it has a cut, that is the one in hand."""
        draft = self.bench.draft
        if 0 <= node < len(draft.tree) and (address := address_of(draft.tree, node)) != self.address:
            self.bench.go_to(address)
            if address in draft.plan:
                Cutter(self.bench, address).take_up(draft.plan[address])

    def show_feature(self) -> None:
        options = {"label_visibility": "collapsed", "on_change": self.bench.drop_cut}
        st.markdown(f"**{_('Feature')}**", width="content")
        if sum(len(name) + 4 for name in self.rows.schema.names) <= _MOST_SEGMENT_LETTERS:
            self._feature.segments(**options)
        else:
            self._feature.select(width=200, **options)
        values = distinct_values(self.rows, self._feature.value)
        if not (self.obstacle or self.is_categorical) and np.isnan(values[-1]) and len(values) > 2:
            self._blanks.select(label_visibility="collapsed", width=160)

    def show_ticks(self) -> None:
        if self.is_categorical and not self.obstacle:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"**{_('Tick the categories that go left')}**", width="content")
                self._ticks().boxes()

    def take_up(self, split: Split) -> None:
        """Put a split that the core made for these rows in the visitor's hand."""
        self.bench.drop_cut()
        self._feature.set(feature := split.features[0])
        if isinstance(split, ThresholdSplit):
            self._blanks.set(split.missing if split.saw_missing else RIGHT)
            if cuts := cuts_of(self.rows, feature, self.bench.game.criterion, split.missing):
                self.bench.step.set(cuts.splits.index(split))
        else:
            examples = np.unique(self.rows.X[:, feature], return_index=True)[1]
            self._ticks().set(np.flatnonzero(split.branches(self.rows.X, examples) == LEFT).tolist())

    def _ticks(self) -> Ticks:
        feature = self.rows.schema.features[self._feature.value]
        names = [wording.cell(value, feature) for value in distinct_values(self.rows, self._feature.value)]
        label = N_("Tick the categories that go left")
        return Ticks(self.bench.id("ticks"), label, default=[], options=names, scope=self.bench.scope)
