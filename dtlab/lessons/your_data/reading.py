"""The choices about how a file is read. Each menu says what "Automatic" came to."""

from collections.abc import Callable, Mapping
from typing import Any

from dtcore.tables import NO_HEADER, Table
from dtcore.tables.workbook import is_workbook, sheet_names
from dtlab.lessons.your_data.widgets import Menu
from dtlab.shell.data.upload import Request
from dtlab.text.translate import N_, _

Ask = Callable[[Request], object]

_ENCODINGS = {
    "utf-8": N_("Unicode"),
    "utf-16": N_("Unicode"),
    "gb18030": N_("Simplified Chinese, GBK"),
    "big5": N_("Traditional Chinese"),
    "cp932": N_("Japanese"),
    "cp949": N_("Korean"),
    "windows-1252": N_("Western European"),
    "mac-roman": N_("Western European"),
    "windows-1250": N_("Central European"),
    "windows-1251": N_("Cyrillic"),
    "windows-1253": N_("Greek"),
    "windows-1254": N_("Turkish"),
    "windows-1255": N_("Hebrew"),
    "windows-1256": N_("Arabic"),
    "windows-1257": N_("Baltic"),
    "windows-1258": N_("Vietnamese"),
    "cp874": N_("Thai"),
}
_SEPARATORS = {
    ",": N_("Comma"),
    ";": N_("Semicolon"),
    "\t": N_("Tab"),
    "|": N_("Vertical bar"),
    " ": N_("Spaces"),
}
_LAST_HEADER_ROW = 60


def show_file_menus(prefix: str, request: Request, table: Table | None, ask: Ask) -> None:
    """Sheet, or encoding and separator, and the header row: what decides the columns."""

    def menu(option: str, label: str, choices: Mapping[Any, str]) -> None:
        used = getattr(table.options, option) if table else None
        chosen = getattr(request.reading, option)
        used = (
            "ASCII"
            if option == "encoding" and request.source.raw.isascii() and b"\0" not in request.source.raw
            else used
        )
        found = choices.get(used, used) if chosen is None else None
        automatic = _("Automatic") if found is None else _("Automatic: {choice}").format(choice=found)
        _menu(prefix, option, label, {None: automatic, **choices}, request, ask)

    if not is_workbook(request.source.raw):
        menu(
            "encoding", _("Encoding"), {name: f"{name} ({_(script)})" for name, script in _ENCODINGS.items()}
        )
        menu("separator", _("Separator"), {mark: _(name) for mark, name in _SEPARATORS.items()})
    elif sheets := table.sheets if table else sheet_names(request.source.raw):
        menu("sheet", _("Sheet"), {sheet: sheet for sheet in sheets})
    rows = {row: _("Row {row}").format(row=row) for row in range(1, _LAST_HEADER_ROW + 1)}
    menu("header_row", _("Header"), {NO_HEADER: _("No header"), **rows})


def show_value_menus(prefix: str, request: Request, ask: Ask) -> None:
    """What the cells mean. The columns stay as they are."""

    def menu(option: str, label: str, choices: Mapping[Any, str]) -> None:
        _menu(prefix, option, label, choices, request, ask)

    menu("decimal", _("Decimal mark"), {None: _("Automatic"), ".": "1,234.5", ",": "1.234,5"})
    menu("day_first", _("Date order"), {None: _("Automatic"), True: _("Day first"), False: _("Month first")})
    menu("keep_rows", _("Units and totals"), {False: _("Leave out"), True: _("Keep as data")})
    menu("keep_case", _("Yes, yes and YES"), {False: _("One category"), True: _("Keep apart")})


def _menu(
    prefix: str, option: str, label: str, choices: Mapping[Any, str], request: Request, ask: Ask
) -> None:
    chosen = getattr(request.reading, option)
    Menu(
        f"{prefix}-{option}", label, choices, chosen, lambda new: ask(request.reread(**{option: new}))
    ).select()
