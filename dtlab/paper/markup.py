"""HTML from parts. Anything that is not already Markup is escaped, so users' text stays text."""

from collections.abc import Collection, Iterable, Sequence

from dtlab.arithmetic import Line
from dtlab.text.escape import escape_html


class Markup(str):
    """HTML that these functions built."""

    __slots__ = ()


def join(*parts: object) -> Markup:
    return Markup("".join(part if isinstance(part, Markup) else escape_html(part) for part in parts))


def tag(name: str, *parts: object, css: str = "", **attributes: str) -> Markup:
    named = {"class": css} | {key.replace("_", "-"): value for key, value in attributes.items()}
    written = "".join(f' {key}="{escape_html(value)}"' for key, value in named.items() if value)
    return Markup(f"<{name}{written}>{join(*parts)}</{name}>")


def block(css: str, *parts: object) -> Markup:
    return tag("div", *parts, css=css)


def paragraph(*parts: object) -> Markup:
    return tag("p", *parts)


def fold(summary: object, *parts: object, is_open: bool) -> Markup:
    """Parts behind a heading that opens them."""
    return tag("details", tag("summary", summary), *parts, open="open" if is_open else "")


def working(lines: Iterable[Line]) -> Markup:
    return block("dt-lines", *(tag("div", Markup(line.html)) for line in lines))


def table(head: Sequence[object], rows: Iterable[Sequence[object]], strong: Collection[int] = ()) -> Markup:
    """`strong` holds the places of the rows to set in bold."""
    body = (
        tag("tr", *(tag("td", cell) for cell in row), css="dt-strong" if place in strong else "")
        for place, row in enumerate(rows)
    )
    heading = tag("thead", tag("tr", *(tag("th", title, scope="col") for title in head)))
    return block("dt-wide", tag("table", heading, tag("tbody", *body)))
