"""How can a good score fool you?"""

from dtlab.lessons.pitfalls import controls
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("pitfalls")
with lesson.options(_("Another sample")):
    seed = controls.SAMPLE.input()

tabs = {
    "leak": _("A leaked column"),
    "drift": _("Drifting data"),
    "rare": _("A rare class"),
    "noise": _("Flattered noise"),
    "twins": _("Twin columns"),
    "proxy": _("A proxy"),
    "sure": _("Overconfident leaves"),
}
with lesson.tabs(tabs) as tab:
    controls.show_pitfall(lesson, tab, seed)

lesson.try_this(*controls.prompts())
lesson.finish()
