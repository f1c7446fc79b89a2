"""Presenter mode: no prose, large type, and the picture filling the screen."""

import streamlit as st

from dtlab.shell.settings import Flag
from dtlab.text.translate import _

PRESENTING = Flag("present", scope="app")


def presenting() -> bool:
    return PRESENTING.value


def presenter_button() -> None:
    if presenting():
        label, icon, action = _("Stop presenting"), ":material/close_fullscreen:", PRESENTING.reset
    else:
        label, icon, action = _("Present"), ":material/open_in_full:", lambda: PRESENTING.set(True)
    st.button(label, icon=icon, on_click=action, type="tertiary", key="dt-present", size="small")
