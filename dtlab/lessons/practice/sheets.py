"""A worksheet and its answer key, as documents. Each variant starts a new page."""

from collections.abc import Iterator
from dataclasses import dataclass

from dtcore.practice import Problem, worksheet
from dtlab.lessons.practice.solutions import answer_of, solution
from dtlab.lessons.practice.statements import Ask, state
from dtlab.paper import Markup, block, join, paragraph, printable, tag
from dtlab.shell.pool import report_progress
from dtlab.text.translate import _


@dataclass(frozen=True)
class Order:
    """What a lecturer asks for. The same order always gives the same sheets."""

    kinds: tuple[str, ...]
    n_problems: int
    n_variants: int
    seed: int

    def problems(self, variant: int) -> list[Problem]:
        return worksheet(self.kinds, self.n_problems, self.seed, variant)

    @property
    def variants(self) -> Iterator[int]:
        for variant in range(1, self.n_variants + 1):
            yield variant
            report_progress(variant / self.n_variants)

    def name(self, variant: int) -> str:
        return _("Set {seed}, variant {variant}").format(seed=self.seed, variant=variant)


def worksheet_file(order: Order) -> str:
    return printable(_("Decision trees: worksheet"), *(sheet(order, variant) for variant in order.variants))


def key_file(order: Order, *, worked: bool) -> str:
    keys = (_key(order, variant, worked) for variant in order.variants)
    return printable(_("Decision trees: answer key"), *keys)


def sheet(order: Order, variant: int) -> Markup:
    problems = []
    for number, problem in enumerate(order.problems(variant), start=1):
        statement = state(problem)
        blanks = paragraph(*map(_blank, statement.asks))
        problems.append(block("dt-problem", _heading(number), statement.body, block("dt-room"), blanks))
    return block(
        "dt-sheet",
        tag("h1", _("Decision trees: worksheet")),
        paragraph(_blank(Ask(_("Your name"))), order.name(variant)),
        paragraph(_("Give each number to three decimals, or as a fraction.")),
        *problems,
    )


def _key(order: Order, variant: int, worked: bool) -> Markup:
    problems = order.problems(variant)
    solutions = (block("dt-problem", _heading(n), solution(each)) for n, each in enumerate(problems, start=1))
    return block(
        "dt-sheet" if worked else "dt-problem",
        tag("h1", _("Decision trees: answer key")) if worked or variant == 1 else "",
        tag("h2", order.name(variant)),
        tag("ol", *(tag("li", answer_of(problem)) for problem in problems), css="dt-answers"),
        *(solutions if worked else ()),
    )


def _heading(number: int) -> Markup:
    return tag("h3", _("Problem {number}").format(number=number))


def _blank(ask: Ask) -> Markup:
    label = _("{label}: {answer}").format(label=ask.label, answer="")
    if not ask.options:
        return join(label, tag("span", css="dt-blank"))
    return tag(
        "span", label, *(tag("span", option, css="dt-option") for option in ask.options), css="dt-options"
    )
