"""When does greedy fail?"""

from dtlab.lessons.xor import controls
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
        controls.show_four_points(lesson)
    elif tab == "cloud":
        controls.show_cloud(lesson)
    elif tab == "ahead":
        controls.show_lookahead(lesson)
    elif tab == "noise":
        controls.show_noise(lesson)
    else:
        controls.show_spread(lesson)

lesson.try_this(*controls.prompts())
lesson.finish()
