from playwright.sync_api import expect

from dtlab.lessons.pitfalls.experiments.leak import run_leak
from tools.browser import settle

# For each tab: what its caption says as it opens, and after a key has moved its slider to the far end.
TRAPS = [
    ("A leaked column", "The test promises", "Home", "does not ask about the survey"),
    ("Drifting data", "the future brings only", "Home", "does not mislead"),
    ("A rare class", "99.0% right, and useless", "End", "of 100 frauds at the price of"),
    ("Flattered noise", "of the credit to pure noise", "Home", "asks nothing about the noise"),
    ("Twin columns", "equally good", "Home", "the only thermometer"),
    ("A proxy", "Moving house", "Home", "No answer depends on the address"),
    ("Overconfident leaves", "on 5,000 new days", "End", "never says 0% or 100%"),
]


def test_each_trap_springs_and_its_slider_undoes_it(visit):
    page = visit("/pitfalls")
    for tab, sprung, key, undone in TRAPS:
        page.get_by_role("tab", name=tab).click()
        settle(page)
        expect(page.locator(".dt-caption")).to_contain_text(sprung)
        page.locator(".dt-stage input[type=range]").press(key)
        expect(page.locator(".dt-caption")).to_contain_text(undone)
        settle(page)


def test_the_caption_follows_the_sample(visit):
    page, run = visit("/pitfalls?sample=7"), run_leak(0.9, seed=7)
    expect(page.locator(".dt-caption")).to_contain_text(f"promises {run.tested:.1%}")
    expect(page.locator(".dt-caption")).to_contain_text(f"the same tree gets {run.in_use:.1%}")
