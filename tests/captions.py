"""Read a scene's words as the player would show them, so that a test can hold a claim to its figures."""

import re

from dtlab.stage.live import PerStep, Text


def words_at(words, step):
    """As plain text."""
    if isinstance(words, PerStep):
        return words_at(words.at(step), step)
    if not isinstance(words, Text):
        return str(words)
    template = re.sub(r"<[^>]+>", "", words_at(words.template, step))
    return re.sub(r"\{(\w+)\}", lambda field: words_at(words.fields[field[1]], step), template)


def captions_of(scene):
    """The caption at every position of the slider."""
    return [words_at(scene.caption, step) for step in range(scene.n_steps)]


def figures_in(text):
    numerals = re.findall(r"(?<![\w.])[-−]?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?", str(text))
    return [float(numeral.replace(",", "").replace("−", "-")) for numeral in numerals]


def figure(text):
    """The one figure in a text such as "81.2%" or "3 leaves"."""
    (number,) = figures_in(text)
    return number
