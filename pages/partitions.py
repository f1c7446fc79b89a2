"""How does a tree carve up space?"""

from dtlab.lessons.partitions import controls
from dtlab.lessons.partitions.rotation import rotation_scene
from dtlab.lessons.partitions.units import units_scene
from dtlab.shell.lesson import Lesson
from dtlab.shell.picture import show_picture
from dtlab.text.translate import _

lesson = Lesson("partitions")
data = lesson.two_columns(lesson.data(controls.default_data(), controls.NEEDS))

with lesson.tabs(
    {"grow": _("Grow it"), "rotate": _("Rotate the data"), "units": _("Change the units")}
) as tab:
    if tab == "grow":
        controls.show_growth(data)
    elif tab == "rotate":
        show_picture(rotation_scene(data), "rotation")
    else:
        show_picture(units_scene(data), "units")
    lesson.prose(tab)

lesson.try_this(*controls.prompts(data))
lesson.finish()
