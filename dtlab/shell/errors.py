"""What a visitor sees when something cannot be done: the cause, never a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from dtcore.notes import InputError
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import _, word


@contextmanager
def showing_errors() -> Iterator[None]:
    """Show an InputError raised in the block in place of the rest of the block, and carry on after it."""
    try:
        yield
    except InputError as error:
        show_error(error)


def show_error(error: Exception) -> bool:
    """Word any error for the visitor. True tells Streamlit that it need not; it logs the details."""
    if isinstance(error, InputError):
        st.error(escape_markdown(word(error.note)), icon=":material/error:")
    else:
        st.error(_("The lab ran into a fault of its own. Your data is safe; try another setting or page."))
    return True
