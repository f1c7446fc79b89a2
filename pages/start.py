"""How does a decision tree learn?"""

from dtlab.lessons.start import controls
from dtlab.shell.contents import show_contents
from dtlab.shell.lesson import Lesson
from dtlab.shell.presenter import presenting

lesson = Lesson("start")
if controls.VIEW.value == "walk":
    controls.show_walk(lesson)
else:
    controls.show_story(lesson)
lesson.finish()

if not presenting():
    controls.show_ways_on(lesson)
    show_contents()
