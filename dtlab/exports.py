"""Every format that a tree can leave in, for the page and the command alike."""

from collections.abc import Callable
from dataclasses import dataclass

from dtcore.evaluation.honest import HonestTree
from dtcore.export import sql
from dtcore.export.plain import one_line
from dtcore.export.python import to_python
from dtcore.export.rule_table import rule_table
from dtcore.export.saved import SavedModel, to_json
from dtcore.export.spreadsheet import to_csv, to_xlsx
from dtcore.export.text import to_text
from dtcore.notes import Note
from dtcore.rules import RuleSet, leaves, rules_of, simplification, simplify
from dtcore.tree.survey import blends
from dtcore.tree.tree import Tree
from dtlab.figures.graphviz import render_tree, tree_dot
from dtlab.text.translate import N_, word
from dtlab.text.verdict import verdict

Source = HonestTree | SavedModel


@dataclass(frozen=True)
class Format:
    """`label` is translated when it is shown."""

    label: str
    suffix: str
    mime: str
    is_text: bool = True


def _text(source: Source) -> str:
    outline = to_text(source.tree, word)
    if isinstance(source, SavedModel):
        return outline
    return "\n".join([outline, *map(one_line, [*verdict(source), *map(word, source.notes)]), ""])


FORMATS = {
    "text": Format(N_("Text"), ".txt", "text/plain"),
    "rules": Format(N_("Rules (CSV)"), ".csv", "text/csv"),
    "xlsx": Format(
        N_("Rules (Excel)"),
        ".xlsx",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        is_text=False,
    ),
    "sql": Format(N_("SQL"), ".sql", "application/sql"),
    "python": Format(N_("Python"), ".py", "text/x-python"),
    "dot": Format(N_("Graphviz (DOT)"), ".dot", "text/vnd.graphviz"),
    "svg": Format(N_("Picture (SVG)"), ".svg", "image/svg+xml"),
    "png": Format(N_("Picture (PNG)"), ".png", "image/png", is_text=False),
    "pdf": Format(N_("Picture (PDF)"), ".pdf", "application/pdf", is_text=False),
    "json": Format(N_("Saved model (JSON)"), ".json", "application/json"),
}
RULE_WRITERS = {"rules": to_csv, "xlsx": to_xlsx}
_MODEL_WRITERS: dict[str, Callable[[Source], str | bytes]] = {
    "text": _text,
    "sql": lambda source: sql.to_sql(source.tree),
    "python": lambda source: to_python(source.tree),
    "dot": lambda source: tree_dot(source.tree),
    "svg": lambda source: render_tree(source.tree, "svg"),
    "png": lambda source: render_tree(source.tree, "png"),
    "pdf": lambda source: render_tree(source.tree, "pdf"),
    "json": lambda source: to_json(source.saved if isinstance(source, HonestTree) else source),
}


def export(name: str, source: Source, *, simplified: bool = False) -> bytes:
    """The file in one of `FORMATS`, in the current language. `simplified` applies to rules."""
    if name in RULE_WRITERS:
        return RULE_WRITERS[name](rule_table(rules_for(source, simplified=simplified), word, with_notes=True))
    written = _MODEL_WRITERS[name](source)
    return written if isinstance(written, bytes) else written.encode()


def rules_for(source: Source, *, simplified: bool = False) -> RuleSet:
    """A saved model has no rows to simplify its rules by."""
    if isinstance(source, SavedModel):
        return rules_of(source.tree)
    rules = rules_of(source.tree, source.train_data, source.held_out_data)
    return simplify(rules, source.train_data, source.held_out_data) if simplified else rules


def caveats(name: str, tree: Tree, *, simplified: bool = False) -> tuple[Note, ...]:
    """How this export's answers can differ from the tree's."""
    if name in RULE_WRITERS and simplified:
        return (simplification.SIMPLIFIED,)
    if name in RULE_WRITERS and blends(tree):
        return (leaves.BLENDING,)
    return (sql.BLENDING,) if name == "sql" and blends(tree) else ()
