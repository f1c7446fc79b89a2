"""Orange's headers, which give each column a type and a role: in three lines, or in names such as cD#iris."""

import re
from dataclasses import replace

from dtcore.data.schema import Kind
from dtcore.tables.files.grid import Declared, Grid, Role

_NUMBERS = {"c", "continuous", "n", "numeric"}
_CATEGORIES = {"d", "discrete", "categorical"}
_STRINGS = {"s", "string", "text"}
# Orange's times may be dates or plain numbers, so their cells decide.
_TYPES = _NUMBERS | _CATEGORIES | _STRINGS | {"t", "time", ""}
_TARGET = {"c", "class"}
_NO_FEATURE = {"m", "meta", "i", "ignore", "w", "weight"}
_PREFIXED = re.compile(r"([cmiw]?[CNDST]?|[CNDST][cmiw])#(\S.*)")
_SPACE = re.compile(r"(?<!\\) +")
_SAMPLE_ROWS = 200


def with_orange_header(grid: Grid) -> Grid:
    """The grid with a plain row of names and what the header declared, if the header is Orange's."""
    return _with_three_lines(grid) or _with_prefixes(grid) or grid


def _with_three_lines(grid: Grid) -> Grid | None:
    row = int(grid.cells.index[0])
    # Either line may be blank, and is then not in the grid.
    types, flag_cells = grid.cells.head(3).reindex([row + 1, row + 2], fill_value="").to_numpy().tolist()
    flags = [{flag for flag in _SPACE.split(cell) if flag and "=" not in flag} for cell in flag_cells]
    if not all(each <= _TARGET | _NO_FEATURE for each in flags):
        return None
    # A type may also be the list of a column's categories.
    if not all(each in _TYPES or " " in each for each in types):
        return None
    if not (set(types) & (_NUMBERS | _CATEGORIES) or any(len(flag) > 1 for each in flags for flag in each)):
        return None
    below = grid.cells.loc[row + 3 :]
    # Categories may be letters such as c and d too, but those come again further down.
    recurs = [(below[place].head(_SAMPLE_ROWS) == each).any() for place, each in enumerate(types) if each]
    if below.empty or 2 * sum(recurs) > len(recurs) or all(len(cell) == 1 for cell in flag_cells):
        return None
    cells = grid.cells.drop(index=[row + 1, row + 2], errors="ignore")
    return replace(grid, cells=cells, declared=_declared(row, types, flags))


def _with_prefixes(grid: Grid) -> Grid | None:
    names: list[str] = grid.cells.iloc[0].tolist()
    found = [_PREFIXED.fullmatch(name) for name in names]
    prefixes = [each[1] if each else "" for each in found]
    if not any(prefixes):
        return None
    cells = grid.cells.copy()
    cells.iloc[0] = [each[2] if each and each[1] else name for each, name in zip(found, names, strict=True)]
    types = ["".join(filter(str.isupper, prefix)).lower() for prefix in prefixes]
    flags = [set(filter(str.islower, prefix)) for prefix in prefixes]
    return replace(grid, cells=cells, declared=_declared(int(cells.index[0]), types, flags))


def _declared(header_row: int, types: list[str], flags: list[set[str]]) -> Declared:
    kinds: dict[int, Kind] = {}
    roles: dict[int, Role] = {}
    for place, (type_, flagged) in enumerate(zip(types, flags, strict=True)):
        if type_ in _NUMBERS:
            kinds[place] = "number"
        elif type_ in _CATEGORIES | _STRINGS or " " in type_:
            kinds[place] = "category"
        # A tree predicts one column, and must not be told the others that Orange would predict.
        if flagged & _TARGET and "target" not in roles.values():
            roles[place] = "target"
        elif flagged or type_ in _STRINGS:
            roles[place] = "meta"
    return Declared(header_row, kinds, roles)
