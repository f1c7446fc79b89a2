"""How does a tree predict a number?"""

from dtlab.lessons.regression import controls
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("regression")
tabs = {
    "staircase": _("The staircase"),
    "cut": _("Choosing a cut"),
    "map": _("Two features"),
    "outlier": _("Mean or median"),
    "beyond": _("Beyond the data"),
}
with lesson.tabs(tabs) as tab:
    if tab == "staircase":
        controls.show_staircase(lesson)
    elif tab == "cut":
        controls.show_cut(lesson)
    elif tab == "map":
        controls.show_heat_map(lesson)
    elif tab == "outlier":
        controls.show_outlier(lesson)
    else:
        controls.show_beyond(lesson)

lesson.try_this(*controls.prompts())
lesson.finish()
