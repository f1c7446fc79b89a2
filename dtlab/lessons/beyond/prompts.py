"""Three things to predict. Each verdict, like each figure, is worked out from the scene that it sets."""

from dataclasses import replace

from dtcore.tree.scores import score_tree
from dtlab.lessons.beyond import conditional, oblique, soft
from dtlab.lessons.beyond.controls import DEPTH, DIAGONAL, MOONS, TESTED
from dtlab.lessons.beyond.experiment import ConditionalRivals, conditional_rivals
from dtlab.lessons.beyond.words import score_on
from dtlab.shell.cache import cached_for_all
from dtlab.shell.data.picker import DATA
from dtlab.shell.data.sources import DataRecipe
from dtlab.shell.picture import step_of
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import open_tab
from dtlab.text import wording
from dtlab.text.translate import _
from dtlab.text.wording import is_above

XOR = replace(TESTED, source="xor")


def prompts() -> list[Prompt]:
    return [
        Prompt("xor", [open_tab("conditional"), DATA.to(XOR.source)], xor_by_tests),
        Prompt("stairs", [open_tab("oblique"), step_of("oblique").to(oblique.DEEPEST)], stairs),
        Prompt("hard", [open_tab("soft"), step_of("soft").to(soft.HARD)], hardening),
    ]


def xor_by_tests(recipe: DataRecipe = XOR) -> dict[str, object]:
    rivals = _at_the_usual_level(recipe)
    (tree,), cart = rivals.trees, rivals.cart
    return {
        "verdict": _("It will not. Neither feature says enough alone, so the test sees no reason to start.")
        if tree.n_leaves == 1
        else _("Here it starts, but only because luck lets one feature pass the test alone."),
        "leaves": wording.leaves(tree.n_leaves),
        "score": score_on(tree, cart.scored_data),
        "cart": score_on(cart.tree, cart.scored_data),
    }


def stairs(recipe: DataRecipe = DIAGONAL) -> dict[str, object]:
    cart, slanted = _straight_and_slanted(recipe)
    stays_behind = is_above(slanted.accuracy[1], cart.accuracy[-1], wording.percent)
    return {
        "verdict": _("It stays behind.") if stays_behind else _("On these rows it catches up."),
        "leaves": wording.leaves(cart.tree.n_leaves),
        "cart": wording.percent(cart.accuracy[-1]),
        "oblique": wording.percent(slanted.accuracy[1]),
    }


def hardening(recipe: DataRecipe = MOONS) -> dict[str, object]:
    scores = _soft_hard_and_cart(recipe)
    stays_ahead = is_above(scores["hard"], scores["cart"], wording.percent)
    verdict = _("It stays ahead.") if stays_ahead else _("On these rows it does no better than CART.")
    return {"verdict": verdict} | {name: wording.percent(score) for name, score in scores.items()}


@cached_for_all
def _at_the_usual_level(recipe: DataRecipe) -> ConditionalRivals:
    return conditional_rivals(recipe.load(), [conditional.ALPHAS[conditional.USUAL]])


@cached_for_all
def _straight_and_slanted(recipe: DataRecipe) -> tuple[oblique.Rival, oblique.Rival]:
    return oblique.rivals_of(recipe.load())


@cached_for_all
def _soft_hard_and_cart(recipe: DataRecipe) -> dict[str, float]:
    data = recipe.load()
    cart, _model, trees = soft.rivals_of(data, DEPTH.default)
    named = {"soft": trees[soft.AS_TRAINED], "hard": trees[soft.HARD], "cart": cart}
    return {name: score_tree(tree, oblique.halves(data)[1]) for name, tree in named.items()}
