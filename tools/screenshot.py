"""Photograph pages of the real app: python -m tools.screenshot FOLDER / "/xor?lang=zh" --theme dark"""

import argparse
import itertools
import re
from pathlib import Path

from tools.browser import new_visitor, running_chromium, settle
from tools.server import running_server


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("links", nargs="+", help="addresses, with or without a query")
    parser.add_argument("--size", nargs="+", default=["1366x768"], help="a tall one shows the whole page")
    parser.add_argument("--theme", nargs="+", default=["light"], choices=["light", "dark"])
    parser.add_argument("--lang", nargs="+", default=["en"])
    parser.add_argument("--wait", type=int, default=800, metavar="MS", help="time for pictures to finish")
    arguments = parser.parse_args()
    problems: list[str] = []
    with running_server() as server, running_chromium() as browser:
        for size, theme, language in itertools.product(arguments.size, arguments.theme, arguments.lang):
            width, height = map(int, size.split("x"))
            viewport = {"width": width, "height": height}
            page = new_visitor(browser, problems, viewport=viewport, color_scheme=theme, locale=language)
            for link in arguments.links:
                page.goto(f"{server.url}/{link.lstrip('/')}")
                settle(page)
                page.wait_for_timeout(arguments.wait)
                name = re.sub(r"\W+", "-", link).strip("-")[:80] or "start"
                path = arguments.folder / f"{name}_{size}_{theme}_{language}.png"
                page.screenshot(path=path)
                print(path)
            page.context.close()
        print(*problems, server.log(), sep="\n")


if __name__ == "__main__":
    main()
