"""The seed, tabs and prompts of the lesson on pitfalls."""

from collections.abc import Callable

from dtlab.lessons.pitfalls.drift import drift_scene
from dtlab.lessons.pitfalls.experiments.importance import N_REAL, run_noise
from dtlab.lessons.pitfalls.experiments.leak import run_leak
from dtlab.lessons.pitfalls.experiments.rare_class import run_rare_class
from dtlab.lessons.pitfalls.importance import noise_facts, noise_scene, twins_scene
from dtlab.lessons.pitfalls.leak import SURVEYED, leak_facts, leak_scene
from dtlab.lessons.pitfalls.overconfidence import overconfidence_scene
from dtlab.lessons.pitfalls.proxy import proxy_scene
from dtlab.lessons.pitfalls.rare_class import WEIGHTS, rare_class_facts, rare_class_scene
from dtlab.shell.data.picker import say_data_is_unused
from dtlab.shell.lesson import Lesson
from dtlab.shell.picture import show_picture, step_of
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import Number, open_tab
from dtlab.stage import Scene
from dtlab.text import wording
from dtlab.text.choices import trend
from dtlab.text.translate import N_, _, word

SAMPLE = Number("sample", N_("Seed"), default=0, low=0, high=9999)

_SCENES: dict[str, Callable[[int], Scene]] = {
    "leak": leak_scene,
    "drift": drift_scene,
    "rare": rare_class_scene,
    "noise": noise_scene,
    "twins": twins_scene,
    "proxy": proxy_scene,
    "sure": overconfidence_scene,
}


def show_pitfall(lesson: Lesson, tab: str, seed: int) -> None:
    say_data_is_unused()
    lesson.prose(f"story-{tab}")
    show_picture(_SCENES[tab](seed), tab)
    lesson.prose(tab)


def prompts() -> list[Prompt]:
    """A prompt also goes back to the first sample, which the answers describe."""
    return [
        Prompt("perfect", [open_tab("leak"), step_of("leak").to(len(SURVEYED) - 1)], perfect_leak),
        Prompt("balanced", [open_tab("rare"), step_of("rare").to(len(WEIGHTS) - 1)], balanced_classes),
        Prompt("top", [open_tab("noise")], top_column),
    ]


def perfect_leak(seed: int = SAMPLE.default) -> dict[str, str]:
    run = run_leak(SURVEYED[-1], seed)
    outcome = trend(run.clean, run.in_use, wording.share)
    verdict = _("No, it does worse.") if outcome == "falls" else _("Here it does no worse.")
    return leak_facts(run) | {"outcome": outcome, "verdict": verdict}


def balanced_classes(seed: int = SAMPLE.default) -> dict[str, str]:
    plain, balanced = (run_rare_class(weight, seed).tested for weight in (WEIGHTS[0], WEIGHTS[-1]))
    outcome = trend(plain.accuracy, balanced.accuracy, wording.share)
    verdict = _("It falls.") if outcome == "falls" else _("Here it does not fall.")
    before = wording.share(plain.accuracy)
    return rare_class_facts(balanced) | {"outcome": outcome, "verdict": verdict, "before": before}


def top_column(seed: int = SAMPLE.default) -> dict[str, str]:
    run = run_noise(None, seed, word)
    top = int(run.impurity.argmax())
    return noise_facts(run) | {"outcome": "noise" if top >= N_REAL else "sleep" if top else "studying"}
