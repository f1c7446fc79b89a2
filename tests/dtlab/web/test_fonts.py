"""The fonts in assets/fonts are up to date. If not: python -m tools.fonts"""

import re

from fontTools.ttLib import TTFont
from streamlit.material_icon_names import ALL_MATERIAL_ICONS

from dtlab.web import frontend
from tools import fonts


def test_every_icon_that_is_named_has_a_picture():
    font = TTFont(frontend.FONTS / "lab-icons.woff2")
    drawn = {name for name, glyph in fonts.icons_in(font).items() if font["glyf"][glyph].numberOfContours}
    used = fonts.icons_used(ALL_MATERIAL_ICONS)
    assert {"download", "expand_more"} <= used
    assert used - drawn == set(), "run python -m tools.fonts"


def test_a_character_that_was_cut_comes_from_the_whole_font():
    for spec in fonts.TEXT_FONTS:
        name = fonts.original(spec.original).name
        (ranges,) = re.findall(rf"{re.escape(name)}[^}}]*", frontend.lab_stylesheet())
        spans = [[int(end, 16) for end in span] for span in re.findall(r"U\+(\w+)-(\w+)", ranges)]
        fetched_for = {char for char in "Aé≤Жő树" if any(low <= ord(char) <= high for low, high in spans)}
        assert fetched_for == {"Ж", "ő"}


def test_every_font_that_the_stylesheet_names_exists():
    for url in re.findall(r"url\(([^)]+\.woff2)\)", frontend.lab_stylesheet()):
        assert (frontend.FONTS / url).exists() or (frontend.STREAMLIT / url.removeprefix("../../")).exists()
