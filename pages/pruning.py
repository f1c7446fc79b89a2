"""How big should the tree be?"""

from dtlab.lessons.pruning import controls
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("pruning")
data = lesson.data(controls.MELONS, controls.NEEDS)
setup = controls.choose_setup(lesson, data)

tabs = {"path": _("Prune it"), "cost": _("The price of a leaf"), "rivals": _("Other ways")}
with lesson.tabs(tabs) as tab:
    if tab == "path":
        controls.show_path(lesson, setup)
    elif tab == "cost":
        controls.show_cost(lesson, setup)
    else:
        controls.show_methods(lesson, setup)

lesson.try_this(*controls.prompts(setup, tab))
lesson.finish()
