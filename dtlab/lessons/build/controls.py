"""The tabs of the building lesson, and its prompts."""

from functools import partial

import streamlit as st

from dtcore.growth.criteria import default_criterion
from dtcore.growth.nodewise import plan_of
from dtlab.lessons.build.bench import Bench, resume
from dtlab.lessons.build.experiment import MAX_DEPTH, PUZZLES, Arena, spell_plan
from dtlab.lessons.build.game import Game
from dtlab.lessons.build.workbench import PATIENT, show_workbench
from dtlab.shell.cache import cached
from dtlab.shell.criteria import criterion_setting
from dtlab.shell.data.needs import Needs
from dtlab.shell.data.sources import DataRecipe
from dtlab.shell.lesson import Lesson
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import Assignment, Choice, Number, open_tab
from dtlab.text import wording
from dtlab.text.translate import N_

DATA = DataRecipe("moons", rows=200, noise=0.2)
DEPTH = Number("depth", N_("Maximum depth"), default=4, low=1, high=MAX_DEPTH)
PUZZLE = Choice(
    "puzzle",
    N_("Puzzle"),
    default="bands",
    options={
        "bands": N_("Bands"),
        "stripes": N_("Stripes"),
        "switch": N_("The switch"),
        "terraces": N_("Terraces"),
        "board": N_("The board"),
    },
)
_PUZZLES = "puzzle."


def show_free_play(lesson: Lesson) -> None:
    data = lesson.data(DATA, Needs(task=None))
    with lesson.options():
        depth, criterion = DEPTH.slider(), criterion_setting(data.schema).segments()
    show_workbench(Bench(Game(Arena.of(data), criterion, depth, is_patient=PATIENT.value)))


def show_puzzles(lesson: Lesson) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        name = PUZZLE.segments(label_visibility="collapsed", on_change=_resume_puzzle)
        st.markdown(lesson.text(f"puzzle-{name}", depth=PUZZLES[name].depth), width="stretch")
    show_workbench(Bench(puzzle_game(name), _PUZZLES), advice=lesson.text(f"hint-{name}"))


def _resume_puzzle() -> None:
    resume(puzzle_game(PUZZLE.value), _PUZZLES)


@cached
def puzzle_game(name: str) -> Game:
    arena = PUZZLES[name].arena()
    return Game(arena, default_criterion(arena.training.schema).name, PUZZLES[name].depth, is_puzzle=True)


def prompts() -> list[Prompt]:
    stripes, deep = puzzle_game("stripes"), _deep_game()
    return [
        Prompt(
            "stripes",
            [open_tab("puzzles"), PUZZLE.to("stripes"), _greedy_tree(stripes, _PUZZLES)],
            partial(_greedy_facts, stripes),
        ),
        Prompt(
            "deep",
            [open_tab("free"), DEPTH.to(MAX_DEPTH), _greedy_tree(deep, "")],
            partial(_greedy_facts, deep),
        ),
    ]


@cached
def _deep_game() -> Game:
    return Game(Arena.of(DATA.load()), "gini", MAX_DEPTH)


def _greedy_tree(game: Game, prefix: str) -> Assignment:
    text = spell_plan(plan_of(game.greedy(game.max_depth)))
    return Assignment(f"{prefix}tree", text, "page" if game.is_puzzle else "data")


def _greedy_facts(game: Game) -> dict[str, object]:
    standing, schema = game.arena.standing(game.greedy(game.max_depth)), game.data.schema
    return {
        "training": wording.score(standing.training, schema),
        "validation": wording.score(standing.validation, schema),
        "leaves": standing.leaves,
    }
