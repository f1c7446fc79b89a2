"""Rows to learn from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from dtcore.arrays import Bools, Floats, Ints
from dtcore.data.encoding import Rows, decode, describe_columns, encode
from dtcore.data.schema import Feature, Label, Schema, Task
from dtcore.notes import InputError, Note

# Squares of larger targets overflow.
LARGEST_TARGET = 1e150


@dataclass(frozen=True, eq=False)
class Dataset:
    """Encoded rows `X`, their answers `y` (places in `schema.classes`, or numbers) and their weights."""

    schema: Schema
    X: Floats
    y: NDArray[Any]
    weight: Floats
    # Rows with the same number are copies of one row, and are never parted. None until they are marked.
    groups: Ints | None = None

    @classmethod
    def from_frame(
        cls, X: Rows, y: ArrayLike, task: Task = "classification", weight: ArrayLike | None = None
    ) -> Self:
        """Encode a DataFrame or array, with text and missing cells as they are."""
        features = describe_columns(X)
        matrix = encode(X, features)
        if matrix.size == 0:
            raise InputError(Note("no_data", "A tree needs at least one row and one feature."))
        targets = _checked_targets(y, len(matrix))
        classes, answers = _encode_classes(targets) if task == "classification" else ((), _numbers(targets))
        name = y.name if isinstance(y, pd.Series) and y.name is not None else "y"
        return cls(
            Schema(features, str(name), classes), matrix, answers, _checked_weights(weight, len(matrix))
        )

    @classmethod
    def with_schema(cls, schema: Schema, X: Rows, y: ArrayLike, weight: ArrayLike | None = None) -> Self:
        """Encode more rows as earlier ones were. A class that the schema lacks gets the code UNSEEN."""
        matrix = encode(X, schema.features)
        targets = _checked_targets(y, len(matrix))
        if schema.classes:
            answers = pd.Index(schema.classes, dtype=object).get_indexer(pd.Index(targets, dtype=object))
            return cls(schema, matrix, answers, _checked_weights(weight, len(matrix)))
        return cls(schema, matrix, _numbers(targets), _checked_weights(weight, len(matrix)))

    def __len__(self) -> int:
        return len(self.y)

    @property
    def labels(self) -> NDArray[Any]:
        """The answers as they were given."""
        return self.schema.labels(self.y)

    def take(self, rows: Ints | Bools) -> Self:
        """Some of the rows. The schema stays whole, so codes and colours keep their meaning."""
        groups = None if self.groups is None else self.groups[rows]
        return replace(self, X=self.X[rows], y=self.y[rows], weight=self.weight[rows], groups=groups)

    def select(self, columns: Sequence[int]) -> Self:
        """Some of the features."""
        schema = replace(self.schema, features=tuple(self.schema.features[column] for column in columns))
        return replace(self, schema=schema, X=self.X[:, list(columns)])

    def with_columns(self, features: Iterable[Feature], values: Floats) -> Self:
        """More features, after the others."""
        schema = replace(self.schema, features=(*self.schema.features, *features))
        return replace(self, schema=schema, X=np.column_stack([self.X, values]))

    def numeric_columns(self) -> list[int]:
        """The features that can be an axis: numbers or dates that take more than one value."""
        varies = np.fmin.reduce(self.X, axis=0) < np.fmax.reduce(self.X, axis=0)
        features = enumerate(self.schema.features)
        return [column for column, feature in features if varies[column] and not feature.is_categorical]

    def to_frame(self) -> pd.DataFrame:
        """The table again, with the target last."""
        columns = [
            decode(values, feature) for values, feature in zip(self.X.T, self.schema.features, strict=True)
        ]
        return pd.concat([*columns, pd.Series(self.labels, name=self.schema.target)], axis=1)


def _checked_targets(y: ArrayLike, n_rows: int) -> NDArray[Any]:
    targets = np.asarray(y)
    if targets.dtype.kind == "U" and not isinstance(y, np.ndarray):
        # NumPy would turn a NaN or a number in a list of text into text.
        targets = np.asarray(y, dtype=object)
    if targets.dtype.kind in "mMc":
        raise InputError(Note("odd_target", "The target must hold classes or real numbers."))
    if targets.shape not in {(n_rows,), (n_rows, 1)}:
        raise InputError(
            Note("target_shape", "y must hold one answer for each of the {rows} rows.", rows=n_rows)
        )
    if blanks := int(pd.isna(targets).sum()):
        raise InputError(Note("missing_target", "The target is missing in {rows} of the rows.", rows=blanks))
    return targets.ravel()


def _encode_classes(targets: NDArray[Any]) -> tuple[tuple[Label, ...], Ints]:
    codes, classes = pd.factorize(targets, sort=True)
    labels = [label.item() if isinstance(label, np.generic) else label for label in classes.tolist()]
    if len({isinstance(label, str) for label in labels}) > 1:
        raise InputError(Note("mixed_classes", "The target mixes text and numbers."))
    return tuple(labels), codes


def _numbers(targets: NDArray[Any]) -> Floats:
    try:
        numbers = targets.astype(np.float64)
    except (TypeError, ValueError):
        raise InputError(Note("text_target", "Predicting a number needs a numeric target.")) from None
    if not np.abs(numbers).max() <= LARGEST_TARGET:
        raise InputError(Note("huge_target", "The target must lie within ±{limit}.", limit=LARGEST_TARGET))
    return numbers


def _checked_weights(weight: ArrayLike | None, n_rows: int) -> Floats:
    if weight is None:
        return np.ones(n_rows)
    weights = np.asarray(weight, dtype=np.float64)
    if weights.shape != (n_rows,) or not np.isfinite(weights).all() or weights.min() < 0 or not weights.any():
        raise InputError(Note("bad_weights", "Each row needs a weight of 0 or more, and not all may be 0."))
    return weights
