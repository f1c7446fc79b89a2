"""Can you do it on paper?"""

from dtlab.lessons.practice import controls
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("practice")
tabs = {"solve": _("Solve a problem"), "worksheet": _("Print a worksheet"), "work": _("Show the work")}
with lesson.tabs(tabs) as tab:
    if tab == "solve":
        controls.show_problem(lesson)
    elif tab == "worksheet":
        controls.show_worksheet()
    else:
        controls.show_work(lesson)

lesson.finish()
