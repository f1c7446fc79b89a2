from playwright.sync_api import expect

from tools.browser import settle


def test_the_cause_and_the_share_change_the_verdict(visit):
    page = visit("/missing")
    caption = page.locator(".dt-caption")
    expect(caption).to_contain_text("Learned side. Clearly behind")
    page.get_by_role("radio", name="At random").click()
    settle(page)
    expect(page.locator(".dt-partition .dt-title")).to_contain_text("goes missing at random")
    page.get_by_role("slider", name="Values removed").press("Home")
    expect(caption).to_contain_text("All five score")


def test_only_sharing_divides_the_row(visit):
    page = visit("/missing?tab=row")
    caption = page.locator(".dt-caption")
    expect(caption).to_contain_text("It ends in 2 leaves")
    page.get_by_role("cell", name="Fill", exact=True).click()
    expect(caption).to_contain_text("is filled with")
    page.get_by_role("slider", name="Strategy").press("Home")
    expect(caption).to_contain_text("follows the larger branch")


def test_answers_drift_as_new_rows_lose_values(visit):
    page = visit("/missing?tab=later")
    caption, slider = page.locator(".dt-caption"), page.get_by_role("slider", name="Missing in new rows")
    slider.press("Home")
    expect(caption).to_contain_text("no answer has changed")
    slider.press("End")
    expect(caption).to_contain_text("Learned side has changed")
