"""Which question is best?"""

from dtlab.derivations.show import show_work_with_choices
from dtlab.lessons.splits.candidates import show_candidates
from dtlab.lessons.splits.controls import focus_on
from dtlab.lessons.splits.cut import show_cut
from dtlab.lessons.splits.mix import show_mix
from dtlab.lessons.splits.prompts import prompts
from dtlab.shell.data.needs import Needs
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("splits")
data = lesson.data("iris", Needs(task=None))
focus = focus_on(data)

tabs = {
    "cut": _("Drag a cut"),
    "mix": _("New here? What impurity is"),
    "candidates": _("Every candidate"),
    "work": _("Show the work"),
}
with lesson.tabs(tabs) as tab:
    if tab == "cut":
        show_cut(focus)
        lesson.prose("cut" if data.schema.classes else "cut-numbers")
    elif tab == "mix":
        show_mix()
        lesson.prose("mix")
    elif tab == "candidates":
        show_candidates(focus)
        lesson.prose("candidates")
    else:
        show_work_with_choices(data)

lesson.try_this(*prompts())
lesson.finish()
