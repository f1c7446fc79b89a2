"""What does that word mean?"""

from dtlab.lessons.glossary import controls
from dtlab.shell.lesson import Lesson

lesson = Lesson("glossary")
controls.show_terms(lesson, controls.choose_words())
