"""What the reader is told: the user's choices and, for a second table, how the first was written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, Protocol, Self

from dtcore.data.profile import ColumnProfile
from dtcore.data.schema import Feature, Kind, Schema
from dtcore.tree.inspection import used_features
from dtcore.tree.tree import Tree

DecimalMark = Literal[".", ","]

NO_HEADER = 0


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a choice to the reader.

    `header_row` counts from 1, as a spreadsheet does, or is `NO_HEADER`. `kinds` maps column names to types.
    `keep_rows` keeps what looks like units, totals and footnotes; `keep_case` keeps Yes and yes distinct.
    `language` is the user's, as a tag such as "zh-CN". It tells which legacy encodings are likely.
    `percent` says whether a bare 5 means 5% in a column that is also written with % signs.

    The last two are no choices. The reader fills `units` with what it found beside each column's numbers,
    such as kg, and `styles` with each column's decimal mark or its order of day and month, such as "d/m".
    """

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    decimal: DecimalMark | None = None
    day_first: bool | None = None
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    keep_rows: bool = False
    keep_case: bool = False
    language: str | None = None
    percent: bool | None = None
    units: Mapping[str, str] = field(default_factory=dict)
    styles: Mapping[str, str] = field(default_factory=dict)


class Model(Protocol):
    """What the reader needs of a `SavedModel`."""

    @property
    def tree(self) -> Tree: ...
    @property
    def profile(self) -> tuple[ColumnProfile, ...]: ...
    @property
    def reading(self) -> ReadOptions: ...


@dataclass(frozen=True)
class Training:
    """What a model's training table was like, which is how a second table is read.

    `required` are the features that a second table must have. `largest` is each number's greatest size.
    """

    schema: Schema
    required: tuple[str, ...] = ()
    reading: ReadOptions = field(default_factory=ReadOptions)
    largest: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def of(cls, like: Schema | Model) -> Self:
        """A schema does not tell which features the tree asks about, so it requires them all."""
        if isinstance(like, Schema):
            return cls(like, tuple(like.names))
        schema = like.tree.schema
        spans = {name: profile.span for name, profile in zip(schema.names, like.profile, strict=False)}
        largest = {name: max(map(abs, span)) for name, span in spans.items() if span}
        if not schema.classes:
            largest[schema.target] = float(abs(like.tree.value).max())
        asked = tuple(schema.features[column].name for column in used_features(like.tree))
        return cls(schema, asked, like.reading, largest)

    @property
    def names(self) -> list[str]:
        return [*self.schema.names, self.schema.target]

    @cached_property
    def known(self) -> dict[str, Feature]:
        """The features, and a target whose classes are text. Any other target is typed as in any file."""
        schema = self.schema
        known = {feature.name: feature for feature in schema.features}
        if schema.classes and isinstance(schema.classes[0], str):
            known.setdefault(
                schema.target, Feature(schema.target, "category", tuple(map(str, schema.classes)))
            )
        return known
