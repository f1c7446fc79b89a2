"""Values that change in the browser with no trip to the server."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from numpy.typing import NDArray

T_co = TypeVar("T_co", covariant=True)
H = TypeVar("H", bound=Hashable)

Numbers: TypeAlias = Sequence[float] | NDArray[Any]


@dataclass(frozen=True, eq=False)
class PerStep(Generic[T_co]):
    """One value for each step. With `index`, step k shows `values[index[k]]`, so repeats are sent once."""

    values: Sequence[T_co] | NDArray[Any]
    index: Sequence[int] | NDArray[Any] | None = None

    def __len__(self) -> int:
        return len(self.values if self.index is None else self.index)

    def at(self, step: int) -> T_co:
        return self.values[step if self.index is None else self.index[step]]


Live: TypeAlias = T_co | PerStep[T_co]


def repeating(values: Iterable[H]) -> PerStep[H]:
    """A value for each step, where few of them differ."""
    places: dict[H, int] = {}
    index = [places.setdefault(value, len(places)) for value in values]
    return PerStep(list(places), index)


@dataclass(frozen=True, eq=False)
class AtProbe:
    """Words for each node of a tree. Those of the node that holds the probe are shown."""

    by_node: "Sequence[Words] | Mapping[int, Words]"
    link: str = "tree"


@dataclass(frozen=True, eq=False)
class Invitation:
    """Words that ask for a click which only the server can answer. A downloaded file says `otherwise`."""

    words: "Words"
    otherwise: "Words" = ""


class Text:
    """Our own HTML with `{fields}`. The fields are filled as plain text, so users' text belongs there.

    Text(_("<b>{left}</b> rows go left."), left=PerStep(["1", "2", "3"]))
    """

    def __init__(self, template: Live[str], /, **fields: "Words") -> None:
        self.template = template
        self.fields = fields


# Wherever the stage shows words. A `str` is always plain text.
Words: TypeAlias = str | Text | AtProbe | Invitation | PerStep[str | Text | AtProbe]


def fraction(top: str, bottom: str) -> str:
    """Markup for the template of a `Text`: `fraction("{left}", "{total}")`."""
    return f'<span class="dt-fraction"><span>{top}</span><i>/</i><span>{bottom}</span></span>'
