"""Can you beat the algorithm?"""

from dtlab.lessons.build import sections
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("build")
with lesson.tabs({"free": _("On any data"), "puzzles": _("Puzzles")}) as tab:
    if tab == "free":
        sections.show_free_play(lesson)
    else:
        sections.show_puzzles(lesson)

lesson.try_this(*sections.prompts())
lesson.finish()
