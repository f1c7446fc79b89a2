"""A column that predicts without causing, and who pays for the tree's mistakes."""

from collections.abc import Callable

from dtlab.figures.charts import Series, sweep_chart
from dtlab.figures.palette import class_swatches
from dtlab.figures.tree import tree_panel, warn_at
from dtlab.lessons.pitfalls.experiments.proxy import ADDRESS, Audit, ProxyRun, run_proxy
from dtlab.shell.cache import cached
from dtlab.stage import Column, PerStep, Row, Scene, Steps, Text, Tile, TilesPanel
from dtlab.stage.theme import ACCENT, WARNING
from dtlab.text import wording
from dtlab.text.translate import _, word

_SEGREGATION = [percent / 100 for percent in range(50, 100, 5)]


@cached
def proxy_scene(seed: int) -> Scene:
    runs = [run_proxy(each, seed, word) for each in _SEGREGATION]
    blind, informed = [run.blind for run in runs], [run.informed for run in runs]
    labels = list(map(wording.percent, _SEGREGATION))
    steps = Steps(_("People in their own group's district"), labels, start=len(labels) - 1, play=True)
    lines = [
        Series(_("Group A"), [audit.wrongly_refused[0] for audit in blind], ACCENT),
        Series(_("Group B"), [audit.wrongly_refused[1] for audit in blind], WARNING, "dash"),
        Series(_("A, savings known"), [audit.wrongly_refused[0] for audit in informed], ACCENT, "dot"),
        Series(_("B, savings known"), [audit.wrongly_refused[1] for audit in informed], WARNING, "dot"),
    ]
    trees = [audit.tree for audit in blind]
    tree = tree_panel(
        PerStep(trees), title=_("Who will repay a loan?"), marks=warn_at(trees, [[ADDRESS]] * len(trees))
    )
    chart = sweep_chart(_("Refused, of those who would have repaid"), steps, lines)
    return Scene(
        title=_("A proxy"),
        layout=Column(Row(tree, chart), _tiles(blind, informed)),
        steps=steps,
        caption=PerStep(list(map(_caption, runs))),
        legend=class_swatches(trees[0].schema),
        height=400,
    )


def _tiles(blind: list[Audit], informed: list[Audit]) -> TilesPanel:
    def tile(label: str, rates: Callable[[Audit], tuple[float, ...]]) -> Tile:
        now, known = (
            PerStep([" · ".join(map(wording.percent, rates(audit))) for audit in audits])
            for audits in (blind, informed)
        )
        return Tile(label, now, Text(_("with savings known: {rates}"), rates=known))

    return TilesPanel(
        tiles=[
            tile(_("Wrongly refused: A · B"), lambda audit: audit.wrongly_refused),
            tile(_("Wrongly approved: A · B"), lambda audit: audit.wrongly_approved),
            tile(_("Accuracy"), lambda audit: (audit.accuracy,)),
        ]
    )


def _caption(run: ProxyRun) -> Text:
    audit = run.blind
    if not audit.changed_by_moving:
        sentence = _(
            "No answer depends on the address. The tree refuses <b>{a}</b> of group A's good borrowers and "
            "<b>{b}</b> of group B's."
        )
    else:
        sentence = _(
            "Moving house would change <b>{moved}</b> of the tree's answers, and nobody's repayment. It "
            "refuses <b>{a}</b> of group A's good borrowers and <b>{b}</b> of group B's, without ever seeing "
            "the group."
        )
    in_a, in_b = map(wording.percent, audit.wrongly_refused)
    refusals = Text(sentence, moved=wording.percent(audit.changed_by_moving), a=in_a, b=in_b)
    return Text("{refusals} {cure}", refusals=refusals, cure=_with_savings(run))


def _with_savings(run: ProxyRun) -> Text:
    before, after = map(_printed_gap, run)
    if after < before:
        sentence = _("With the savings known, that gap narrows from {before} to <b>{after}</b> points.")
    elif after > before:
        sentence = _("With the savings known, that gap widens from {before} to <b>{after}</b> points.")
    else:
        sentence = _("With the savings known, that gap stays as it is.")
    return Text(sentence, before=wording.number(before), after=wording.number(after))


def _printed_gap(audit: Audit) -> float:
    """The difference that a reader finds between the two percentages."""
    in_a, in_b = (float(wording.percent(rate).rstrip("%")) for rate in audit.wrongly_refused)
    return round(abs(in_a - in_b), 6)
