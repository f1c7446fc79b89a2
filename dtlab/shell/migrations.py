"""What an older link meant. A link leaves defaults out, so it is read with those of its own version."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from dtlab.shell.pages import START
from dtlab.shell.store import SOURCE, TAB, Texts

# The defaults of version 1 that have changed since, by page and then by tab.
_OLD_DEFAULTS: dict[str, Texts] = {
    START: {TAB: "walk"},
    "splits": {TAB: "cut", SOURCE: "iris", "best": "1", "compare": "1", "working": "1", "nodes": "1"},
    "splits/mix": {"mix.step": "6"},
    "partitions": {"growth.step": "9999", "limits": "1"},  # The last step, however many there are.
    "xor": {"working": "1"},
    "pruning": {SOURCE: "moons", "shuffle": "0", "best": "1", "price": "1", "cv": "1", "working": "1"},
}
# The tabs of version 1 that are now on another page: that page, and what makes it show the same.
_MOVED: dict[str, tuple[str, Texts]] = {
    "splits/work": ("practice", {SOURCE: "iris"}),
    "your-data/work": ("practice", {"own-tree": "1"}),
}
# These do not make a bare address a link: the language, and what mail and social sites add to count clicks.
_NO_SETTING = re.compile(r"lang|utm_\w+|\w+clid")


class Migration(NamedTuple):
    """The page that shows a link's scene today, and what the link left unsaid."""

    address: str
    defaults: Texts


def migration_of(address: str, query: Mapping[str, str]) -> Migration:
    if query.get("v", "1") != "1" or all(_NO_SETTING.fullmatch(name) for name in query):
        return Migration(address, {})
    view = f"{address}/{query.get(TAB, '')}"
    address, old = _MOVED.get(view) or (address, _OLD_DEFAULTS.get(address, {}) | _OLD_DEFAULTS.get(view, {}))
    return Migration(address, {name: text for name, text in old.items() if not query.get(name)})
