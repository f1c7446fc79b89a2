"""What each database needs to be told, so that it reads a cell as the tree does."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from dtcore.data.schema import Kind


def quoted(text: str, marks: str = "''") -> str:
    opening, closing = marks[0], marks[1]
    return opening + text.replace(closing, closing * 2) + closing


@dataclass(frozen=True)
class Dialect:
    """In each template, {0} stands for the column.

    `reads` gives a cell's value: a number, a date, or text that compares exactly whatever its collation.
    `faults` is true of a cell that the database would misread without an error of its own.
    """

    label: str
    reads: Mapping[Kind, str]
    faults: Mapping[Kind, str] = field(default_factory=dict)
    name_marks: str = '""'
    string: Callable[[str], str] = quoted
    moment: str = "'{0}+00:00'"
    truths: tuple[str, str] = ("FALSE", "TRUE")
    ignores_trailing_spaces: bool = False


def _postgresql_string(text: str) -> str:
    """Only an E string reads a backslash alike under every setting."""
    return "E" + quoted(text.replace("\\", "\\\\")) if "\\" in text else quoted(text)


def _mysql_string(text: str) -> str:
    """What a backslash means depends on the server's mode, and other letters on the connection."""
    if "\\" in text or not text.isprintable():
        return f"_utf8mb4 X'{text.encode().hex()}'"
    return quoted(text) if text.isascii() else f"_utf8mb4{quoted(text)}"


def _sql_server_string(text: str) -> str:
    """A backslash before a line break would vanish with it, and a line that says GO would end the batch."""
    pieces = re.split("([\r\n])", text)
    return " + ".join(
        f"NCHAR({ord(piece)})" if piece in {"\r", "\n"} else f"N{quoted(piece)}" for piece in pieces
    )


# A function's result has no collation in SQLite.
_TEXT = "CAST({0} AS TEXT)"
_STANDARD = Dialect(
    "SQLite, PostgreSQL or DuckDB",
    reads={"number": "{0}", "date": "{0}", "category": f"COALESCE({_TEXT}, '')"},
    faults={
        # SQLite sorts text above all numbers, and the others do so with NaN.
        "number": "+{0} > 1.7976931348623157e308",
        "date": f"SUBSTR({_TEXT}, 5, 1) <> '-' OR SUBSTR({_TEXT}, 11, 1) = 'T'",
        # SQLite takes the name of an absent column for text. The second test finds a loose collation.
        "category": f"{_TEXT} = {{name}} OR SUBSTR({_TEXT}, 1, 0) || 'a' IN ('A', 'á')",
    },
)
_SQLITE = Dialect(
    "SQLite",
    reads={
        "number": "CAST(NULLIF({0}, '') AS REAL)",
        "date": "RTRIM(REPLACE(NULLIF({0}, ''), 'T', ' '), 'Z')",
        "category": _STANDARD.reads["category"],
    },
    faults={
        "number": "{0} <> '' AND {0} <> CAST({0} AS NUMERIC)",
        "date": "{0} <> '' AND {0} NOT GLOB '????-??-??*' OR {0} GLOB '*[+-]??:??' AND {0} NOT GLOB '*00:00'",
    },
    name_marks="``",
)
_DUCKDB = Dialect(
    "DuckDB",
    reads={
        "number": "NULLIF(CAST({0} AS DOUBLE PRECISION), 'NaN')",
        "date": "{0}",
        "category": f"COALESCE({_TEXT}, '') COLLATE \"C\"",
    },
    faults={"date": _STANDARD.faults["date"]},
)
# NULLIF(x, '') will not do in MySQL or SQL Server, to which '' equals 0.
_MYSQL = Dialect(
    "MySQL",
    reads={
        "number": "IF(LENGTH({0}), {0}, NULL)",
        "date": "IF(LENGTH({0}), {0}, NULL)",
        "category": "CAST(COALESCE(CONVERT({0} USING utf8mb4), '') AS BINARY)",
    },
    faults={
        "number": "{0} NOT REGEXP '^( *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *)?$'",
        "date": "{0} NOT REGEXP '^([0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]([ T][0-9:.]+)?)?$'",
    },
    name_marks="``",
    string=_mysql_string,
    moment="TIMESTAMP '{0}'",
)
_SQL_SERVER = Dialect(
    "SQL Server",
    reads={
        "number": "CASE WHEN LEN({0}) > 0 THEN {0} END",
        "date": "CASE WHEN LEN({0}) > 0 THEN {0} END",
        "category": "CONCAT({0}, N'') COLLATE Latin1_General_100_BIN2",
    },
    name_marks="[]",
    string=_sql_server_string,
    moment="CAST('{0}' AS DATETIME2)",
    truths=("CAST(0 AS BIT)", "CAST(1 AS BIT)"),
    ignores_trailing_spaces=True,
)

STANDARD = "standard"
DIALECTS = {
    STANDARD: _STANDARD,
    "sqlite": _SQLITE,
    "postgresql": replace(_DUCKDB, label="PostgreSQL", string=_postgresql_string),
    "mysql": _MYSQL,
    "mariadb": replace(_MYSQL, label="MariaDB"),
    "duckdb": _DUCKDB,
    "sqlserver": _SQL_SERVER,
}
