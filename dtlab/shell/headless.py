"""The lab's pages with no browser and no server, for the static site and the tests."""

from collections.abc import Mapping

from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from dtlab.shell.pages import START


def new_session(script: str, address: str, query: Mapping[str, str], locale: str = "en-US") -> AppTest:
    """A visitor about to open a link. Each `run()` runs `script`, which must call `run_page`."""
    app = AppTest.from_string(script, default_timeout=120)
    app.context = {"locale": locale, "url": f"http://localhost/{address}"}
    app.query_params = dict(query)
    turn_to(app, address)
    return app


def turn_to(app: AppTest, address: str) -> None:
    # AppTest.switch_page finds a page only after a first run, which would spend the link on the start page.
    app._page_hash = calc_hash(address.strip("/") or START)
