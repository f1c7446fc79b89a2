"""The player, in downloaded files opened from disk with no server."""

import itertools

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from playwright.sync_api import expect

from dtcore import ID3Classifier
from dtcore.data.dataset import Dataset
from dtcore.data.generators import generate
from dtcore.growth.best_first import growth_order
from dtcore.learners.cart import cart_for
from dtcore.tree.routing import leaf_of, rows_at
from dtlab.figures.charts import feature_axis, figure
from dtlab.figures.heatmap import class_raster, grid_rows
from dtlab.figures.palette import class_swatches, legend_of
from dtlab.figures.partition import Plane, partition_panel
from dtlab.figures.tree import growing, tree_panel
from dtlab.stage import (
    AtProbe,
    Bar,
    BarsPanel,
    ChartPanel,
    Column,
    Cursor,
    Invitation,
    Jump,
    PerStep,
    Probe,
    Row,
    Scene,
    Steps,
    TableColumn,
    TablePanel,
    Text,
    TextPanel,
    Tile,
    TilesPanel,
    TraceUpdate,
)
from dtlab.stage.standalone import standalone_html
from dtlab.text import wording
from tools.stage import at_rest, at_share, drag, on_slider

MOONS = generate("moons", 300, 0.2)
HALF_A_PAGE = {"width": 560, "height": 640}

# Every card's box and the size of its smallest letters, in screen pixels.
CARDS = """() => [...document.querySelectorAll(".dt-node")].map((node) => ({
  ...node.querySelector(".dt-card").getBoundingClientRect().toJSON(),
  font: parseFloat(getComputedStyle(node.querySelector("text")).fontSize) * node.getScreenCTM().a,
}))"""


def grown(data, **settings):
    return cart_for(data.schema, **settings).fit_dataset(data).grown_tree_


@pytest.fixture
def play(browse, tmp_path):
    def open_scene(scene, **context):
        path = tmp_path / "scene.html"
        path.write_text(standalone_html(scene), "utf-8")
        page = browse(path.as_uri(), offline=True, **context)
        at_rest(page)
        return page

    return open_scene


def growth_scene(tree, data=MOONS, **tree_options):
    order = growth_order(tree)
    nesting = growing(tree, order)
    return Scene(
        "Growth",
        Row(
            tree_panel(tree, data, nesting=nesting, title="Tree", **tree_options),
            partition_panel(data, tree, nesting=nesting, probe=Probe(0, 0)),
        ),
        Steps("Splits", [f"{k} made" for k in range(len(order) + 1)], len(order), play=True, seconds=0.05),
        caption=AtProbe([f"node {node}" for node in range(len(tree))]),
        legend=legend_of(data),
    )


def assert_legible(page):
    panel, cards = page.locator(".dt-tree .dt-body").bounding_box(), page.evaluate(CARDS)
    for card in cards:
        assert card["font"] >= 11.99
        assert panel["x"] <= card["left"] < card["right"] <= panel["x"] + panel["width"]
        assert panel["y"] <= card["top"] < card["bottom"] <= panel["y"] + panel["height"]
    for a, b in itertools.combinations(cards, 2):
        assert (
            a["right"] <= b["left"]
            or b["right"] <= a["left"]
            or abs(a["top"] - b["top"]) >= min(a["height"], b["height"])
        )


def test_tree_and_regions_follow_the_slider_while_it_is_held(play):
    tree = grown(MOONS, max_depth=3)
    page = play(growth_scene(tree))
    slider, last = page.get_by_role("slider", name="Splits"), tree.n_leaves - 1
    drag(page, [on_slider(slider, 1), on_slider(slider, 2 / last)], release=False)
    expect(slider).to_have_attribute("aria-valuetext", "2 made")
    expect(page.locator(".dt-leaf")).to_have_count(3)
    expect(page.locator(".dt-regions path")).to_have_count(3)
    page.mouse.up()

    page.get_by_role("button", name="Play").click()
    expect(page.locator(".dt-leaf")).to_have_count(tree.n_leaves)
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    page.keyboard.press("PageUp")
    page.keyboard.press("ArrowLeft")
    expect(slider).to_have_value(str(last - 2))


def test_hover_links_node_region_and_points_both_ways(play):
    tree = grown(MOONS, max_depth=3)
    page = play(growth_scene(tree))
    points = page.locator(".dt-partition canvas[data-lit]")
    page.locator(".dt-node[data-node='1'] .dt-card").hover(force=True)
    expect(page.locator(".dt-outlines [data-style=hover]")).to_have_attribute("data-node", "1")
    expect(points).to_have_attribute("data-lit", str(len(rows_at(tree, MOONS.X, 1).row)))

    leaf = tree.leaves[tree.n_rows[tree.leaves].argmax()]
    page.mouse.move(*at_share(page.locator(f".dt-regions [data-node='{leaf}']"), 0.3, 0.3))
    expect(page.locator(".dt-node[data-marks~=hover]")).to_have_attribute("data-node", str(leaf))
    expect(points).to_have_attribute("data-lit", str(tree.n_rows[leaf]))

    page.locator(f".dt-node[data-node='{leaf}'] .dt-card").hover(force=True)
    expect(page.locator(".dt-tooltip")).to_contain_text(wording.stop_reason(tree, leaf))
    page.mouse.move(0, 0)
    expect(points).to_have_attribute("data-lit", str(len(MOONS)))


def test_the_probe_ends_where_the_core_routes_it(play):
    tree = grown(MOONS)
    page = play(growth_scene(tree))
    probe, plot = page.locator(".dt-probe"), page.locator(".dt-partition .dt-body")

    def check():
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        place = [float(part) for part in probe.inner_text().split(",")]
        leaf = leaf_of(tree, np.array([place]))[0]
        expect(page.locator(".dt-caption")).to_have_text(f"node {leaf}")
        lit = page.eval_on_selector_all(".dt-node.dt-lit", "all => all.map((node) => +node.dataset.node)")
        assert sorted(lit) == tree.path(leaf)[: len(lit)]
        return leaf, place

    drag(page, [at_share(probe, 0.5)], release=False)
    leaves = set()
    for across, down in [*np.random.default_rng(0).uniform(0.2, 0.8, (10, 2)), (1.02, 1.02)]:
        page.mouse.move(*at_share(plot, across, down))
        leaves.add(check()[0])
    page.mouse.up()
    assert len(leaves) > 3

    before = check()[1]
    probe.press("Shift+ArrowLeft")
    after = check()[1]
    assert after[0] < before[0]
    assert after[1] == before[1]


def test_a_probe_on_a_threshold_goes_left(play):
    data = Dataset.from_frame(pd.DataFrame({"a": [0.1, 0.7], "b": [0, 1]}), ["low", "high"])
    panel = partition_panel(data, grown(data), probe=Probe(0.4, 0.5))
    page = play(Scene("Edge", panel, caption=AtProbe(["root", "left", "right"])))
    expect(page.locator(".dt-caption")).to_have_text("left")


@pytest.mark.parametrize("shape", ["balanced", "chain"])
def test_eight_leaves_are_whole_and_legible_in_half_a_page(play, shape):
    rows = np.array(list(itertools.product([1.25, 3.65], repeat=3))) if shape == "balanced" else np.eye(8)
    names = [f"petal length {letter}" for letter in "abcdefgh"[: rows.shape[1]]]
    data = Dataset.from_frame(pd.DataFrame(rows, columns=names), [f"versicolor{k}" for k in range(8)])
    tree = grown(data)
    assert tree.max_depth == (3 if shape == "balanced" else 7)
    page = play(Scene("Eight", tree_panel(tree, data)), viewport=HALF_A_PAGE)
    expect(page.locator(".dt-leaf")).to_have_count(8)
    assert_legible(page)


def test_a_huge_tree_folds_unfolds_zooms_and_pans(play):
    data = generate("surface", 4000, 0.3)
    tree = grown(data)
    page = play(Scene("Huge", tree_panel(tree, data, title="Tree")))
    assert_legible(page)
    folded = [int(text) for text in page.locator(".dt-folded text").all_text_contents()]
    assert sum(folded) + page.locator(".dt-leaf").count() == tree.n_leaves

    nodes, root = page.locator(".dt-node"), page.locator(".dt-node[data-node='0'] .dt-card")
    shown = nodes.count()
    page.locator(".dt-folded").first.click()
    expect(nodes).to_have_count(shown + 2)
    at_rest(page)
    before = root.bounding_box()
    page.get_by_role("button", name="Zoom in").click()
    at_rest(page)
    zoomed = root.bounding_box()
    assert zoomed["width"] > 1.3 * before["width"]
    x, y = at_share(page.locator(".dt-tree .dt-body"), 0.5)
    drag(page, [(x, y), (x + 60, y)])
    at_rest(page)
    assert root.bounding_box()["x"] == pytest.approx(zoomed["x"] + 60, abs=1)

    page.get_by_role("button", name="Show the whole tree").click()
    at_rest(page)
    assert nodes.count() > 400
    expect(page.locator(".dt-node text:visible")).to_have_count(0)
    page.get_by_role("button", name="Reset the view").click()
    expect(nodes).to_have_count(shown)


def test_the_keyboard_walks_and_folds_a_multiway_tree(play):
    frame = pd.DataFrame({"sky": ["sun", "rain", "snow"] * 2})
    data = Dataset.from_frame(frame, ["a", "b", "c"] * 2)
    page = play(Scene("Sky", tree_panel(ID3Classifier().fit_dataset(data).tree_)))
    expect(page.locator(".dt-edge-label text")).to_have_text(["rain", "snow", "sun"])
    page.get_by_role("button", name="Impurity").click()
    expect(page.get_by_role("treeitem").first).to_contain_text("entropy 1.58")

    page.get_by_role("treeitem").first.focus()
    for key in ("ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(".dt-node[data-node='2']")).to_be_focused()
    for key in ("ArrowUp", "Space"):
        page.keyboard.press(key)
    expect(page.get_by_role("treeitem")).to_have_count(1)


def test_a_file_neither_invites_nor_answers_a_click_that_needs_the_server(play):
    tree, chosen = grown(MOONS, max_depth=1), {"selectable": True, "selected": 1}
    layout = Row(
        tree_panel(tree, title=Invitation("Click a node", "The tree"), **chosen),
        partition_panel(MOONS, tree, **chosen),
        TablePanel(columns=[TableColumn("Feature", ["x1", "x2"])], event="feature"),
    )
    page = play(Scene("File", layout))
    expect(page.locator(".dt-title").first).to_have_text("The tree")
    page.locator(".dt-node[data-node='2'] .dt-card").click(force=True)
    page.keyboard.press("Enter")
    page.mouse.click(*at_share(page.locator(".dt-regions [data-node='2']"), 0.5))
    page.get_by_role("cell", name="x2").click()
    at_rest(page)
    expect(page.get_by_role("treeitem", selected=True)).to_have_attribute("data-node", "1")
    expect(page.locator(".dt-selectable, .dt-choosable, tr[aria-current]")).to_have_count(0)


def test_a_chart_and_a_partition_place_the_largest_and_smallest_floats(play):
    frame = pd.DataFrame({"huge": [-1.5e308, 1.5e308], "tiny": [-6e-311, 6e-311]})
    data = Dataset.from_frame(frame, ["low", "high"])
    plane = Plane.of(data)
    dots = {"x": data.X[:, 0], "y": data.X[:, 1], "mode": "markers"}
    chart = ChartPanel(
        figure=figure([dots], feature_axis(plane.x.axis), feature_axis(plane.y.axis)),
        overlays=[Cursor(PerStep([-1e308, 0, 1e308]))],
    )
    partition = partition_panel(data, grown(data), probe=Probe(-1e308, 3e-311))
    caption = AtProbe(["root", "left", "right"])
    page = play(Scene("Extreme", Row(chart, partition), Steps("Cut", [*"abc"]), caption))
    expect(page.locator(".dt-probe")).to_have_text("-1e+308, 3e-311")
    expect(page.locator(".dt-caption")).to_have_text("left")
    page.mouse.click(*at_share(page.locator(".dt-partition .dt-body"), 0.9, 0.1))
    expect(page.locator(".dt-caption")).to_have_text("right")
    plot = page.locator(".nsewdrag")
    for point, share in zip(page.locator(".point").all(), (1 / 22, 21 / 22), strict=True):
        assert at_share(point, 0.5) == pytest.approx(at_share(plot, share, 1 - share), abs=1)
    page.mouse.click(*at_share(plot, 0.55))
    expect(page.get_by_role("slider")).to_have_value("1")


def test_chart_cursor_table_and_readouts_share_the_step(play):
    steps = range(200)
    lines = go.Figure([go.Scatter(x=[0, 199], y=[0, 1]), go.Scatter(x=[0], y=[0.5])])
    lines.update_xaxes(range=[0, 199])
    numbers = PerStep([str(step) for step in steps])
    chart = ChartPanel(
        figure=lines,
        overlays=[Cursor(PerStep(steps))],
        updates=[TraceUpdate(1, {"x": PerStep([[step] for step in steps])})],
    )
    readouts = Column(
        TextPanel(lines=[Text("x<sub>{k}</sub>", k=numbers)]),
        BarsPanel(
            bars=[Bar("left", PerStep([[k, 200 - k] for k in steps]))], swatches=class_swatches(MOONS.schema)
        ),
        TilesPanel(tiles=[Tile("Step", numbers)]),
        TablePanel(columns=[TableColumn("Cut", numbers.values, steps)], row_steps=steps),
    )
    page = play(Scene("All", Row(chart, readouts), Steps("Cut", numbers.values, jumps=[Jump("Best", 7)])))
    slider, plot = page.get_by_role("slider"), page.locator(".nsewdrag")

    drag(page, [at_share(plot, 0.1), at_share(plot, 150 / 199)], release=False)
    expect(slider).to_have_value("150")
    for part in (".dt-line sub", ".dt-tile-value", "tr[aria-current]"):
        expect(page.locator(part)).to_have_text("150")
    expect(page.locator(".dt-bar-count")).to_have_text(["A 150", "B 50"])
    page.wait_for_function("() => document.querySelector('.js-plotly-plot').data[1].x[0] === 150")
    page.mouse.up()

    page.get_by_role("button", name="Cut").click()
    page.get_by_role("cell", name="199").click()
    expect(slider).to_have_value("199")
    page.keyboard.press("ArrowDown")
    expect(slider).to_have_value("198")
    page.get_by_role("button", name="Best").click()
    expect(slider).to_have_value("7")


def test_a_heat_map_is_upright_and_follows_step_and_theme(play):
    plane = Plane.of(MOONS)
    above = (grid_rows(plane, 8)[:, 1] > np.mean(plane.box[2:])).astype(int)
    raster = class_raster(plane, np.eye(2)[np.stack([above, 1 - above])])
    page = play(Scene("Map", partition_panel(MOONS, raster=raster), Steps("Trees", ["1", "2"])))

    def colour_at_top():
        at_rest(page)
        return page.locator("canvas").first.evaluate(
            "(map) => [...map.getContext('2d').getImageData(map.width / 2, 20, 1, 1).data.slice(0, 3)]"
        )

    assert colour_at_top() == pytest.approx([0xE0, 0x8E, 0x00], abs=3)
    page.keyboard.press("PageDown")
    assert colour_at_top() == pytest.approx([0x00, 0x72, 0xB2], abs=3)
    page.emulate_media(color_scheme="dark")
    assert colour_at_top() == pytest.approx([0x4A, 0xA8, 0xE8], abs=3)


def test_users_text_stays_text(play):
    name, label = "</script><img src=x> $& {k}", "<b>A&B</b>\\"
    data = Dataset.from_frame(pd.DataFrame({name: [1, 2], "y": [0, 0]}), [label, "plain"])
    tree = grown(data)
    layout = Row(tree_panel(tree, data, title=name), partition_panel(data, tree))
    page = play(Scene(name, layout, caption=Text("<i>{k}</i>", k=name), legend=legend_of(data)))
    page.locator(".dt-leaf .dt-card").first.hover(force=True)
    for part, text in {"h1": name, ".dt-caption i": name, ".dt-legend": label, ".dt-tooltip": label}.items():
        expect(page.locator(part)).to_contain_text(text)
    expect(page.locator(".dt-axis-title").first).to_have_text(name)
    expect(page.locator("img")).to_have_count(0)


def test_a_phone_gets_one_column_and_reduced_motion_gets_no_glide(play):
    phone = {"viewport": {"width": 390, "height": 844}, "reduced_motion": "reduce", "has_touch": True}
    page = play(growth_scene(grown(MOONS, max_depth=3)), **phone)
    tree, regions = (page.locator(part).bounding_box() for part in (".dt-tree", ".dt-partition"))
    assert tree["y"] >= regions["y"] + regions["height"]  # the picture with the probe comes first
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert_legible(page)
    page.evaluate(
        """() => new MutationObserver(() => (window.glided = true))
             .observe(document.body, { subtree: true, attributeFilter: ["data-moving"] })"""
    )
    page.get_by_role("button", name="Previous step").tap()
    at_rest(page)
    expect(page.locator(".dt-leaf")).to_have_count(6)
    assert page.evaluate("window.glided") is None


def test_a_chart_is_drawn_once_beside_words_and_not_again_when_hidden(play):
    chart = ChartPanel(figure={"data": [{"x": [0, 1], "y": [0, 1]}]})
    page = play(Scene("Once", Column(chart, TextPanel(lines=["one", "two"])), caption="A caption"))
    page.add_init_script(
        """let plotly; window.draws = 0;
        Object.defineProperty(window, "Plotly", { get: () => plotly, set: (real) => {
          plotly = { ...real, react: (...figure) => (window.draws++, real.react(...figure)) };
        } });"""
    )
    page.reload()
    at_rest(page)
    for hidden in (True, False):
        page.evaluate("hidden => (document.querySelector('main').hidden = hidden)", hidden)
        page.wait_for_timeout(100)
    assert page.evaluate("draws") == 1
