"""One visitor's sketch, and the sketches before it."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from dtcore.data.sketch import Sketch, first_sketch

MOST_UNDONE = 50


@dataclass
class Easel:
    """`received` is the number of the last stroke that the canvas sent."""

    sketch: Sketch = field(default_factory=first_sketch)
    earlier: list[Sketch] = field(default_factory=list)
    received: int = 0

    def change(self, sketch: Sketch) -> None:
        if sketch != self.sketch:
            self.earlier, self.sketch = [*self.earlier, self.sketch][-MOST_UNDONE:], sketch

    def undo(self) -> None:
        if self.earlier:
            self.sketch = self.earlier.pop()

    def receive(self, strokes: list[dict[str, Any]]) -> None:
        """The canvas repeats a stroke until it is confirmed, so each counts only the first time."""
        for stroke in strokes:
            if (number := int(stroke["number"])) > self.received:
                places, pen = [(float(x), float(y)) for x, y in stroke["places"]], stroke["pen"]
                self.change(
                    self.sketch.without(places) if pen is None else self.sketch.with_points(places, pen)
                )
                self.received = number


def easel() -> Easel:
    if "dt-easel" not in st.session_state:
        st.session_state["dt-easel"] = Easel()
    mine: Easel = st.session_state["dt-easel"]
    return mine
