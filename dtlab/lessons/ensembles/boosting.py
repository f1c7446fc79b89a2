"""Boosting, round by round: the residuals, the small tree fitted to them, and the sum so far."""

from dataclasses import replace

import numpy as np

from dtlab.figures import charts
from dtlab.figures.tree import tree_panel
from dtlab.lessons.ensembles.experiments.boosting_rounds import N_ROUNDS, Rounds
from dtlab.lessons.ensembles.residuals import Titles, along_a_line, in_the_plane, residual_data
from dtlab.stage import Band, ChartPanel, Column, Dot, Jump, PerStep, Row, Scene, Steps, Swatch, Text
from dtlab.stage.theme import GOOD, MUTED, WARNING
from dtlab.text import wording
from dtlab.text.translate import _

_NUMBERS = np.arange(1, N_ROUNDS + 1)
_START = 3


def boosting_scene(rounds: Rounds, output: int = 0) -> Scene:
    """With more than two classes each round has a tree for each, and `output` says whose is shown."""
    numbers = PerStep([str(number) for number in _NUMBERS])
    titles = Titles(
        Text(_residuals_title(rounds), number=numbers, label=_followed_class(rounds, output)),
        Text(
            _("③ The sum so far, after adding {rate} × that tree"),
            rate=wording.exact(rounds.model.learning_rate),
        ),
    )
    draw = along_a_line if len(rounds.model.schema_.features) == 1 else in_the_plane
    residuals, total, legend = draw(rounds, output, titles)
    trees = PerStep([trees[output] for trees in rounds.model.rounds_])
    tree = tree_panel(trees, residual_data(rounds, output), title=_tree_title(rounds))
    swatches = (Swatch(_("Training"), MUTED, "dash"), Swatch(_("Validation"), GOOD, "line"))
    jumps = [Jump(_("First"), 0), Jump(_("Best"), rounds.best), Jump(_("Last"), N_ROUNDS - 1)]
    return Scene(
        _("Boosting, round by round"),
        Column(Row(residuals, tree), Row(total, _loss_panel(rounds, swatches))),
        Steps(_("Round"), list(numbers.values), start=_START, play=True, jumps=jumps),
        _caption(rounds),
        [*legend, *swatches],
        height=450,
    )


def loss_text(loss: float) -> str:
    return wording.number(loss, 3)


def _followed_class(rounds: Rounds, output: int) -> str:
    """The one score of two classes is that of the second."""
    classes = rounds.model.schema_.classes
    return str(classes[1 if len(classes) == 2 else output]) if classes else ""


def _residuals_title(rounds: Rounds) -> str:
    if rounds.model.schema_.classes:
        return _("① Residuals before round {number}: 1 for “{label}”, else 0, minus its probability")
    return _("① Residuals before round {number}: the answer minus the sum so far")


def _tree_title(rounds: Rounds) -> str:
    if rounds.model.schema_.classes:
        return _("② A small tree is fitted to them; its leaves hold Newton steps")
    return _("② A small tree is fitted to them")


def _caption(rounds: Rounds) -> Text:
    falling = _(
        "Training loss <b>{training}</b>, validation loss <b>{validation}</b>, which has further to fall."
    )
    lowest = _("Training loss <b>{training}</b>. Validation loss is at its lowest, <b>{validation}</b>.")
    past = _("Training loss <b>{training}</b>, validation loss <b>{validation}</b>. Round {best} did better.")
    training, validation = (
        PerStep([loss_text(loss) for loss in losses.tolist()])
        for losses in (rounds.training_loss, rounds.validation_loss)
    )
    # A loss that has levelled off is as low in one round as in the next.
    is_higher = np.array(validation.values) != validation.at(rounds.best)
    template = PerStep([falling, lowest, past], is_higher * np.sign(_NUMBERS - 1 - rounds.best) + 1)
    return Text(template, training=training, validation=validation, best=str(rounds.best + 1))


def _loss_panel(rounds: Rounds, swatches: tuple[Swatch, Swatch]) -> ChartPanel:
    losses, best = np.array([rounds.training_loss, rounds.validation_loss]), rounds.best + 1
    # The steep fall of the first rounds would flatten the turn, so it may run off the top.
    up = charts.axis("", losses[:, min(best // 6, _START) :].ravel())
    chart = charts.curves_chart(
        _NUMBERS,
        list(zip(swatches, losses, strict=True)),
        (charts.axis("", _NUMBERS), up),
        title=_("Log loss") if rounds.model.schema_.classes else _("Mean squared error"),
        alt=_("Training and validation loss by round. Validation is lowest in round {best}.").format(
            best=best
        ),
    )
    label = _("lowest: round {best}").format(best=best)
    turn = [
        Band(best, None, color=WARNING, opacity=0.07),
        Dot(best, losses[1, rounds.best], label, color=WARNING),
    ]
    return replace(chart, overlays=[*turn, *chart.overlays]) if best < N_ROUNDS else chart
