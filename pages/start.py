"""How does a decision tree decide?"""

from dtlab.lessons.start import controls
from dtlab.shell.contents import show_contents
from dtlab.shell.lesson import Lesson, scene_link
from dtlab.shell.presenter import presenting
from dtlab.text.translate import _

lesson = Lesson("start")
controls.show_walk(lesson)
lesson.finish()

if not presenting():
    lesson.prose("lessons")
    show_contents()
    scene_link("your-data", _("Have a table of your own? Get its tree"))
