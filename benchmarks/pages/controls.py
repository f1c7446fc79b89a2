"""Find the controls that a page shows, and move each as a visitor would."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from playwright.sync_api import Locator

# The first control not yet tried: its place among the widgets, its name and its kind.
_NEXT = """(widgets, { kinds, passed }) => {
  for (const [place, widget] of widgets.entries()) {
    const kind = kinds.find((kind) => widget.querySelector(`[data-testid=${kind}]`));
    const key = widget.className.match(/st-key-(\\S+)/)?.[1] ?? widget.innerText.trim().split("\\n").at(-1);
    const name = key.replace(/^dt-source-.*/, "data").replace(/-\\d+/g, "");
    const usable = widget.checkVisibility() && !widget.closest("[data-testid=stForm], .st-key-dt-toolbar")
      && widget.querySelector(":is(input, button:not([aria-label^=Help])):enabled");
    if (kind && usable && !new RegExp(passed).test(name)) return [place, name, kind];
  }
}"""


def _slide(widget: Locator) -> None:
    thumb = widget.get_by_role("slider").last
    at_end = thumb.input_value() == thumb.get_attribute("max")
    thumb.press("PageDown" if at_end else "PageUp")


def _select(widget: Locator) -> None:
    widget.get_by_role("combobox").click()
    options = widget.page.get_by_role("option")
    options.first.wait_for()
    others = widget.page.get_by_role("option", selected=False)
    (others if others.count() else options).last.click()


def _click(part: str) -> Callable[[Locator], None]:
    return lambda widget: widget.locator(part).filter(visible=True).last.click()


def _count(widget: Locator) -> None:
    field = widget.get_by_role("spinbutton")
    at_end = field.input_value() == field.get_attribute("max")
    field.press("ArrowDown" if at_end else "ArrowUp")


def _type(widget: Locator) -> None:
    widget.get_by_role("textbox").fill("1")
    widget.page.keyboard.press("Enter")


_MOVES: dict[str, Callable[[Locator], None]] = {
    "stSlider": _slide,
    "stSelectbox": _select,
    "stMultiSelect": _select,
    "stButtonGroup": _click("button[data-variant]:not([data-selected])"),
    "stRadio": _click("label:has(input:not(:checked))"),
    "stCheckbox": _click("label p"),
    "stNumberInput": _count,
    "stTextInput": _type,
    "stButton": _click("button"),
}


@dataclass(frozen=True)
class Control:
    name: str
    kind: str
    widget: Locator

    def move(self) -> None:
        _MOVES[self.kind](self.widget)


def next_control(area: Locator, tried: set[str], left_out: str) -> Control | None:
    """The first control in `area` whose name is not in `tried` and does not match the pattern `left_out`."""
    widgets = area.locator("[data-testid=stElementContainer]")
    passed = "|".join([left_out, *(f"^{re.escape(name)}$" for name in tried)])
    if found := widgets.evaluate_all(_NEXT, {"kinds": list(_MOVES), "passed": passed}):
        place, name, kind = found
        return Control(name, kind, widgets.nth(place))
    return None
