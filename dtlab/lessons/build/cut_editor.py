"""The controls that choose a cut at one node, and the hints that suggest one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import streamlit as st

from dtcore.growth.candidates import explain
from dtcore.growth.criteria import criterion_named
from dtcore.growth.nodewise import Address, address_of
from dtcore.learners.optimal.cost import MAX_DEPTH
from dtcore.tree.splits import LEFT, RIGHT, Split, ThresholdSplit
from dtcore.tree.tree import ROOT, Tree
from dtlab.figures.cuts import cuts_of
from dtlab.lessons.build.experiment import Cut, distinct_values, ticked_split
from dtlab.lessons.build.scenes import first_step
from dtlab.lessons.build.tree_editor import TreeEditor
from dtlab.shell.actions import action_button
from dtlab.shell.settings import Choice, Pick, Setting
from dtlab.text import wording
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import N_, _, ngettext

_MOST_SEGMENT_LETTERS = 24
_MOST_PILLS = 12
_SIDES = {LEFT: N_("Blanks go left"), RIGHT: N_("Blanks go right")}


@dataclass(frozen=True, eq=False, kw_only=True)
class _Ticks(Setting[Sequence[int]]):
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


class CutEditor:
    """The cut that the visitor is choosing at a node: its feature, and its threshold or its categories."""

    def __init__(self, editor: TreeEditor, address: Address) -> None:
        self.editor, self.address, self.rows = editor, address, editor.built.rows_at(address)
        names = dict(enumerate(self.rows.schema.names))
        self._feature = Pick(
            editor.id("feature"), N_("Feature"), default=0, options=names, scope=editor.scope
        )
        self._blanks = Choice(
            editor.id("blanks"), N_("Where blanks go"), default=RIGHT, options=_SIDES, scope=editor.scope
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
        if len(self.address) >= (limit := self.editor.exercise.max_depth):
            return _("This node is at the depth limit of {depth}. Pick one higher up.").format(depth=limit)
        if len(distinct_values(self.rows, self._feature.value)) < 2:
            return _("The rows of this node all agree on this feature. Pick another feature.")
        return None

    @property
    def is_ready(self) -> bool:
        return not self.obstacle and (not self.is_categorical or bool(ticked_split(self.rows, self.cut)))

    def make_split(self) -> None:
        """Give the node the chosen cut. If it has that already, what is below it stays."""
        if self.is_categorical:
            split = ticked_split(self.rows, self.cut)
        elif cuts := cuts_of(
            self.rows, self._feature.value, self.editor.exercise.criterion, self._blanks.value
        ):
            step = self.editor.step.value
            split = cuts.splits[first_step(cuts) if step is None else min(step, len(cuts) - 1)]
        else:
            split = None
        if split and split == self.editor.built.plan.get(self.address):
            st.toast(_("This node already asks that. Move the cut, or pick another feature."))
        elif split:
            self.editor.split(split)

    def select(self, node: int) -> None:
        """Go to a node of the tree. If it has a cut, that becomes the chosen one."""
        built = self.editor.built
        if 0 <= node < len(built.tree) and (address := address_of(built.tree, node)) != self.address:
            self.editor.go_to(address)
            if address in built.plan:
                CutEditor(self.editor, address).choose(built.plan[address])

    def show_feature(self) -> None:
        options = {"label_visibility": "collapsed", "on_change": self.editor.drop_cut}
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

    def choose(self, split: Split) -> None:
        """Set the controls to a split that the core made for these rows."""
        self.editor.drop_cut()
        self._feature.set(feature := split.features[0])
        if isinstance(split, ThresholdSplit):
            self._blanks.set(split.missing if split.saw_missing else RIGHT)
            if cuts := cuts_of(self.rows, feature, self.editor.exercise.criterion, split.missing):
                self.editor.step.set(cuts.splits.index(split))
        else:
            examples = np.unique(self.rows.X[:, feature], return_index=True)[1]
            self._ticks().set(np.flatnonzero(split.branches(self.rows.X, examples) == LEFT).tolist())

    def _ticks(self) -> _Ticks:
        feature = self.rows.schema.features[self._feature.value]
        names = [wording.cell(value, feature) for value in distinct_values(self.rows, self._feature.value)]
        label = N_("Tick the categories that go left")
        return _Ticks(self.editor.id("ticks"), label, default=[], options=names, scope=self.editor.scope)


def show_hints(cut_editor: CutEditor) -> None:
    """What greedy would ask here, and what the optimal tree would. Each is a button that chooses its cut."""
    hints = _hints(cut_editor)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if not hints:
            st.markdown(_("There is nothing to split here. Pick another node."))
        for key, (sentence, split) in hints.items():
            action_button(
                escape_markdown(sentence),
                partial(cut_editor.choose, split),
                key=f"hint-{key}",
                about=(cut_editor.editor.history.current, cut_editor.address),
                icon=":material/lightbulb:",
                size="small",
            )


def _hints(cut_editor: CutEditor) -> dict[str, tuple[str, Split]]:
    exercise, rows = cut_editor.editor.exercise, cut_editor.rows
    levels = min(exercise.max_depth - len(cut_editor.address), MAX_DEPTH)
    greedy = explain(rows, criterion_named(exercise.criterion, rows.schema)).winner
    if levels < 1 or greedy is None:
        return {}
    sentence = _("Greedy would ask {question}").format(question=wording.question(greedy, rows.schema))
    hints: dict[str, tuple[str, Split]] = {"greedy": (sentence, greedy)}
    for depth in range(levels, 0, -1):
        if isinstance(best := exercise.optimal(depth, rows), Tree):
            sentence = ngettext(
                "For the fewest errors within {depth} level, ask {question}",
                "For the fewest errors within {depth} levels, ask {question}",
                depth,
            )
            if split := best.splits[ROOT]:
                question = wording.question(split, rows.schema)
                hints["optimal"] = (sentence.format(depth=depth, question=question), split)
            break
    return hints
