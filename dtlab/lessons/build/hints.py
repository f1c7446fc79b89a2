"""What greedy would ask at the chosen node, and what a search that looks ahead would."""

from functools import partial

import streamlit as st

from dtcore.growth.candidates import explain
from dtcore.growth.criteria import criterion_named
from dtcore.learners.optimal.cost import MAX_DEPTH
from dtcore.tree.splits import Split
from dtcore.tree.tree import ROOT, Tree
from dtlab.lessons.build.cutter import Cutter
from dtlab.shell.actions import action_button
from dtlab.text import wording
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import _, ngettext


def show_hints(cutter: Cutter) -> None:
    """Each hint is a button that puts its cut in the visitor's hand."""
    hints = _hints(cutter)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if not hints:
            st.markdown(_("There is nothing to split here. Pick another node."))
        for key, (sentence, split) in hints.items():
            action_button(
                escape_markdown(sentence),
                partial(cutter.take_up, split),
                key=f"hint-{key}",
                about=(cutter.bench.notebook.current, cutter.address),
                icon=":material/lightbulb:",
                size="small",
            )


def _hints(cutter: Cutter) -> dict[str, tuple[str, Split]]:
    game, rows = cutter.bench.game, cutter.rows
    levels = min(game.max_depth - len(cutter.address), MAX_DEPTH)
    greedy = explain(rows, criterion_named(game.criterion, rows.schema)).winner
    if levels < 1 or greedy is None:
        return {}
    sentence = _("Greedy would ask {question}").format(question=wording.question(greedy, rows.schema))
    hints: dict[str, tuple[str, Split]] = {"greedy": (sentence, greedy)}
    for depth in range(levels, 0, -1):
        if isinstance(best := game.optimal(depth, rows), Tree):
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
