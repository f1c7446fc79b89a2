import pandas as pd
import pytest
from playwright.sync_api import expect

from dtcore.data.generators import generate
from dtlab.paths import ASSETS
from tests.browser.cuts import drag_to, grab, shown, stage, working
from tests.calculator import check_line, gain


@pytest.mark.parametrize(("tab", "start"), [("staircase", 2), ("map", 4)])
def test_the_picture_and_the_tree_deepen_together(visit, tab, start):
    page = visit(f"/regression?tab={tab}")
    picture = stage(page, tab)
    expect(picture.locator(".dt-caption")).to_contain_text(f"{2**start} leaves")
    before = picture.locator(".dt-partition").screenshot()
    picture.get_by_role("slider").press("ArrowLeft")
    expect(picture.locator(".dt-caption")).to_contain_text(f"{2 ** (start - 1)} leaves")
    expect(picture.locator("[data-leaves]")).to_have_attribute("data-leaves", str(2 ** (start - 1)))
    assert picture.locator(".dt-partition").screenshot() != before


@pytest.mark.parametrize("criterion", ["squared_error", "absolute_error"])
def test_each_thresholds_error_reduction(visit, criterion):
    table = pd.read_csv(ASSETS / "samples" / "diabetes.csv")
    page = visit(f"/regression?tab=cut&data=diabetes&criterion={criterion}")
    cut = stage(page, "cut")
    x, y = grab(page, cut)
    for pixels in (-90, 60):
        drag_to(page, x + pixels, y)
        name, threshold = shown(cut).split(" ≤ ")
        expected = gain(criterion, table.progression.tolist(), table[name] <= float(threshold))
        assert check_line(working(cut)[-1]) == pytest.approx(expected, abs=0.051)


def test_dragging_the_outlier_moves_the_mean_and_not_the_median(visit):
    page = visit("/regression?tab=outlier")
    picture = stage(page, "outlier")
    x, y = grab(page, picture)
    drag_to(page, x, y + 50)
    height = int(shown(picture))
    assert 13 < height < 30
    assert [check_line(line) for line in working(picture)] == [(9 + 10 + 12 + 13 + height) / 5, 12]
    drag_to(page, x, y - 170)
    expect(picture).to_contain_text("pulled the split")
    assert check_line(working(picture)[1]) == 12


def test_dragging_the_end_of_the_training_data(visit):
    page = visit("/regression?tab=beyond")
    picture = stage(page, "beyond")
    before = shown(picture)
    x, y = grab(page, picture)
    drag_to(page, x + 300, y)
    assert float(shown(picture)) > float(before)
    n_beyond = (float(shown(picture)) < generate("sine", 160, 0.25).X).sum()
    expect(picture).to_contain_text(f"on the {n_beyond} rows beyond")
