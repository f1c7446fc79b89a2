"""How can a good score fool you?"""

from dtlab.lessons.pitfalls.drift import drift_scene
from dtlab.lessons.pitfalls.importance import noise_scene, twins_scene
from dtlab.lessons.pitfalls.leak import leak_scene
from dtlab.lessons.pitfalls.overconfidence import overconfidence_scene
from dtlab.lessons.pitfalls.prompts import SAMPLE, prompts
from dtlab.lessons.pitfalls.proxy import proxy_scene
from dtlab.lessons.pitfalls.rare_class import rare_class_scene
from dtlab.shell.data.unused import say_data_is_unused
from dtlab.shell.lesson import Lesson
from dtlab.shell.picture import show_picture
from dtlab.text.translate import _

lesson = Lesson("pitfalls")
with lesson.options(_("Another sample")):
    seed = SAMPLE.input()

traps = {
    "leak": (_("A leaked column"), leak_scene),
    "drift": (_("Drifting data"), drift_scene),
    "rare": (_("A rare class"), rare_class_scene),
    "noise": (_("Flattered noise"), noise_scene),
    "twins": (_("Twin columns"), twins_scene),
    "proxy": (_("A proxy"), proxy_scene),
    "sure": (_("Overconfident leaves"), overconfidence_scene),
}
with lesson.tabs({name: label for name, (label, _scene) in traps.items()}) as tab:
    say_data_is_unused()
    lesson.prose(f"story-{tab}")
    show_picture(traps[tab][1](seed), tab)
    lesson.prose(tab)

lesson.try_this(*prompts())
lesson.finish()
