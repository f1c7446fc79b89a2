"""What does that word mean?"""

from dtlab.lessons.glossary.listing import show_terms
from dtlab.shell.lesson import Lesson
from dtlab.shell.settings import Words
from dtlab.text.translate import N_, _

lesson = Lesson("glossary")
find = Words("find", N_("Find a term"), default="", scope="page")
show_terms(lesson, find.input(placeholder=_(find.label), label_visibility="collapsed", width=320))
