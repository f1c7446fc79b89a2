"""What tree grows on your own points?"""

from dtlab.lessons.draw import controls
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("draw")
with lesson.tabs({"canvas": _("Draw points"), "table": _("Edit a table")}) as tab:
    if tab == "canvas":
        controls.show_canvas(lesson)
    else:
        controls.show_table(lesson)

lesson.finish()
