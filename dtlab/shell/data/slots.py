"""Where the data's controls and remarks go on a page."""

from typing import NamedTuple

from streamlit.delta_generator import DeltaGenerator


class Slots(NamedTuple):
    controls: DeltaGenerator
    notes: DeltaGenerator
