"""What would fix CART?"""

from dtlab.lessons.beyond import controls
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
        controls.show_noise(lesson)
    elif tab == "conditional":
        controls.show_conditional(lesson)
    elif tab == "chaid":
        controls.show_chaid(lesson)
    elif tab == "oblique":
        controls.show_oblique(lesson)
    else:
        controls.show_soft(lesson)

lesson.try_this(*controls.prompts())
lesson.finish()
