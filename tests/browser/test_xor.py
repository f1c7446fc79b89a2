from playwright.sync_api import expect

from tools.browser import settle


def test_stepping_past_the_split_with_no_gain_solves_the_four_points(visit):
    page = visit("/xor")
    caption = page.locator(".dt-caption")
    expect(caption).to_contain_text("One leaf gets 50% right")
    page.get_by_role("slider", name="Splits made").press("End")
    expect(caption).to_contain_text("100%")
    expect(page.locator(".dt-regions path")).to_have_count(4)


def test_the_three_learners_follow_the_depth(visit):
    page = visit("/xor?tab=cloud")
    titles = page.locator(".dt-partition .dt-title")
    expect(titles).to_have_text(
        ["Greedy: 63% right", "Optimal: 100% right", "Greedy + interaction: 100% right"]
    )
    page.get_by_role("slider", name="Maximum depth").press("ArrowRight")
    expect(titles.first).to_have_text("Greedy: 81% right")


def test_dragging_the_first_cut_to_the_middle_shows_the_two_step_gain(visit):
    page = visit("/xor?tab=ahead")
    caption, plot = page.locator(".dt-caption"), page.locator(".dt-partition .dt-body")
    expect(caption).to_contain_text("gains 0.021 by itself, and 0.079")
    box = plot.bounding_box()
    x, y = map(float, plot.get_attribute("data-cursor").split())
    page.mouse.move(box["x"] + x, box["y"] + y)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.53, box["y"] + y, steps=8)
    expect(caption).to_contain_text("by itself, and 0.4")
    page.mouse.up()
    page.get_by_role("button", name="Best in two steps").click()
    expect(caption).to_contain_text("x1 ≤ -0.004")


def test_noise_columns_fool_greedy_on_one_sample_and_on_many(visit):
    page = visit("/xor?tab=noise")
    caption = page.locator(".dt-caption")
    expect(caption).to_contain_text("pure noise")
    page.get_by_role("slider", name="Noise columns").press("Home")
    expect(caption).to_contain_text("a column that matters")
    page.get_by_role("tab", name="Many samples").click()
    unlimited = page.get_by_role("row").filter(has_text="no depth limit")
    expect(unlimited).to_contain_text("97.5%")
    page.get_by_role("radio", name="8", exact=True).click()
    settle(page)
    expect(unlimited).not_to_contain_text("97.5%")
    page.get_by_role("slider", name="Samples drawn").press("Home")
    expect(caption).to_contain_text("from 87.5% to 87.5%")
