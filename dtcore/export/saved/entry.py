"""A value in a JSON document that knows its place, so that a fault can be named."""

from collections.abc import Collection
from dataclasses import dataclass
from sys import float_info

from dtcore.notes import InputError, Note

_LARGEST = float_info.max


@dataclass(frozen=True, slots=True)
class Entry:
    value: object
    place: str = ""

    def fault(self) -> InputError:
        if self.value is None:
            return InputError(
                Note("model_lacks", "The model file is damaged: {place} is missing.", place=self.place)
            )
        return InputError(
            Note("model_invalid", "The model file is damaged: {place} is not valid.", place=self.place)
        )

    def require(self, holds: object) -> None:
        if not holds:
            raise self.fault()

    def __getitem__(self, key: str) -> "Entry":
        """A member of an object. One that is absent has the value None."""
        if not isinstance(self.value, dict):
            raise self.fault()
        return Entry(self.value.get(key), f"{self.place}.{key}".lstrip("."))

    def items(self, least: int = 0, most: float = _LARGEST) -> list["Entry"]:
        if not isinstance(self.value, list) or not least <= len(self.value) <= most:
            raise self.fault()
        return [Entry(item, f"{self.place}[{index}]") for index, item in enumerate(self.value)]

    def text(self, choices: Collection[str] | None = None) -> str:
        if not isinstance(self.value, str) or (choices is not None and self.value not in choices):
            raise self.fault()
        # JSON can spell half of a surrogate pair, which no file or page could then hold.
        self.require(self.value.encode(errors="replace").decode() == self.value)
        return self.value

    def number(self, least: float = -_LARGEST, most: float = _LARGEST) -> float:
        if (
            isinstance(self.value, bool)
            or not isinstance(self.value, int | float)
            or not least <= self.value <= most
        ):
            raise self.fault()
        return float(self.value)

    def index(self, limit: int) -> int:
        """A whole number from 0 up to, but not including, `limit`."""
        if isinstance(self.value, bool) or not isinstance(self.value, int) or not 0 <= self.value < limit:
            raise self.fault()
        return self.value

    def flag(self) -> bool:
        self.require(isinstance(self.value, bool))
        return bool(self.value)
