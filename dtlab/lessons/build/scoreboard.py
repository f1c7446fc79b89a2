"""The visitor's tree against greedy and the optimal tree."""

from dtcore.arrays import TOLERANCE
from dtcore.data.schema import Schema
from dtcore.tree.tree import Tree
from dtlab.lessons.build.experiment import Standing
from dtlab.lessons.build.game import Game
from dtlab.stage import TableColumn, TablePanel, Text, TextPanel
from dtlab.text import wording
from dtlab.text.translate import _


def scoreboard(game: Game, mine: Tree) -> tuple[TablePanel, TextPanel]:
    depth, schema = game.rival_depth(mine), mine.schema
    you, greedy = game.arena.standing(mine), game.arena.standing(game.greedy(depth))
    best = game.optimal(depth)
    optimal = game.arena.standing(best) if isinstance(best, Tree) else None
    rows = [you, greedy, optimal]
    title = _("Accuracy at depth {depth}") if schema.classes else _("R² at depth {depth}")
    table = TablePanel(
        title=title.format(depth=depth),
        columns=[
            TableColumn(_("Tree"), [_("Your tree"), _("Greedy"), _("Optimal")]),
            TableColumn(
                _("Training"), [wording.score(row.training if row else None, schema) for row in rows]
            ),
            TableColumn(
                _("Validation"), [wording.score(row.validation if row else None, schema) for row in rows]
            ),
            TableColumn(_("Leaves"), [str(row.leaves) if row else wording.NO_FIGURE for row in rows]),
        ],
        strong=[0],
    )
    return table, TextPanel(lines=[Text(verdict(you, greedy, optimal, schema))])


def verdict(you: Standing, greedy: Standing, optimal: Standing | None, schema: Schema) -> str:
    if you.leaves == 1:
        return _("Make your first split.")
    lead = _lead(you.training, greedy.training)
    if lead < 0:
        sentences = [_("Greedy is ahead on the training rows.")]
    elif lead > 0:
        sentences = [_("<b>You beat greedy</b> on the training rows.")]
    elif you.leaves < greedy.leaves:
        sentences = [_("<b>You match greedy with fewer leaves.</b>")]
    else:
        sentences = [_("You are level with greedy on the training rows.")]
    if lead and _look_alike(you.training, greedy.training, schema):
        sentences.append(_("The gap is too small to show in the figures."))
    if optimal and _lead(you.training, optimal.training) == 0:
        sentences.append(_("No tree of this depth makes fewer errors."))
    if you.validation is not None and greedy.validation is not None:
        is_seen = not _look_alike(you.validation, greedy.validation, schema)
        later = is_seen * _lead(you.validation, greedy.validation)
        if later < 0 <= lead:
            sentences.append(_("But greedy does better on the validation rows."))
        elif lead <= 0 < later:
            sentences.append(_("But yours does better on the validation rows."))
    return " ".join(sentences)


def _look_alike(mine: float, theirs: float, schema: Schema) -> bool:
    return wording.score(mine, schema) == wording.score(theirs, schema)


def _lead(mine: float, theirs: float) -> int:
    return (mine > theirs + TOLERANCE) - (mine < theirs - TOLERANCE)
