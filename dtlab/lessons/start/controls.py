"""The start page's data and pictures."""

from dtlab.lessons.start.walk import walk_scene
from dtlab.shell.data.needs import Needs
from dtlab.shell.lesson import Lesson
from dtlab.shell.picture import show_picture

NEEDS = Needs(task=None, numeric_columns=2)


def show_walk(lesson: Lesson) -> None:
    data = lesson.two_columns(lesson.data("iris", NEEDS))
    show_picture(walk_scene(data), "walk")
