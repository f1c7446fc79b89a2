"""A worksheet and its answer key, as documents. Each variant starts a new page."""

from collections.abc import Iterator
from dataclasses import dataclass

from dtcore.practice import Problem, worksheet
from dtlab.lessons.practice.solutions import answer_of, solution
from dtlab.lessons.practice.statements import AnswerField, statement_of
from dtlab.paper import Markup, block, join, paragraph, printable, tag
from dtlab.shell.pool import report_progress
from dtlab.text.translate import _


@dataclass(frozen=True)
class WorksheetOptions:
    """What a lecturer asks for. The same options always give the same sheets."""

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


def worksheet_file(options: WorksheetOptions) -> str:
    return printable(
        _("Decision trees: worksheet"), *(sheet(options, variant) for variant in options.variants)
    )


def key_file(options: WorksheetOptions, *, worked: bool) -> str:
    keys = (_key(options, variant, worked) for variant in options.variants)
    return printable(_("Decision trees: answer key"), *keys)


def sheet(options: WorksheetOptions, variant: int) -> Markup:
    problems = []
    for number, problem in enumerate(options.problems(variant), start=1):
        statement = statement_of(problem)
        blanks = paragraph(*map(_blank, statement.fields))
        problems.append(block("dt-problem", _heading(number), statement.body, block("dt-room"), blanks))
    return block(
        "dt-sheet",
        tag("h1", _("Decision trees: worksheet")),
        paragraph(_blank(AnswerField(_("Your name"))), options.name(variant)),
        paragraph(_("Give each number to three decimals, or as a fraction.")),
        *problems,
    )


def _key(options: WorksheetOptions, variant: int, worked: bool) -> Markup:
    problems = options.problems(variant)
    solutions = (block("dt-problem", _heading(n), solution(each)) for n, each in enumerate(problems, start=1))
    return block(
        "dt-sheet" if worked else "dt-problem",
        tag("h1", _("Decision trees: answer key")) if worked or variant == 1 else "",
        tag("h2", options.name(variant)),
        tag("ol", *(tag("li", answer_of(problem)) for problem in problems), css="dt-answers"),
        *(solutions if worked else ()),
    )


def _heading(number: int) -> Markup:
    return tag("h3", _("Problem {number}").format(number=number))


def _blank(field: AnswerField) -> Markup:
    label = _("{label}: {answer}").format(label=field.label, answer="")
    if not field.options:
        return join(label, tag("span", css="dt-blank"))
    return tag(
        "span", label, *(tag("span", option, css="dt-option") for option in field.options), css="dt-options"
    )
