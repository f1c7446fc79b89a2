"""The digits on screen, against the sample files read with pandas and worked out in plain Python."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from dtlab.paths import ASSETS
from tests.browser.cuts import drag_to, grab, rows_of, shown, stage, working
from tests.calculator import check_line, gain
from tools.browser import settle
from tools.stage import download_picture

IRIS, PENGUINS, BUYERS, MELONS = (
    pd.read_csv(ASSETS / "samples" / f"{name}.csv") for name in ("iris", "penguins", "buyers", "melons")
)


def goes_left(table, question):
    name, threshold = question.split(" (missing")[0].split(" ≤ ")
    return (table[name] <= float(threshold)) | (table[name].isna() & question.endswith("left)"))


def assert_cut_is_right(picture, table, criterion="gini", left=None):
    left, answers = goes_left(table, shown(picture)) if left is None else left, table.iloc[:, -1]
    expected = gain(criterion, answers.tolist(), left)
    assert check_line(working(picture)[-1]) == pytest.approx(expected, abs=0.51e-4)
    for bar, side in zip(picture.locator(".dt-bar").all()[1:], (left, ~left), strict=True):
        counts = [" ".join(text.split()) for text in bar.locator(".dt-bar-count").all_text_contents()]
        named = f"{answers.name} = " if set(answers) == {"no", "yes"} else ""
        assert counts == [f"{named}{name} {(answers[side] == name).sum()}" for name in sorted(set(answers))]


def test_the_cut_its_bars_and_its_arithmetic_follow_the_hand(visit):
    page = visit("/splits?v=1")
    cut = stage(page, "cut")
    expect(cut.locator(".dt-caption")).to_contain_text(
        "petal length ≤ 2.45 and petal width ≤ 0.8 tie at 0.3333"
    )
    assert [check_line(line) for line in working(cut)] == [0.6667, 0, 0.5, 0.3333, 0.3333]
    for part in (cut.get_by_role("slider"), cut.locator(".dt-caption")):
        expect(part).to_be_in_viewport(ratio=1)
    x, y = grab(page, cut)
    seen = set()
    for pixels in (-60, 70, 130, 200):
        drag_to(page, x + pixels, y)
        seen.add(shown(cut))
        assert_cut_is_right(cut, IRIS)
    assert len(seen) == 4
    assert "cut.step" not in page.url
    page.mouse.up()
    page.wait_for_url(lambda url: "cut.step" in url)
    question = shown(cut)
    page.get_by_role("radio", name="Entropy").click()
    expect(cut).to_contain_text("entropy(left)")
    assert shown(cut) == shown(stage(visit(page.url), "cut")) == question
    assert_cut_is_right(cut, IRIS, "entropy")


def test_clicking_a_node_a_feature_a_row_and_a_leaf(visit):
    page = visit("/splits?v=1")
    cut, rest = stage(page, "cut"), IRIS[IRIS["petal length"] > 2.45]
    cut.locator('[data-node="2"]').click()
    expect(cut).to_contain_text("The 100 rows where petal length > 2.45")
    assert shown(cut) == "petal width ≤ 1.75"
    assert check_line(working(cut)[-1]) == pytest.approx(
        gain("gini", rest.species, rest["petal width"] <= 1.75), abs=1e-4
    )
    page.get_by_role("radio", name="sepal width").click()
    expect(cut.locator(".dt-steps-value")).to_contain_text("sepal width")
    settle(page)
    stage(page, "ranking").get_by_role("cell", name="sepal length", exact=True).click()
    expect(cut.locator(".dt-steps-value")).to_have_text("sepal length ≤ 6.15")
    settle(page)
    cut.locator('[data-node="1"]').click()
    expect(cut).to_contain_text("This node is a leaf, and answers setosa.")


def test_sorting_every_candidate_and_opening_one(visit):
    page = visit("/splits?tab=candidates")
    table = stage(page, "candidates")
    expect(table).to_contain_text(f"{(IRIS.iloc[:, :4].nunique() - 1).sum()} candidates. Click")
    for heading, place, falling in (
        ("information gain", 4, True),
        ("information gain", 4, False),
        ("left", 1, True),
    ):
        table.get_by_role("button", name=heading).click()
        rows = rows_of(table)
        figures = [float(row[place]) for row in rows]
        assert figures == sorted(figures, reverse=falling)
        for question, n_left, _right, *gains in rows:
            left = goes_left(IRIS, question)
            expected = [gain(name, IRIS.species, left) for name in ("gini", "entropy")]
            assert (int(n_left), [*map(float, gains)]) == (left.sum(), pytest.approx(expected, abs=0.51e-4))
    table.get_by_role("cell", name=rows[2][0], exact=True).click()
    page.wait_for_url(lambda url: "candidates.step" in url)
    page.get_by_role("button", name="See this candidate's arithmetic").click()
    expect(stage(page, "cut").locator(".dt-steps-value")).to_have_text(rows[2][0])


def test_blanks_go_either_way_and_entropy_disagrees(visit):
    page = visit("/splits?data=penguins")
    cut = stage(page, "cut")
    assert shown(cut) == "flipper length ≤ 206.5 (missing goes left)"
    assert_cut_is_right(cut, PENGUINS)
    expect(cut).to_contain_text("Entropy disagrees")
    page.get_by_role("radio", name="Missing goes right").click()
    expect(cut.locator(".dt-steps-value")).to_contain_text("missing goes right")
    assert_cut_is_right(cut, PENGUINS)


def test_subsets_of_categories_by_keyboard(visit):
    page = visit("/splits?data=buyers")
    cut = stage(page, "cut")
    cut.get_by_role("slider").press("Home")
    for group in (["middle"], ["middle", "senior"], ["middle", "young"]):
        expect(cut.locator(".dt-caption b").first).to_contain_text(", ".join(group))
        assert_cut_is_right(cut, BUYERS, left=BUYERS.age.isin(group))
        page.keyboard.press("ArrowRight")


def test_the_class_mix_gives_the_textbook_figures(visit):
    page = visit("/splits?tab=mix")
    mix = stage(page, "mix")
    assert [check_line(line) for line in working(mix)] == [0.48, 0.9710, 0.4]
    x, y = grab(page, mix)
    drag_to(page, x + 122, y)
    assert shown(mix) == "8 ripe, 2 unripe"
    assert [check_line(line) for line in working(mix)] == [0.32, 0.7219, 0.2]
    drag_to(page, x + 280, y)
    expect(mix).to_contain_text("The basket is pure")


def test_a_downloaded_picture_keeps_its_ring_on_the_node_of_its_numbers(visit, browse, tmp_path):
    page = visit("/splits?node=R")
    download_picture(page, "HTML").save_as(path := tmp_path / "cut.html")
    file = browse(path.as_uri())
    expect(file.locator(".dt-stage")).to_contain_text("The 100 rows where petal length > 2.45")
    file.locator('[data-node="0"]').click()
    expect(file.locator("[role=treeitem][aria-selected=true]")).to_have_attribute("data-node", "2")
    expect(file.locator(".dt-stage")).not_to_contain_text("Click")


def test_a_beginner_finds_the_best_cut_and_then_asks_for_its_arithmetic(visit):
    page = visit("/splits")
    expect(stage(page, "mix")).to_contain_text("Can you make it more impure?")
    page.get_by_role("tab", name="Drag a cut").click()
    cut = stage(page, "cut")
    expect(cut).to_contain_text("Can you find the best?")
    assert working(cut) == []
    cut.get_by_role("button", name="Best for this feature").click()
    expect(cut).to_contain_text("You have found it")
    page.get_by_text("Show the arithmetic").click()
    expect(cut).to_contain_text("Gini(left)")
    expect(cut).to_contain_text("You have found it")
    assert_cut_is_right(cut, MELONS)


def test_an_old_link_to_the_work_opens_it_in_practice_and_a_reload_stays_there(visit):
    page = visit("/splits?v=1&tab=work&algorithm=id3")
    for _again in range(2):
        expect(page.get_by_text("The table: 150 rows")).to_be_visible()
        expect(page.get_by_role("radio", name="ID3")).to_be_checked()
        assert "/practice?" in page.url
        page.reload()
        settle(page)
