"""The few lines of the shell's own JavaScript. None of them holds a visitor's text."""

import streamlit as st


def run_script(name: str, code: str) -> None:
    """Run `code` in the page whenever it changes. It takes no room."""
    st.container(key=f"dt-script-{name}").html(f"<script>{code}</script>", unsafe_allow_javascript=True)
