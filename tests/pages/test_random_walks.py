"""Random sequences of what visitors do. The link always opens the same scene, and nothing is lost."""

import json
import random

import pytest

from tests.harness import (
    change,
    checked,
    click_tab,
    components,
    go_back,
    go_to,
    link_of,
    open_page,
    press,
    reload,
    tab_labels,
)

PAGES = (
    "start",
    "splits",
    "partitions",
    "pruning",
    "regression",
    "build",
    "practice",
    "ensembles",
    "algorithms",
)
SOURCES = ("iris", "penguins", "circles", "sine", "weather")
N_STEPS = 6


def pictures(app):
    """The header and the scene that each stage was sent."""
    messages = [stage.bytes.decode().split("\n", 1) for stage in components(app, "stage")]
    return [(json.loads(header), scene) for header, scene in messages]


def controls(app):
    """The widgets of the page's settings, by the settings' ids."""
    ids = {key: name for name, (key, *_rest) in app.session_state["dt-widgets"].items()}
    return {
        ids[each.key]: each
        for each in app.main
        if getattr(each, "key", None) in ids and each.type != "button"
    }


def on_screen(app):
    assert not app.toast, "the link is damaged"
    return {
        "pictures": [(header["signature"], header["order"]["step"]) for header, _scene in pictures(app)],
        "controls": {name: control.value for name, control in controls(app).items()},
    }


class Visitor:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.app = open_page(f"/{PAGES[seed % len(PAGES)]}")

    @property
    def address(self):
        return self.app.session_state["dt-store"].address

    def set_a_control(self):
        sliders = {
            name: each for name, each in controls(self.app).items() if each.type in {"slider", "toggle"}
        }
        if sliders:
            name = self.random.choice(sorted(sliders))
            control = sliders[name]
            if control.type == "toggle":
                change(self.app, name, not control.value)
            else:
                lower = max(control.min, round(control.value - control.step * self.random.randint(1, 3), 6))
                change(self.app, name, type(control.value)(lower))

    def drag_a_picture(self):
        for header, scene in pictures(self.app)[:1]:
            if steps := json.loads(scene).get("steps"):
                step = self.random.randrange(len(steps["values"]))
                self.app.session_state["dt-store"].put(f"{header['key']}.step", str(step), "data")
                checked(self.app.run())

    def change_tab(self):
        if labels := tab_labels(self.app):
            click_tab(self.app, self.random.choice(labels))

    def change_data(self):
        if any(button.key == "dt-source-iris" for button in self.app.button):
            press(self.app, f"dt-source-{self.random.choice(SOURCES)}")

    def change_page(self):
        go_to(self.app, self.random.choice(PAGES))

    def change_language(self):
        change(self.app, "lang", "zh" if controls(self.app)["lang"].value == "en" else "en")

    def reload(self):
        self.app = reload(self.app)

    def visit_another_page(self):
        address = self.address
        go_to(self.app, self.random.choice([other for other in PAGES if other != address]))
        self.reload()
        go_to(self.app, address)

    def visit_another_tab(self):
        if labels := tab_labels(self.app):
            label = self.app.session_state["tab"]
            click_tab(self.app, self.random.choice(labels))
            self.reload()
            click_tab(self.app, label)

    def visit_the_other_language(self):
        self.change_language()
        self.change_language()

    def change_and_go_back(self):
        link = link_of(self.app)
        self.random.choice([self.set_a_control, self.drag_a_picture, self.change_tab, self.change_data])()
        go_back(self.app, link)


@pytest.mark.parametrize("seed", range(len(PAGES)))
def test_a_random_walk_loses_nothing_and_its_link_opens_the_same_scene(seed):
    visitor, trail = Visitor(seed), []
    moves = [
        *[visitor.set_a_control, visitor.drag_a_picture] * 3,
        *[visitor.change_tab, visitor.change_data] * 2,
        visitor.change_page,
        visitor.change_language,
    ]
    round_trips = [
        visitor.reload,
        visitor.visit_another_page,
        visitor.visit_another_tab,
        visitor.visit_the_other_language,
        visitor.change_and_go_back,
    ]
    for _step in range(N_STEPS):
        move, round_trip = visitor.random.choice(moves), visitor.random.choice(round_trips)
        move()
        seen, link = on_screen(visitor.app), link_of(visitor.app)
        trail += [move.__name__, link, round_trip.__name__]
        assert on_screen(open_page(link)) == seen, trail
        round_trip()
        assert on_screen(visitor.app) == seen, trail
