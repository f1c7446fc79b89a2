"""Can you do it on paper?"""

from dtlab.derivations.show import show_work_with_choices
from dtlab.lessons.practice.ordering import show_worksheet
from dtlab.lessons.practice.solving import show_problem
from dtlab.shell.data.needs import Needs
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("practice")
tabs = {"solve": _("Solve a problem"), "worksheet": _("Print a worksheet"), "work": _("Show the work")}
with lesson.tabs(tabs) as tab:
    if tab == "solve":
        show_problem(lesson)
    elif tab == "worksheet":
        show_worksheet()
    else:
        lesson.prose("work")
        show_work_with_choices(lesson.data("buyers", Needs(task=None)))

lesson.finish()
