"""What happens to a blank?"""

from dtlab.lessons.missing import controls
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("missing")
data = lesson.data(controls.MOONS, controls.NEEDS)
tabs = {"compare": _("Five strategies"), "row": _("Follow one row"), "later": _("After training")}
with lesson.tabs(tabs) as tab:
    if tab == "compare":
        controls.show_comparison(lesson, data)
    elif tab == "row":
        controls.show_one_row(lesson, data)
    else:
        controls.show_later(lesson, data)

lesson.try_this(*controls.prompts())
lesson.finish()
