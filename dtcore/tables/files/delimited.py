"""CSV, TSV and cells pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

import clevercsv

from dtcore.notes import InputError, Note
from dtcore.tables.files.grid import Grid, Record, build_grid

SEPARATORS = (",", ";", "\t", "|")

# Detection is slow, so it sees only the top of the file.
_SAMPLE_LINES = 200
_SAMPLE_CHARACTERS = 10_000
_DECLARED_SEPARATOR = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)
_OTHER_FORMAT = re.compile(r'\s*(<\?xml|<!doctype|<html|<table|\{\s*"|\[\s*\{|\{\\rtf)', re.IGNORECASE)


@dataclass(frozen=True)
class _Dialect:
    separator: str
    quote: str
    escape: str | None


def read_delimited(text: str, separator: str | None) -> tuple[Grid, str]:
    """The cells, and the separator that was used."""
    if _OTHER_FORMAT.match(text):
        raise InputError(
            Note("other_format", "This is JSON, HTML or another kind of document. Save it as CSV or xlsx.")
        )
    if separator is not None and (len(separator) != 1 or separator in "\"'\\\r\n"):
        raise InputError(Note("bad_separator", "The separator must be one character, such as , or ;."))
    if declared := _DECLARED_SEPARATOR.match(text):
        text, separator = text[declared.end() :], separator or declared[1]
    dialect = _detect_dialect(text, separator)
    return build_grid(_records(text, dialect)), dialect.separator


def _detect_dialect(text: str, separator: str | None) -> _Dialect:
    lines = list(islice(io.StringIO(text[:_SAMPLE_CHARACTERS], newline=None), _SAMPLE_LINES))
    if len(text) > _SAMPLE_CHARACTERS and len(lines) > 1:
        lines.pop()
    sample = "".join(line for line in lines if line.strip()).replace("\0", "")
    found = clevercsv.Detector().detect(sample, delimiters=[separator] if separator else SEPARATORS)
    if found is None:
        return _Dialect(separator or ",", '"', None)
    # Quotes may first appear below the sample.
    quote = "'" if found.quotechar == "'" else '"'
    escapes_quotes = found.escapechar == "\\" and f"\\{quote}" in sample
    return _Dialect(separator or found.delimiter or ",", quote, "\\" if escapes_quotes else None)


def _records(text: str, dialect: _Dialect) -> Iterator[Record]:
    """Numbered rows. A blank line is added at the end: only a quote left open can swallow it."""
    rows = csv.reader(
        chain(io.StringIO(text, newline=None), ["\n", "\n"]),
        delimiter=dialect.separator,
        quotechar=dialect.quote,
        escapechar=dialect.escape,
        skipinitialspace=True,
    )
    number, last = 0, [""]
    try:
        for number, last in enumerate(rows, start=1):
            if last:
                yield number, last
    except csv.Error:
        raise InputError(
            Note("huge_cell", "Row {row} has a cell too long to read. Is a quote left open?", row=number + 1)
        ) from None
    if last:
        raise InputError(Note("open_quote", "A quote opens in row {row} and never closes.", row=number))
