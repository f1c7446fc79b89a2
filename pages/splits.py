"""Which question is best?"""

from dtlab.derivations.show import show_work_with_choices
from dtlab.lessons.splits import controls
from dtlab.shell.data.needs import Needs
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("splits")
data = lesson.data("iris", Needs(task=None))
chosen = controls.chosen_node(data)

tabs = {
    "cut": _("Drag a cut"),
    "mix": _("New here? What impurity is"),
    "candidates": _("Every candidate"),
    "work": _("Show the work"),
}
with lesson.tabs(tabs) as tab:
    if tab == "cut":
        controls.show_cut(chosen)
        lesson.prose("cut" if data.schema.classes else "cut-numbers")
    elif tab == "mix":
        controls.show_mix()
        lesson.prose("mix")
    elif tab == "candidates":
        controls.show_candidates(chosen)
        lesson.prose("candidates")
    else:
        show_work_with_choices(data)

lesson.try_this(*controls.prompts())
lesson.finish()
