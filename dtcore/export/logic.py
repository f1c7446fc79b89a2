"""A condition as an expression of a programming language, exact for blanks and new categories."""

from abc import ABC, abstractmethod
from math import inf

from dtcore.data.schema import Feature, Schema
from dtcore.tree.conditions import Condition, Interval, Membership


class Language(ABC):
    """How one language spells the parts of a condition."""

    def expression(self, held: Condition, schema: Schema) -> str:
        """True for just the rows of which `held.holds`."""
        assert isinstance(held, Interval | Membership)
        feature = schema.features[held.feature]
        if isinstance(held, Membership):
            return self.membership(held, feature)
        low, high = (None if abs(end) == inf else self.bound(end, feature) for end in (held.low, held.high))
        return self.with_blanks(held, feature, self.between(feature, low, high) if low or high else None)

    def with_blanks(self, held: Condition, feature: Feature, test: str | None) -> str:
        """`test` is for a value that is there; None if every such value passes."""
        if held.only_missing:
            return self.is_missing(feature) if held.missing.passes else self.constant(False)
        if test is None:
            return self.constant(True) if held.missing.passes else self.is_filled(feature)
        return self.missing_or(feature, test) if held.missing.passes else self.filled_and(feature, test)

    @abstractmethod
    def constant(self, truth: bool) -> str: ...

    @abstractmethod
    def is_missing(self, feature: Feature) -> str: ...

    @abstractmethod
    def is_filled(self, feature: Feature) -> str: ...

    @abstractmethod
    def missing_or(self, feature: Feature, test: str) -> str: ...

    @abstractmethod
    def filled_and(self, feature: Feature, test: str) -> str: ...

    @abstractmethod
    def bound(self, value: float, feature: Feature) -> str:
        """A threshold as a literal."""

    @abstractmethod
    def between(self, feature: Feature, low: str | None, high: str | None) -> str:
        """low < value <= high."""

    @abstractmethod
    def membership(self, held: Membership, feature: Feature) -> str: ...


def listed_categories(held: Membership, feature: Feature) -> list[str]:
    """New categories have no names to list, so the branch that takes them lists what it does not take."""
    if held.takes_unseen:
        return [name for code, name in enumerate(feature.categories) if code not in held.codes]
    return [feature.categories[code] for code in sorted(held.codes)]
