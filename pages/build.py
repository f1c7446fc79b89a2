"""Can you beat the algorithm?"""

from dtlab.lessons.build import controls
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("build")
with lesson.tabs({"free": _("On any data"), "puzzles": _("Puzzles")}) as tab:
    if tab == "free":
        controls.show_free_play(lesson)
    else:
        controls.show_puzzles(lesson)

lesson.try_this(*controls.prompts())
lesson.finish()
