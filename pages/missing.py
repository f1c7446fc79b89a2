"""What happens to a blank?"""

from dtlab.lessons.missing import controls
from dtlab.lessons.missing.controls import MOONS, NEEDS
from dtlab.lessons.missing.prompts import prompts
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("missing")
data = lesson.data(MOONS, NEEDS)
tabs = {"compare": _("Five strategies"), "row": _("Follow one row"), "later": _("After training")}
with lesson.tabs(tabs) as tab:
    if tab == "compare":
        controls.show_comparison(lesson, data)
    elif tab == "row":
        controls.show_one_row(lesson, data)
    else:
        controls.show_later(lesson, data)

lesson.try_this(*prompts())
lesson.finish()
