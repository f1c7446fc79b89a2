"""How does a tree carve up space?"""

from dtlab.lessons.partitions import controls
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("partitions")
data = lesson.two_columns(lesson.data(controls.default_data(), controls.NEEDS))

tabs = {"grow": _("Grow it"), "rotate": _("Rotate the data"), "units": _("Change the units")}
with lesson.tabs(tabs) as tab:
    if tab == "grow":
        controls.show_growth(lesson, data)
    elif tab == "rotate":
        controls.show_rotation(lesson, data)
    else:
        controls.show_units(lesson, data)

lesson.try_this(*controls.prompts(data))
lesson.finish()
