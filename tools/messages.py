"""The messages that the source asks to have translated, and those that a language's .po files hold."""

import ast
from collections.abc import Iterable, Iterator
from pathlib import Path

from babel.messages import Catalog, pofile

from dtlab.paths import ASSETS, SITE

SOURCES = tuple(SITE / name for name in ("dtcore", "dtlab", "pages"))
# Which argument of each function is the message.
_MESSAGE_AT = {"_": 0, "N_": 0, "ngettext": 0, "Note": 1}

# A message's English text, and its plural if it has one.
Wanted = dict[str, str | None]


def wanted_in(paths: Iterable[Path]) -> Wanted:
    found: Wanted = {}
    for _path, name, call in _calls(paths):
        plural = next(_literals(call.args[1]), None) if name == "ngettext" else None
        for text in filter(None, _literals(call.args[_MESSAGE_AT[name]])):
            found[text] = plural or found.get(text)
    return found


def hidden_templates(paths: Iterable[Path]) -> list[str]:
    """Places where a Note's template is not written out, so that no translator would ever see it."""
    return [
        f"{path}:{call.lineno}"
        for path, name, call in _calls(paths)
        if name == "Note" and not any(_literals(call.args[1]))
    ]


def catalogues(language: str) -> dict[Path, Catalog]:
    return {path: read_catalogue(path) for path in sorted((ASSETS / "locale" / language).glob("*.po"))}


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, locale=path.parent.name, abort_invalid=True)


def _calls(paths: Iterable[Path]) -> Iterator[tuple[Path, str, ast.Call]]:
    for path in (
        file for root in paths for file in ([root] if root.is_file() else sorted(root.rglob("*.py")))
    ):
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: call.lineno):
            name = call.func.id if isinstance(call.func, ast.Name) else ""
            if name in _MESSAGE_AT and len(call.args) > _MESSAGE_AT[name]:
                yield path, name, call


def _literals(node: ast.expr) -> Iterator[str]:
    if isinstance(node, ast.IfExp):
        yield from _literals(node.body)
        yield from _literals(node.orelse)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
