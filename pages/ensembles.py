"""Can many trees do what one cannot?"""

from dtlab.lessons.ensembles import controls
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("ensembles")
tabs = {
    "instability": (_("One tree is jumpy"), controls.show_instability),
    "forest": (_("Grow a forest"), controls.show_forest),
    "bias": (_("Bias and variance"), controls.show_bias_variance),
    "correlation": (_("Why random?"), controls.show_correlation),
    "boosting": (_("Boosting"), controls.show_boosting),
    "born-again": (_("Back to one tree"), controls.show_born_again),
}
with lesson.tabs({name: label for name, (label, _show) in tabs.items()}) as tab:
    tabs[tab][1](lesson)

lesson.try_this(*controls.prompts())
lesson.finish()
