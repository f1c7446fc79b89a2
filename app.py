"""Decision Tree Lab. Start it with `dtlab`, or with `streamlit run app.py`."""

import streamlit as st

from dtlab.shell.errors import show_error
from dtlab.shell.navigation import run_page
from dtlab.shell.privacy import keep_uploads_in_memory, stay_offline
from dtlab.shell.workers import workers_end_with_server
from dtlab.stage.routes import stage_routes


def main() -> None:
    run_page()


stay_offline()
keep_uploads_in_memory()
app = st.App(main, routes=stage_routes(), on_script_error=show_error, lifespan=workers_end_with_server)
