"""Film the real app for the README: python -m tools.film"""

import io
from collections.abc import Iterator

import numpy as np
from PIL import Image
from playwright.sync_api import Page

from tools.browser import new_visitor, running_chromium, settle
from tools.server import REPOSITORY, running_server
from tools.stage import at_rest, on_slider

FILM = REPOSITORY / "docs" / "lab.webp"
# Each scene's link, the shares of its slider that the hand passes through, and the frames between two.
SCENES = [
    ("/partitions", (1, 0, 1), 6),
    ("/splits", (0.05, 0.9, 0.2), 12),
    ("/pruning", (0, 0.9), 16),
    ("/ensembles?tab=forest", (0, 1), 12),
]
FRAME_MS, PAUSE_MS = 220, 1200


def drag_slider(page: Page, shares: tuple[float, ...], frames: int) -> Iterator[Image.Image]:
    slider = page.locator(".dt-stage input[type=range]").first
    moments = np.linspace(0, len(shares) - 1, frames * (len(shares) - 1) + 1)
    page.mouse.move(*on_slider(slider, shares[0]))
    page.mouse.down()
    for share in np.interp(moments, range(len(shares)), shares):
        page.mouse.move(*on_slider(slider, share))
        at_rest(page)
        yield Image.open(io.BytesIO(page.screenshot()))
    page.mouse.up()


def main() -> None:
    frames: list[Image.Image] = []
    durations: list[int] = []
    problems: list[str] = []
    with running_server() as server, running_chromium() as browser:
        page = new_visitor(browser, problems)
        for link, shares, between in SCENES:
            page.goto(server.url + link)
            settle(page)
            shots = list(drag_slider(page, shares, between))
            frames += shots
            durations += [PAUSE_MS, *[FRAME_MS] * (len(shots) - 2), PAUSE_MS]
    if problems:
        raise SystemExit("\n".join(problems))
    frames[0].save(
        FILM, save_all=True, append_images=frames[1:], duration=durations, quality=70, minimize_size=True
    )


if __name__ == "__main__":
    main()
