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
        if held.only_missing:
            return self.is_missing(feature) if held.missing.passes else self.constant(False)
        test = self._range(held, feature) if isinstance(held, Interval) else self._categories(held, feature)
        if test is None:
            return self.constant(True) if held.missing.passes else self.is_filled(feature)
        return self.missing_or(feature, test) if held.missing.passes else self.filled_and(feature, test)

    def _range(self, held: Interval, feature: Feature) -> str | None:
        low, high = (None if abs(end) == inf else self.bound(end, feature) for end in (held.low, held.high))
        return None if held.any_value else self.between(feature, low, high)

    def _categories(self, held: Membership, feature: Feature) -> str | None:
        """New categories have no names to list, so the branch that takes them lists what it does not take."""
        if not held.takes_unseen:
            return self.among(feature, [feature.categories[code] for code in sorted(held.codes)], True)
        others = [name for code, name in enumerate(feature.categories) if code not in held.codes]
        return self.among(feature, others, False) if others else None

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
    def among(self, feature: Feature, names: list[str], wanted: bool) -> str:
        """The value is one of `names` or, unless `wanted`, none of them."""
