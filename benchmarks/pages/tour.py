"""One visitor's way through a page: the menu, each tab, and each control once."""

from collections.abc import Callable, Iterator
from functools import partial

from playwright.sync_api import Locator
from playwright.sync_api import TimeoutError as OutOfReach

from benchmarks.pages.controls import next_control
from benchmarks.stopwatch import Repaint, Stopwatch
from dtlab.shell.pages import Page

# An action's name, and its repaint if it caused one.
Timed = tuple[str, Repaint | None]

UPLOAD_PAGE, UPLOAD_NAME = "your-data", "fresh"

_NO_LESSON_CONTROL = "^dt-(offer|got-it|lessons-data|step)|^Back to each"
# A prompt puts its page back on the lesson's own data.
_PROMPT = "^try-"
# One may only close a tooltip, or come before the pop-up listens.
_MOST_ESCAPES = 10
_REACH_MS = 10_000


class Tour:
    def __init__(self, watch: Stopwatch, stop: Page) -> None:
        self._watch, self._page, self._stop = watch, watch.page, stop
        self._main = watch.page.get_by_test_id("stMain")
        self._tabs = self._main.get_by_role("tab")
        self._picker = self._main.locator(".st-key-dt-data").get_by_test_id("stPopoverButton")
        self._tried: set[str] = set()
        watch.page.set_default_timeout(_REACH_MS)

    @property
    def shows_upload(self) -> bool:
        """Some tabs have data of their own, and some have none."""
        return self._stop.address == UPLOAD_PAGE or self._picker.filter(has_text=UPLOAD_NAME).count() > 0

    @property
    def refuses_data(self) -> bool:
        return self._main.locator(".st-key-dt-refusal").count() > 0

    def arrive(self) -> Repaint | None:
        """Follow the menu."""
        self._page.get_by_test_id("stTopNavSection").filter(has_text=self._stop.group).last.click()
        link = self._page.locator("a[data-testid^=stTopNav]").get_by_text(self._stop.title, exact=True)
        return self._watch.time(link.filter(visible=True).last.click)

    def every_control(self, *, on_upload: bool) -> Iterator[Timed]:
        """A page on which the tour gets stuck is reported, and does not stop the others."""
        try:
            yield from self._every_control(on_upload=on_upload)
        except OutOfReach:
            yield "the rest of the page", None
            self._close_pop_up()

    def _every_control(self, *, on_upload: bool) -> Iterator[Timed]:
        """The tabs come first, so that no control has computed their pictures for them."""
        left_out = f"{_NO_LESSON_CONTROL}|{_PROMPT}"
        labels, places = self._tabs.all_inner_texts(), [0] if self.shows_upload or not on_upload else []
        for place, label in list(enumerate(labels))[1:]:
            timed = self._timed(f"tab “{label}”", self._tabs.nth(place).click)
            if self.shows_upload or not on_upload:
                places.append(place)
                yield timed
        for place in reversed(places):
            self._open_tab(place)
            yield from self._move_all(self._main, left_out, self._keep_upload if on_upload else tuple)
            for button in self._main.locator("[data-testid=stPopoverButton]:visible").all():
                if not button.evaluate("b => b.closest('.st-key-dt-toolbar, .st-key-dt-data')"):
                    yield from self._move_in_pop_up(button, left_out)
            if not on_upload:
                yield from self._move_all(self._main, _NO_LESSON_CONTROL, partial(self._open_tab, place))
        if not on_upload and self._picker.count():
            yield from self._change_data()

    def _change_data(self) -> Iterator[Timed]:
        """Other rows from the same generator, then a sample; and back, for the next page."""
        yield from self._move_in_pop_up(self._picker, f"{_NO_LESSON_CONTROL}|^data$")
        self._picker.click()
        for name, button in (("data", "Penguins"), ("own data", "Back to each lesson")):
            yield self._timed(name, self._pop_up().get_by_role("button", name=button).click)
        self._close_pop_up()

    def _keep_upload(self) -> None:
        """A lesson's own button may have chosen other data."""
        if self._picker.count() and not self.shows_upload:
            self._picker.click()
            self._watch.time(self._pop_up().locator(".st-key-dt-source-upload button").click)
            self._close_pop_up()

    def _move_all(self, area: Locator, left_out: str, then: Callable[[], object] = tuple) -> Iterator[Timed]:
        while control := next_control(area, self._tried, left_out):
            self._tried.add(control.name)
            yield self._timed(control.name, control.move)
            then()

    def _move_in_pop_up(self, button: Locator, left_out: str) -> Iterator[Timed]:
        if (name := f"pop-up {button.inner_text()}") in self._tried:
            return
        self._tried.add(name)
        button.click()
        self._pop_up().get_by_test_id("stElementContainer").first.wait_for(state="attached")
        self._pop_up().get_by_test_id("stSkeleton").first.wait_for(state="detached")
        yield from self._move_all(self._pop_up(), left_out)
        self._close_pop_up()

    def _pop_up(self) -> Locator:
        return self._page.get_by_test_id("stPopoverBody").filter(visible=True)

    def _close_pop_up(self) -> None:
        for _press in range(_MOST_ESCAPES):
            if self._pop_up().count():
                self._page.keyboard.press("Escape")
                self._page.wait_for_timeout(50)

    def _open_tab(self, place: int) -> None:
        if place < self._tabs.count() and self._tabs.nth(place).get_attribute("aria-selected") != "true":
            self._watch.time(self._tabs.nth(place).click)

    def _timed(self, name: str, action: Callable[[], object]) -> Timed:
        try:
            return name, self._watch.time(action)
        except OutOfReach:
            return name, None
