"""Why do three algorithms grow three trees?"""

from dtlab.lessons.algorithms import controls
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("algorithms")
tabs = {
    "trees": _("Three trees"),
    "node": _("Inside a node"),
    "id": _("An ID column"),
    "one-hot": _("One-hot or native"),
    "pruning": _("Pessimistic pruning"),
}
with lesson.tabs(tabs) as tab:
    if tab == "trees":
        controls.show_trees(lesson)
    elif tab == "node":
        controls.show_node(lesson)
    elif tab == "id":
        controls.show_identifier(lesson)
    elif tab == "one-hot":
        controls.show_one_hot(lesson)
    else:
        controls.show_pruning(lesson)

lesson.try_this(*controls.prompts())
lesson.finish()
