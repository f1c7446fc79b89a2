"""The lesson's prompts. Setting a scene also goes back to the first sample, which the answers describe."""

from dtcore.experiments.pitfalls.importance import run_noise
from dtcore.experiments.pitfalls.leak import run_leak
from dtcore.experiments.pitfalls.rare_class import run_rare_class
from dtlab.lessons.pitfalls.importance import noise_facts
from dtlab.lessons.pitfalls.leak import SURVEYED, leak_facts
from dtlab.lessons.pitfalls.rare_class import WEIGHTS, rare_class_facts
from dtlab.shell.picture import step_of
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import Number, open_tab
from dtlab.text.translate import N_, word

SAMPLE = Number("sample", N_("Seed"), default=0, low=0, high=9999)


def prompts() -> list[Prompt]:
    seed = SAMPLE.default
    return [
        Prompt(
            "perfect",
            [open_tab("leak"), step_of("leak").to(len(SURVEYED) - 1)],
            lambda: leak_facts(run_leak(SURVEYED[-1], seed)),
        ),
        Prompt(
            "balanced",
            [open_tab("rare"), step_of("rare").to(len(WEIGHTS) - 1)],
            lambda: rare_class_facts(run_rare_class(WEIGHTS[-1], seed).tested),
        ),
        Prompt("top", [open_tab("noise")], lambda: noise_facts(run_noise(None, seed, word))),
    ]
