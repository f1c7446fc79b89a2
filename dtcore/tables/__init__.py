"""From a file as people save it to a typed table, and from the table to a target and its features.

`files` turns bytes into a grid of text, `layout` finds the table in the grid, `values` types its columns,
and `columns` chooses the ones to learn from.
"""

from dtcore.tables.options import NO_HEADER, ReadOptions
from dtcore.tables.read import Table, read_table
from dtcore.tables.selection import Selection, choose_columns

__all__ = ["NO_HEADER", "ReadOptions", "Selection", "Table", "choose_columns", "read_table"]
