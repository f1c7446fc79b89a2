"""The files that a browser may keep for good, each compressed once for all visitors.

Streamlit sends its own uncompressed, because it would compress them afresh for each.
"""

import gzip
import threading
from collections.abc import Callable
from functools import cache
from pathlib import PurePosixPath

from dtlab.stage import bundle
from dtlab.web import streamlit_words, stylesheet
from dtlab.web.frontend import STREAMLIT

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}


class File:
    def __init__(self, address: str, read: Callable[[], bytes]) -> None:
        self.media_type = _MEDIA_TYPES[PurePosixPath(address).suffix]
        self.read = read
        self._gzipped: bytes | None = None
        self._compressing = threading.Lock()  # A class arrives all at once.

    def gzipped(self) -> bytes:
        """Browsers accept nothing tighter than gzip over a classroom's plain HTTP."""
        with self._compressing:
            if self._gzipped is None:
                self._gzipped = gzip.compress(self.read(), compresslevel=6)
            return self._gzipped


@cache
def all_files() -> dict[str, File]:
    """By address, relative to a page. Every address changes with its file's contents."""
    scripts = bundle.modules() | {bundle.PLOTLY.name: bundle.PLOTLY}
    paths = {
        **{f"static/js/{path.name}": path for path in STREAMLIT.glob("static/js/*.js")},
        **{bundle.address() + name: path for name, path in scripts.items()},
        **{stylesheet.folder() + path.name: path for path in stylesheet.FONTS.glob("*.woff2")},
    }
    readers: dict[str, Callable[[], bytes]] = {
        **{address: path.read_bytes for address, path in paths.items()},
        f"{bundle.address()}stage.css": lambda: bundle.stylesheet().encode(),
        f"{stylesheet.folder()}page.css": lambda: stylesheet.text().encode(),
        streamlit_words.address(): lambda: streamlit_words.text().encode(),
    }
    return {address: File(address, read) for address, read in readers.items()}
