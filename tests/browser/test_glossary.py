from playwright.sync_api import expect

from tools.browser import settle


def test_a_term_opens_its_scene_in_the_visitors_language(visit):
    page = visit("/glossary?lang=zh")
    page.get_by_role("link", name="bootstrap sample").click()
    settle(page)
    expect(page.get_by_role("tab", name="长出一片森林")).to_have_attribute("aria-selected", "true")
    expect(page.get_by_text("它的自助采样集", exact=True)).to_be_visible()
