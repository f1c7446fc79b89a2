"""The one list of pages, in teaching order."""

from dataclasses import dataclass
from pathlib import Path

from dtlab.paths import PAGES
from dtlab.text.translate import N_

START = "start"


@dataclass(frozen=True)
class Page:
    """A page's address and its place in the menu. Nothing set on a `private` page enters a link."""

    address: str
    title: str
    group: str = ""
    private: bool = False

    @property
    def script(self) -> Path:
        return PAGES / f"{self.address.replace('-', '_')}.py"


_BASICS, _HANDS_ON, _FURTHER = N_("How trees learn"), N_("Hands on"), N_("Going further")

_PAGES = (
    Page(START, N_("Start")),
    Page("splits", N_("The best question"), _BASICS),
    Page("partitions", N_("Carving up space"), _BASICS),
    Page("xor", N_("When greedy fails"), _BASICS),
    Page("pruning", N_("Pruning"), _BASICS),
    Page("regression", N_("Predicting numbers"), _BASICS),
    Page("build", N_("Build a tree"), _HANDS_ON),
    Page("draw", N_("Draw your own data"), _HANDS_ON, private=True),
    Page("practice", N_("Practice"), _HANDS_ON),
    Page("algorithms", N_("ID3, C4.5 and CART"), _FURTHER),
    Page("missing", N_("Missing values"), _FURTHER),
    Page("pitfalls", N_("Pitfalls"), _FURTHER),
    Page("ensembles", N_("Forests and boosting"), _FURTHER),
    Page("beyond", N_("Beyond CART"), _FURTHER),
    Page("your-data", N_("Your data"), private=True),
    Page("glossary", N_("Glossary"), _FURTHER),
)


def all_pages() -> list[Page]:
    return list(_PAGES)


def find_page(address: str) -> Page:
    return {page.address: page for page in _PAGES}[address]


def page_after(address: str) -> Page | None:
    later = _PAGES[_PAGES.index(find_page(address)) + 1 :]
    return later[0] if later else None
