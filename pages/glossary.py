"""What does that word mean?"""

import streamlit as st

from dtlab.lessons.glossary.listing import show_terms
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("glossary")
label = _("Find a term")
wanted = st.text_input(label, key="find", placeholder=label, label_visibility="collapsed", width=320)
show_terms(lesson, wanted)
