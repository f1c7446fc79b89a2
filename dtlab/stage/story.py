"""A story: scenes in order under one picture frame, each beside its words."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from dtlab.stage.live import Text
from dtlab.stage.parts import PanelChoice
from dtlab.stage.scene import Scene
from dtlab.stage.serialize import to_json
from dtlab.text.translate import _


@dataclass(frozen=True, eq=False)
class Chapter:
    """`name` goes into links. A clicker takes the slider to `goal` before it moves on."""

    name: str
    words: Text
    scene: Scene
    goal: int | None = None
    autoplay: bool = False


@dataclass(frozen=True, eq=False)
class Story:
    """It is shown as a scene is. Its step is the chapter, and its choices are the chapters' own views."""

    title: str
    chapters: Sequence[Chapter]
    height: int = 600
    start: int = 0

    def clip(self, step: int) -> int:
        return max(0, min(int(step), len(self.chapters) - 1))

    @property
    def choices(self) -> dict[str, PanelChoice]:
        choices = []
        for chapter in self.chapters:
            own = [PanelChoice("step", r"\d{1,6}"), *chapter.scene.choices.values()]
            choices += [replace(choice, name=f"{chapter.name}.{choice.name}") for choice in own]
        return {choice.name: choice for choice in choices}

    @cached_property
    def json(self) -> str:
        chapters = [vars(each) | {"scene": json.loads(each.scene.json)} for each in self.chapters]
        words = {"back": _("Back"), "next": _("Next"), "place": _("{number} of {total}")}
        return to_json({"title": self.title, "chapters": chapters, "words": words}, n_steps=1)

    @cached_property
    def signature(self) -> str:
        return hashlib.sha256(self.json.encode()).hexdigest()[:16]
