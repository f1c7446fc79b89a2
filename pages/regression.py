"""How does a tree predict a number?"""

from dtlab.lessons.regression.beyond import beyond_scene
from dtlab.lessons.regression.cut import show_cut
from dtlab.lessons.regression.depth import depth_verdict, heat_map_scene, staircase_scene, study
from dtlab.lessons.regression.outlier import outlier_scene
from dtlab.lessons.regression.prompts import SINE, SURFACE, prompts
from dtlab.shell.data.columns import one_column
from dtlab.shell.data.needs import Needs
from dtlab.shell.data.unused import say_data_is_unused
from dtlab.shell.lesson import Lesson
from dtlab.shell.picture import show_picture
from dtlab.text.translate import _

ONE_NUMBER = Needs(task="regression", numeric_columns=1)
TWO_NUMBERS = Needs(task="regression", numeric_columns=2)

lesson = Lesson("regression")
tabs = {
    "staircase": _("The staircase"),
    "cut": _("Choosing a cut"),
    "map": _("Two features"),
    "outlier": _("Mean or median"),
    "beyond": _("Beyond the data"),
}
with lesson.tabs(tabs) as tab:
    fields = {}
    if tab == "staircase":
        data = one_column(lesson.data(SINE, ONE_NUMBER))
        show_picture(staircase_scene(data), tab)
        fields["verdict"] = depth_verdict(study(data))
    elif tab == "cut":
        show_cut(lesson.data(SINE, ONE_NUMBER))
    elif tab == "map":
        show_picture(heat_map_scene(lesson.two_columns(lesson.data(SURFACE, TWO_NUMBERS))), tab)
    elif tab == "outlier":
        say_data_is_unused()
        show_picture(outlier_scene(), tab)
    else:
        show_picture(beyond_scene(one_column(lesson.data(SINE, ONE_NUMBER))), tab)
    lesson.prose(tab, **fields)

lesson.try_this(*prompts())
lesson.finish()
