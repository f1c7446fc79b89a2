"""A stage whose step is a setting, and so part of the link."""

from collections.abc import Callable
from typing import Any

from dtlab.shell.link import is_private
from dtlab.shell.settings import Custom
from dtlab.shell.store import store
from dtlab.stage.scene import Scene
from dtlab.stage.show import show_stage


def step_of(key: str) -> Custom[int | None]:
    """Where the slider of the picture `key` stands; None for the scene's own start."""
    return Custom(f"{key}.step", default=None, read=_read_step)


def show_picture(
    scene: Scene,
    key: str,
    *,
    on_select: Callable[[int], object] | None = None,
    on_event: Callable[[str, Any], object] | None = None,
) -> int:
    """Show `scene` and return the step at which it stands."""
    step, uploaded = step_of(key), is_private(store())
    return show_stage(
        scene,
        key,
        step=step.value,
        on_step=step.set,
        on_select=on_select,
        on_event=on_event,
        uploaded=uploaded,
    )


def _read_step(text: str) -> int:
    if not text.isdecimal():
        raise ValueError("a step is a whole number")
    return int(text)
