"""One line of arithmetic, and its three forms: plain text, HTML and words for the stage."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, zip_longest
from typing import NamedTuple

from dtlab.arithmetic.rounding import DECIMALS, adding_up, rounded
from dtlab.stage.live import Text, Words, fraction, repeating
from dtlab.stage.theme import class_color, on_paper
from dtlab.text.escape import escape_html


class Fraction(NamedTuple):
    """With `of_class`, the top is tinted in that class's colour."""

    top: str
    bottom: str
    of_class: int | None = None

    def __str__(self) -> str:
        return "/".join(f"({part})" if " " in part else part for part in (self.top, self.bottom))


Piece = str | Fraction
# What a line's markup depends on: for each piece, None if it is text, else its class or _UNTINTED.
_Shape = tuple[int | None, ...]
_UNTINTED = -1


@dataclass(frozen=True)
class Line:
    """label = pieces = result. `value` is the result before rounding."""

    label: str
    pieces: tuple[Piece, ...]
    result: str
    value: float

    def __str__(self) -> str:
        return "".join([self.label, *map(str, self.pieces), self.result])

    @property
    def html(self) -> str:
        """Escaped, for the stylesheets of the stage and of `dtlab.paper`."""
        fields = {f"f{place}": escape_html(text) for place, text in enumerate(self.fields)}
        return self.template.format(**fields)

    @property
    def words(self) -> Text:
        """For a TextPanel."""
        return Text(self.template, **{f"f{place}": text for place, text in enumerate(self.fields)})

    @property
    def template(self) -> str:
        return _template(tuple(map(_shape_of, self.pieces)))

    @property
    def fields(self) -> list[str]:
        fields = [self.label, self.result]
        for piece in self.pieces:
            fields += [piece] if isinstance(piece, str) else [piece.top, piece.bottom]
        return fields


def worked(
    label: str,
    values: Sequence[float],
    compute: Callable[[Sequence[float]], float],
    write: Callable[[Sequence[str]], Sequence[Piece]],
    decimals: int = DECIMALS,
) -> Line:
    """Any formula: `compute` works it out from `values`, and `write` lays it out from their printed forms.

    worked("half", [3], lambda v: v[0] / 2, lambda t: [Fraction(t[0], "2")])  reads  half = 3/2 = 1.5
    """
    value = float(compute(values))
    result = rounded(value, decimals)
    figures = adding_up(values, compute, result, decimals)
    given_exactly = all(each.exact for each in figures)
    pieces = write([each.text for each in figures])
    before, after = _relation(given_exactly), _relation(given_exactly and result.exact)
    return Line(label, (before, *pieces, after), result.text, value)


def joined(terms: Sequence[Sequence[Piece]], sign: str) -> list[Piece]:
    """Terms with a sign between them."""
    return [piece for term in terms for piece in (sign, *term)][1:]


def bracketed(text: str) -> str:
    """A printed number, made safe to follow a sign."""
    return f"({text})" if text.startswith("-") else text


def live(lines: Sequence[Line]) -> Text:
    """One line for each step of a scene, for a TextPanel. Whatever stays the same is sent once."""
    columns = zip_longest(*(line.fields for line in lines), fillvalue="")
    fields: dict[str, Words] = {
        f"f{place}": column[0] if len(set(column)) == 1 else repeating(column)
        for place, column in enumerate(columns)
    }
    return Text(repeating(line.template for line in lines), **fields)


def _relation(exact: bool) -> str:
    return " = " if exact else " ≈ "


def _shape_of(piece: Piece) -> int | None:
    if isinstance(piece, str):
        return None
    return _UNTINTED if piece.of_class is None else piece.of_class


@lru_cache(maxsize=1024)
def _template(shape: _Shape) -> str:
    fields = (f"{{f{place}}}" for place in count(2))
    *terms, sign = [
        next(fields) if tint is None else fraction(_tinted(next(fields), tint), next(fields))
        for tint in shape
    ]
    label, result = (
        '<span class="dt-label">{f0}</span>',
        f'<span class="dt-result">{sign}<b>{{f1}}</b></span>',
    )
    return f'<span class="dt-working">{label}{"".join(terms)}{result}</span>'


def _tinted(markup: str, of_class: int) -> str:
    if of_class == _UNTINTED:
        return markup
    tint = f"background:{on_paper(class_color(of_class))}45;border-radius:.25em;padding:0 .2em"
    return f'<span style="{tint}">{markup}</span>'
