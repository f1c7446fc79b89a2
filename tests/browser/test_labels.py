"""No label is struck through or covered, wherever the slider stands."""

import pytest

from dtlab.stage import ChartPanel, Cursor, Dot, PerStep, Scene, Steps
from dtlab.stage.standalone import standalone_html
from tools.stage import at_rest

# Each label of an edge or a mark that meets another, a card, a leaf's marker or a folded subtree.
COVERED = """() => [...document.querySelectorAll(".dt-tree svg.dt-layer")].flatMap((tree) => {
  const labels = [...tree.querySelectorAll(".dt-edge-label text, .dt-flag rect")];
  const others = [...labels, ...tree.querySelectorAll(".dt-card, .dt-badge, .dt-folded, .dt-miniature")];
  const meet = (one, other) => {
    const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
    // A line of text is taller than its letters.
    const slack = a.height / 5;
    const isLevel = a.top + slack < b.bottom && b.top + slack < a.bottom;
    return isLevel && a.left + 1 < b.right && b.left + 1 < a.right;
  };
  const isAnother = (label, other) => other.parentElement !== label.parentElement;
  return labels.filter((label) => others.some((other) => isAnother(label, other) && meet(label, other)))
    .map((label) => label.parentElement.textContent);
})"""

NOTE_CANVAS_WORDS = """{
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.written = {};
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    const { left, top } = this.canvas.getBoundingClientRect();
    written[text] = [left + x, top + y - 5, left + x + this.measureText(text).width, top + y + 5];
    fillText.call(this, text, x, y);
  };
}"""

ON_THE_CURVES = """() => [...document.querySelectorAll(".js-line")].flatMap((path) =>
  Array.from({ length: path.getTotalLength() }, (_, along) => {
    const { x, y } = path.getPointAtLength(along).matrixTransform(path.getScreenCTM());
    return [x, y];
  }))"""


def steps_of(page, most=8):
    slider = page.locator(".dt-stage input[type=range]").first
    last = int(slider.get_attribute("max")) if slider.count() else 0
    for step in range(last, -1, -max(1, last // most)):
        if last:
            slider.fill(str(step))
        at_rest(page)
        yield step


@pytest.mark.parametrize("width", [390, 1366])
@pytest.mark.parametrize("link", ["/pruning?v=1", "/your-data", "/?tab=walk", "/missing?tab=row"])
def test_no_label_in_a_tree_is_covered(visit, link, width):
    page = visit(link, viewport={"width": width, "height": 844}, reduced_motion="reduce")
    assert page.locator(".dt-edge-label text").count()
    assert not [(step, label) for step in steps_of(page) for label in page.evaluate(COVERED)]


def test_labels_on_a_chart_avoid_the_curves_the_cursor_and_each_other(browse, tmp_path):
    x, low, high = [0, 1, 2, 3, 4], [1, 2, 4, 5, 6], [1.1, 2.1, 4.4, 6.5, 5.9]
    chart = ChartPanel(
        figure={"data": [{"x": x, "y": y} for y in (low, high)], "layout": {"showlegend": False}},
        overlays=[
            Cursor(6, "best of all features", along="y", dashed=True),
            Cursor(PerStep(x)),
            Dot(PerStep(x), PerStep(low), "lower"),
            Dot(PerStep(x), PerStep(high), "higher"),
        ],
    )
    scene = Scene("Labels", chart, Steps("x", [str(each) for each in x]))
    (file := tmp_path / "scene.html").write_text(standalone_html(scene), "utf-8")
    page = browse(file.as_uri(), viewport={"width": 600, "height": 500})
    page.add_init_script(NOTE_CANVAS_WORDS)
    page.reload()
    page.wait_for_selector("[data-cursor]")
    body = page.locator(".dt-body")
    for step in steps_of(page):
        written, curves = page.evaluate("written"), page.evaluate(ON_THE_CURVES)
        cursor = body.bounding_box()["x"] + int(body.get_attribute("data-cursor").split()[0])
        assert len(written) == 3
        for text, (left, top, right, bottom) in written.items():
            assert not left < cursor < right, (step, text)
            assert not any(left < a < right and top < b < bottom for a, b in curves), (step, text)
            meets = [a < right and left < c and b < bottom and top < d for a, b, c, d in written.values()]
            assert sum(meets) == 1, (step, text)
