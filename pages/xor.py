"""When does greedy fail?"""

from dtlab.lessons.xor import sections
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("xor")
tabs = {
    "four": _("Four points"),
    "cloud": _("A cloud of points"),
    "ahead": _("Looking ahead"),
    "noise": _("Noise columns"),
    "spread": _("Many samples"),
}
with lesson.tabs(tabs) as tab:
    if tab == "four":
        sections.show_four_points(lesson)
    elif tab == "cloud":
        sections.show_cloud(lesson)
    elif tab == "ahead":
        sections.show_lookahead(lesson)
    elif tab == "noise":
        sections.show_noise(lesson)
    else:
        sections.show_spread(lesson)

lesson.try_this(*sections.prompts())
lesson.finish()
