"""Reading and dragging the picture of a cut."""

from tests.calculator import as_text, check_line


def stage(page, key):
    return page.locator(f".st-key-stage-{key} .dt-stage")


def working(picture):
    """The lines of arithmetic on screen, each checked with a calculator."""
    lines = [
        as_text(markup)
        for markup in picture.locator(".dt-working").evaluate_all("all => all.map(e => e.innerHTML)")
    ]
    for line in lines:
        check_line(line)
    return lines


def grab(page, picture):
    """Press the cursor's grip, and return where that is."""
    chart = picture.locator("[data-cursor]")
    chart.scroll_into_view_if_needed()
    box, (x, y) = chart.bounding_box(), map(float, chart.get_attribute("data-cursor").split())
    page.mouse.move(box["x"] + x, box["y"] + y)
    page.mouse.down()
    return box["x"] + x, box["y"] + y


def drag_to(page, x, y):
    page.mouse.move(x, y, steps=3)
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def shown(picture):
    return picture.get_by_role("slider").get_attribute("aria-valuetext")


def rows_of(picture):
    return [row.split("\t") for row in picture.locator("tr[data-row]").all_inner_texts()]
