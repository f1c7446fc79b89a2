"""How does a decision tree decide?"""

from dtlab.lessons.start.contents import show_contents
from dtlab.lessons.start.walk import walk_scene
from dtlab.shell.data.needs import Needs
from dtlab.shell.lesson import Lesson, scene_link
from dtlab.shell.picture import show_picture
from dtlab.shell.presenter import presenting
from dtlab.text.translate import _

lesson = Lesson("start")
data = lesson.two_columns(lesson.data("iris", Needs(task=None, numeric_columns=2)))
show_picture(walk_scene(data), "walk")
lesson.finish()

if not presenting():
    lesson.prose("lessons")
    show_contents()
    scene_link("your-data", _("Have a table of your own? Get its tree"))
