"""What would fix CART?"""

from dtlab.lessons.beyond import sections
from dtlab.lessons.beyond.prompts import prompts
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("beyond")
tabs = {
    "noise": _("Pure noise"),
    "conditional": _("Conditional inference"),
    "chaid": "CHAID",
    "oblique": _("Oblique trees"),
    "soft": _("Soft trees"),
}
with lesson.tabs(tabs) as tab:
    if tab == "noise":
        sections.show_noise(lesson)
    elif tab == "conditional":
        sections.show_conditional(lesson)
    elif tab == "chaid":
        sections.show_chaid(lesson)
    elif tab == "oblique":
        sections.show_oblique(lesson)
    else:
        sections.show_soft(lesson)

lesson.try_this(*prompts())
lesson.finish()
