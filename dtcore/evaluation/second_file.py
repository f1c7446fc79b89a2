"""Score a second table with a fitted tree, and report how it differs from the training rows."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_numeric_dtype

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.data.encoding import encode
from dtcore.data.profile import ColumnProfile
from dtcore.data.schema import UNSEEN, Feature, Schema
from dtcore.evaluation.remarks import quoted
from dtcore.learners.saved import SavedModel
from dtcore.notes import InputError, Note
from dtcore.tables import Table
from dtcore.tables.text import shorten
from dtcore.tree import phrases
from dtcore.tree.routing import predict
from dtcore.tree.scores import score_tree
from dtcore.tree.tree import Tree

# A rise in the share of blanks is reported when it is this large, and also twice its standard error.
_MISSING_JUMP = 0.1
_CURRENCY_SIGNS = {
    "usd": "$",
    "us$": "$",
    "eur": "€",
    "gbp": "£",
    "cny": "¥",
    "rmb": "¥",
    "元": "¥",
    "jpy": "¥",
}
_AMBIGUITIES = {"ambiguous_dates": "day_first", "ambiguous_decimal": "decimal"}


@dataclass(frozen=True, eq=False)
class ScoredTable:
    """`rows` are the cells as they were typed, with the predictions last; `answers` are those, encoded.

    If the table has the target, `labelled` holds the rows where it is filled, and `score` is theirs.
    """

    rows: pd.DataFrame
    answers: NDArray[Any]
    notes: tuple[Note, ...]
    labelled: Dataset | None
    score: float | None


def settled_by(model: SavedModel, table: Table) -> dict[str, Any]:
    """Options to read the table again with: where it is ambiguous, it follows the training table."""
    open_options = {_AMBIGUITIES[note.code] for note in table.notes if note.code in _AMBIGUITIES}
    return {name: value for name in open_options if (value := getattr(model.reading, name)) is not None}


def score_table(model: SavedModel, table: Table) -> ScoredTable:
    """`table` must have been read `like` the model's schema."""
    tree, schema = model.tree, model.tree.schema
    _check_units(model, table)
    X = encode(table.frame, schema.features)
    answers = predict(tree, X)
    profiles = model.profile or (ColumnProfile(missing_share=1),) * len(schema.features)
    notes = [
        note
        for feature, values, profile in zip(schema.features, X.T, profiles, strict=True)
        for note in _differences(feature, values, profile, table.frame[feature.name])
    ]
    name = _free_name(table.cells)
    if name != "prediction":
        notes.append(
            Note(
                "prediction_renamed",
                "The table has a “prediction” column, so the new one is “{name}”.",
                name=name,
            )
        )
    rows = table.cells.assign(**{name: schema.labels(answers)})
    labelled = _labelled(schema, table.frame)
    return ScoredTable(rows, answers, tuple(notes), labelled, _score(tree, labelled))


def _check_units(model: SavedModel, table: Table) -> None:
    """70 lb is not 70 kg. A bare number is taken to be in the training table's unit."""
    for name in model.tree.schema.names:
        trained, given = model.reading.units.get(name), table.options.units.get(name)
        if trained and given and _plain_unit(trained) != _plain_unit(given):
            raise InputError(
                Note(
                    "other_unit",
                    "“{column}” is in {given}, but the tree was grown on {trained}. Convert it first.",
                    column=name,
                    given=given,
                    trained=trained,
                )
            )


def _plain_unit(unit: str) -> str:
    singular = unit.lower().removesuffix("s") if len(unit) > 2 else unit.lower()
    return _CURRENCY_SIGNS.get(singular, singular)


def _differences(
    feature: Feature, values: Floats, trained: ColumnProfile, cells: pd.Series[Any]
) -> Iterator[Note]:
    if feature.is_categorical and (is_new := np.isin(values, [UNSEEN, *trained.absent])).any():
        yield Note(
            "new_categories",
            "“{column}” has values that are new to the tree: {values}. Rows with one: {count:,}.",
            column=feature.name,
            values=quoted([shorten(value) for value in cells[is_new].unique()]),
            count=int(is_new.sum()),
        )
    if trained.span and (outside := (values < trained.span[0]) | (values > trained.span[1])).any():
        low, high = (phrases.cell(end, feature) for end in trained.span)
        yield Note(
            "out_of_range",
            "“{column}” goes beyond the training range of {low} to {high}, where the tree answers as at the "
            "nearest end. Rows beyond it: {count:,}.",
            column=feature.name,
            low=low,
            high=high,
            count=int(outside.sum()),
        )
    before, now = trained.missing_share, float(np.isnan(values).mean())
    if now - before >= max(_MISSING_JUMP, 2 * sqrt(before * (1 - before) / len(values))):
        yield Note(
            "missing_jump",
            "“{column}” is missing in {now:.0%} of these rows, against {before:.0%} in training.",
            column=feature.name,
            now=now,
            before=before,
        )


def _free_name(cells: pd.DataFrame) -> str:
    names = (f"prediction_{number}" for number in range(2, cells.shape[1] + 3))
    return next(name for name in ("prediction", *names) if name not in cells.columns)


def _labelled(schema: Schema, frame: pd.DataFrame) -> Dataset | None:
    if schema.target not in frame.columns:
        return None
    rows = frame[frame[schema.target].notna()]
    if rows.empty or not (schema.classes or is_numeric_dtype(rows[schema.target])):
        return None
    return Dataset.with_schema(schema, rows, rows[schema.target])


def _score(tree: Tree, data: Dataset | None) -> float | None:
    return None if data is None else score_tree(tree, data)
