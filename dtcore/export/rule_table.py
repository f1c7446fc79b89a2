"""Rules as a table, to show, sort and save."""

from math import inf

import pandas as pd

from dtcore.arrays import Bools
from dtcore.data.schema import Schema
from dtcore.export.plain import in_full, takes_missing_by_default, takes_new_categories
from dtcore.notes import Note, Say
from dtcore.rules import Rule, RuleSet, Support

_TRAINING = Note("training", "training")
_HELD_OUT = Note("held_out", "held-out")


def rule_table(
    rules: RuleSet, say: Say = str, *, with_notes: bool = False, kept: Bools | None = None, room: float = inf
) -> pd.DataFrame:
    """Row i is rule i, and the default comes last. Coverage and confidence are shares, from 0 to 1.

    `with_notes` is for a file, which travels without the page's warnings: they go in a last column.
    `kept` marks the rules to write, which keep their numbers. `room` is as in `phrases.condition`.
    """
    every = [*rules.rules, *([rules.default] if rules.default else [])]
    schema = rules.schema
    columns: dict[Note, list[object]] = {
        Note("rule", "rule"): list(range(1, len(every) + 1)),
        Note("if", "IF"): [_premise(rule, rules, say, room) for rule in every],
        Note("then", "THEN"): [schema.classes[int(r.answer)] if schema.classes else r.answer for r in every],
        **_support_columns([rule.train for rule in every], _TRAINING, schema),
        **_support_columns([rule.held_out for rule in every if rule.held_out], _HELD_OUT, schema),
        Note("also_covers", "also covers"): [_defaults(rule, schema, say) for rule in every],
    }
    table, notes = pd.DataFrame({say(title): values for title, values in columns.items()}), list(rules.notes)
    if kept is not None and not kept.all():
        table = table[kept]
        notes.append(
            Note(
                "some_rules",
                "A filter kept {kept:,} of the {total:,} rules.",
                kept=len(table),
                total=len(every),
            )
        )
    if with_notes and notes:
        table[say(Note("note", "note"))] = [" ".join(map(say, notes)), *[""] * len(table)][: len(table)]
    return table


def _premise(rule: Rule, rules: RuleSet, say: Say, room: float) -> str:
    if not rule.conditions:
        return say(
            Note("otherwise", "no other rule fits")
            if rules.default and rules.rules
            else Note("always", "always")
        )
    return say(Note("and", " and ")).join(
        in_full(held, rules.schema, say, room=room) for held in rule.conditions
    )


def _defaults(rule: Rule, schema: Schema, say: Say) -> str:
    """What the rule takes though no training row showed it to."""
    notes = []
    for held in rule.conditions:
        name = schema.features[held.feature].name
        if takes_missing_by_default(held):
            notes.append(Note("missing_in", "missing {feature}", feature=name))
        if takes_new_categories(held):
            notes.append(Note("new_in", "new {feature}", feature=name))
    return "; ".join(map(say, notes))


def _support_columns(supports: list[Support], part: Note, schema: Schema) -> dict[Note, list[object]]:
    if not supports:
        return {}
    columns: dict[Note, list[object]] = {
        Note("rows_in", "{part} rows", part=part): [_tidy(support.rows) for support in supports],
        Note("coverage_in", "{part} coverage", part=part): [_tidy(support.coverage) for support in supports],
    }
    if schema.classes:
        confidence = Note("confidence_in", "{part} confidence", part=part)
        return columns | {confidence: [_tidy(support.confidence) for support in supports]}
    return columns | {
        Note("rmse_in", "{part} RMSE", part=part): [_tidy(support.rmse) for support in supports]
    }


def _tidy(value: float) -> float:
    return float(f"{value:.6g}")
