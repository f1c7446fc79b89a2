"""Move things on a stage as a visitor would, for tests and benchmarks."""

from collections.abc import Sequence

from playwright.sync_api import Download, Locator, Page

Point = tuple[float, float]

_THUMB_PX = 10


def at_share(element: Locator, across: float, down: float = 0.5) -> Point:
    """A point of an element's box, in the window's pixels."""
    box = element.bounding_box()
    if box is None:
        raise LookupError("The element is not in view.")
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def on_slider(slider: Locator, share: float) -> Point:
    """Where the thumb is at `share` of the way."""
    x, y = at_share(slider, share)
    return x + _THUMB_PX * (1 - 2 * share), y


def on_setting(slider: Locator, share: float) -> Point:
    """The same for one of Streamlit's sliders, whose input is hidden in the thumb."""
    return at_share(slider.locator("xpath=ancestor::*[@data-orientation][1]"), share)


def drag(page: Page, points: Sequence[Point], *, release: bool = True, moves: int = 4) -> None:
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point, steps=moves)
    if release:
        page.mouse.up()


def download_picture(page: Page, kind: str) -> Download:
    """Save the first stage as "PNG", "SVG" or "HTML"."""
    page.locator(".dt-save > button").first.click()
    with page.expect_download() as download:
        page.locator(".dt-save-menu").get_by_role("button", name=kind).click()
    return download.value


def at_rest(page: Page) -> None:
    """Wait until a stage is drawn and no tree is gliding."""
    page.wait_for_selector(".dt-stage[data-step]")
    page.evaluate(
        """() => new Promise((done) => {
          let calm = 0;
          const look = () => {
            calm = document.querySelector("[data-moving]") ? 0 : calm + 1;
            calm > 5 ? done() : requestAnimationFrame(look);
          };
          look();
        })"""
    )
