"""Weka's ARFF: declarations of the columns, and then the rows, dense or sparse.

SciPy's reader takes no strings, sparse rows or Chinese, and liac-arff no dates.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from dtcore.data.schema import Kind
from dtcore.notes import InputError, Note
from dtcore.tables.grid import Declared, Grid, Record, build_grid
from dtcore.tables.limits import check_shape
from dtcore.tables.text import shorten

_START = re.compile(r"(?:\s|%[^\r\n]*+)*+@(?:relation|attribute)\s", re.IGNORECASE)
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]++)\s*(.+)", re.IGNORECASE)
# As in Weka, commas and spaces both separate values, and % starts a comment.
_TOKEN = re.compile(rf"""{_QUOTED}|[{{}}]|%.*|[^\s,{{}}%]+""")
_NEEDS_TOKENS = re.compile(r"""['"{%\s]""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_NUMERIC = ("numeric", "real", "integer")

# Java's date patterns, as `strptime` spells them.
_DATE_FIELD = re.compile(r"'[^']*'|([A-Za-z])\1*|%")
_DATE_CODES = {"yy": "%y", "MMM": "%b", "MMMM": "%B", "EEEE": "%A", "%": "%%"} | {
    letter: f"%{code}" for letter, code in zip("yMdHhmsSaEDZXz", "YmdHIMSfpajzzZ", strict=True)
}
_ISO_DATE = "yyyy-MM-dd'T'HH:mm:ss"

Lines = Iterator[tuple[int, str]]


@dataclass(frozen=True)
class _Attribute:
    """`omitted` is the value that a sparse row leaves out: 0, or the first category."""

    name: str
    kind: Kind
    omitted: str = ""
    date_format: str = ""


def is_arff(text: str) -> bool:
    return bool(_START.match(text))


def read_arff(text: str) -> tuple[Grid, list[Note]]:
    """The line `@data` stands for the header, so that rows keep their numbers in the file."""
    numbered = enumerate(map(str.strip, io.StringIO(text, newline=None)), start=1)
    lines = ((number, line) for number, line in numbered if line and not line.startswith("%"))
    attributes, header_row = _declarations(lines)
    notes: list[Note] = []

    def records() -> Iterator[Record]:
        yield header_row, [attribute.name for attribute in attributes]
        for number, line in lines:
            values, is_weighted = _values(number, line, attributes)
            if is_weighted and not notes:
                notes.append(Note("arff_weights", "The file gives its rows weights, which were not used."))
            yield number, values

    grid = build_grid(records())
    for place, attribute in enumerate(attributes):
        if attribute.date_format:
            cells = grid.cells[place]
            iso = {cell: _iso_date(cell, attribute.date_format) for cell in cells.iloc[1:].unique()}
            grid.cells[place] = cells.map(iso).fillna(cells).astype("str")
    kinds = {place: attribute.kind for place, attribute in enumerate(attributes)}
    return replace(grid, declared=Declared(header_row, kinds, is_exact=True)), notes


def _declarations(lines: Lines) -> tuple[list[_Attribute], int]:
    attributes: list[_Attribute] = []
    for number, line in lines:
        keyword = line.split(maxsplit=1)[0].lower()
        if keyword == "@data" and attributes:
            return attributes, number
        if keyword == "@relation":
            continue
        attributes.append(_attribute(number, _whole_declaration(line, lines)))
        check_shape(0, len(attributes))
    raise InputError(Note("arff_no_data", "The ARFF file has no line “@data”, so it holds no rows."))


def _whole_declaration(start: str, lines: Lines) -> str:
    """A long list of categories may go on over several lines."""
    tokens = _tokens(start)
    if "{" not in tokens or "}" in tokens:
        return start
    for _, line in lines:
        tokens += (more := _tokens(line))
        if "}" in more:
            break
    return " ".join(tokens)


def _attribute(number: int, line: str) -> _Attribute:
    found = _ATTRIBUTE.fullmatch(line)
    name, (kind, *rest) = (_unquoted(found[1]), _tokens(found[2]) or [""]) if found else ("", [""])
    if kind == "{" and "}" in rest:
        return _Attribute(name, "category", "" if rest[0] == "}" else _unquoted(rest[0]))
    if kind.lower().startswith(_NUMERIC):
        return _Attribute(name, "number", "0")
    if kind.lower() == "string":
        return _Attribute(name, "category")
    if kind.lower() == "date":
        pattern = " ".join(map(_unquoted, rest)) or _ISO_DATE
        return _Attribute(name, "date", date_format=_DATE_FIELD.sub(_date_code, pattern))
    raise InputError(
        Note(
            "arff_attribute",
            "Row {row} (“{value}”) declares no numeric, nominal, string or date attribute.",
            row=number,
            value=shorten(line),
        )
    )


def _values(number: int, line: str, attributes: list[_Attribute]) -> tuple[list[str], bool]:
    """A row's values, and whether a weight such as {5} follows them."""
    if not _NEEDS_TOKENS.search(line) and line.count(",") == len(attributes) - 1:
        return line.split(","), False
    tokens = _tokens(line)
    is_weighted = len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}"
    tokens = tokens[:-3] if is_weighted else tokens
    values = _from_sparse(tokens, attributes) if tokens[:1] == ["{"] else list(map(_unquoted, tokens))
    if len(values) != len(attributes):
        raise InputError(
            Note(
                "arff_row",
                "Row {row} does not fit the {columns} attributes that the file declares. "
                "Put quotes around any value that has a space or a comma in it.",
                row=number,
                columns=len(attributes),
            )
        )
    return values, is_weighted


def _from_sparse(tokens: list[str], attributes: list[_Attribute]) -> list[str]:
    """{1 red, 3 2.5} gives the second value and the fourth. Empty if the row is malformed."""
    values = [attribute.omitted for attribute in attributes]
    if tokens[-1] != "}" or len(tokens) % 2:
        return []
    for place, value in zip(tokens[1:-1:2], tokens[2:-1:2], strict=True):
        if not re.fullmatch("[0-9]{1,9}", place) or int(place) >= len(values):
            return []
        values[int(place)] = _unquoted(value)
    return values


def _tokens(line: str) -> list[str]:
    return [token for token in _TOKEN.findall(line) if not token.startswith("%")]


def _unquoted(token: str) -> str:
    if len(token) < 2 or token[0] not in "'\"" or token[-1] != token[0]:
        return token
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), token[1:-1])


def _date_code(field: re.Match[str]) -> str:
    if field[0].startswith("'"):
        return field[0][1:-1].replace("%", "%%")
    return _DATE_CODES.get(field[0]) or _DATE_CODES.get(field[0][0], field[0])


def _iso_date(cell: str, date_format: str) -> str:
    """A cell that does not follow its pattern is left to be read as in any file."""
    try:
        return str(datetime.strptime(cell, date_format)).removesuffix(" 00:00:00")
    except (ValueError, re.error):
        return cell
