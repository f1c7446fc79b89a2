"""How big should the tree be?"""

from dtlab.lessons.pruning import controls
from dtlab.lessons.pruning.prompts import prompts
from dtlab.shell.data.sources import DataRecipe
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("pruning")
# On this sample the best tree, the one-SE tree and the early stop all differ.
data = lesson.data(DataRecipe("moons", rows=1000, noise=0.3, seed=5), controls.NEEDS)
setup = controls.choose_setup(lesson, data)

with lesson.tabs({"path": _("Prune it"), "cost": _("The price of a leaf"), "rivals": _("Other ways")}) as tab:
    if tab == "path":
        controls.show_path(lesson, setup)
    elif tab == "cost":
        controls.show_cost(lesson, setup)
    else:
        controls.show_rivals(lesson, setup)

lesson.try_this(*prompts(setup))
lesson.finish()
