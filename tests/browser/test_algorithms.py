from playwright.sync_api import expect

from tools.browser import settle


def test_the_three_trees_follow_the_depth(visit):
    page = visit("/algorithms")
    titles = page.locator(".dt-title")
    expect(titles).to_contain_text(["ID3: 8 leaves, 100%", "C4.5: 3 leaves, 80%", "CART: 6 leaves, 100%"])
    page.get_by_role("slider", name="Depth").press("Home")
    expect(titles).to_contain_text(["ID3: 1 leaf, 60%", "C4.5: 1 leaf, 60%", "CART: 1 leaf, 60%"])


def test_a_row_shows_its_arithmetic_and_a_node_its_table(visit):
    page = visit("/algorithms?tab=node")
    stage = page.locator(".dt-stage")
    page.get_by_role("row").filter(has_text="income").click()
    expect(stage).to_contain_text("Gain ratio of income")
    expect(stage.locator(".dt-working").filter(has_text="gain ratio")).to_contain_text("0.0608")
    settle(page)
    page.get_by_role("treeitem").filter(has_text="credit").click()
    expect(stage).to_contain_text("ID3 takes the highest information gain: “credit”, with 1.0000.")
    page.get_by_role("radio", name="C4.5").click()
    expect(stage).to_contain_text("C4.5 takes “age”, with a gain ratio of 0.2115.")


def test_fewer_labels_gain_less(visit):
    page = visit("/algorithms?tab=id")
    caption = page.locator(".dt-caption")
    expect(caption).to_contain_text("that is 0.2923: the best gain ratio")
    page.get_by_role("slider", name="Different IDs").press("Home")
    expect(caption).to_contain_text("in this shuffle they gain nothing")


def test_one_hot_lags_and_pruning_plays_to_its_end(visit):
    page = visit("/algorithms?tab=one-hot")
    caption = page.locator(".dt-caption")
    page.get_by_role("slider", name="Depth").press("ArrowLeft")
    expect(caption).to_contain_text("At depth 1, native categories get 77%")  # exactly 76.5%
    page.get_by_role("tab", name="Pessimistic pruning").click()
    expect(caption).to_contain_text("so the subtree is cut")
    page = visit("/algorithms?tab=pruning&pruned=raising")
    caption = page.locator(".dt-caption")
    expect(caption).to_contain_text("so it is raised")
    expect(page.locator(".dt-working", has_text="once raised")).to_contain_text("14.64")
    page.get_by_role("slider", name="Decision").press("ArrowRight")
    expect(caption).to_contain_text("so the subtree is cut")
    page.get_by_role("button", name="The pruned tree").click()
    expect(caption).to_contain_text("from 7 leaves to 4 leaves")
