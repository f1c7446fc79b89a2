"""Film the story for the README: python -m tools.film

The page's clock is stopped, and moved on a frame at a time, so the film is smooth on any machine.
"""

import io
import time
from collections.abc import Iterator

from PIL import Image
from playwright.sync_api import Page

from tools.browser import new_visitor, running_chromium, settle
from tools.server import REPOSITORY, running_server

FILM = REPOSITORY / "docs" / "lab.webp"
# For each chapter: the frames of its arrival, and the share of its slider to which the hand then drags.
CHAPTERS = [(1, 1), (10, 0.62), (8, 1), (10, 0.25), (26, None), (10, 1), (26, None), (4, 1), (11, 0.15)]
DRAG_FRAMES, LANDING_FRAMES = 12, 16
FRAME_MS, PAUSE_MS = 100, 1300
SIZE = (1024, 576)


def frames(page: Page, count: int) -> Iterator[Image.Image]:
    for _frame in range(count):
        page.clock.run_for(FRAME_MS)
        yield Image.open(io.BytesIO(page.screenshot(animations="disabled"))).resize(SIZE)


def drag_to(page: Page, share: float) -> Iterator[Image.Image]:
    slider = page.locator(".dt-story input[type=range]")
    start, end = int(slider.input_value()), share * int(slider.get_attribute("max") or 0)
    for frame in range(1, DRAG_FRAMES + 1):
        slider.fill(str(round(start + (end - start) * frame / DRAG_FRAMES)))
        slider.blur()
        yield from frames(page, 1)
    for _frame in range(LANDING_FRAMES):
        if page.locator("[data-moving]").count():
            yield from frames(page, 1)


def main() -> None:
    shots: list[Image.Image] = []
    durations: list[int] = []
    problems: list[str] = []
    with running_server() as server, running_chromium() as browser:
        page = new_visitor(browser, problems)
        page.clock.install()
        page.goto(f"{server.url}/?v=2&story.search.step=0")
        settle(page)
        page.clock.pause_at(time.time() + 2)
        for place, (arrival, share) in enumerate(CHAPTERS):
            if place:
                page.locator(".dt-story-card").nth(place).evaluate("card => card.scrollIntoView()")
            page.locator(f".dt-story[data-step='{place}']").wait_for()
            chapter = [*frames(page, arrival), *(drag_to(page, share) if share else ())]
            shots += chapter
            durations += [*[FRAME_MS] * (len(chapter) - 1), PAUSE_MS]
    if problems:
        raise SystemExit("\n".join(problems))
    shots[0].save(
        FILM, save_all=True, append_images=shots[1:], duration=durations, quality=60, minimize_size=True
    )


if __name__ == "__main__":
    main()
