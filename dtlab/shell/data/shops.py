"""The made-up table of shops in the visitor's language, and the switch between it and their chosen data."""

from dataclasses import replace

import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.data.schema import Schema
from dtcore.experiments.rivals.shops import CHANCES, shop_visits
from dtlab.shell.cache import cached
from dtlab.shell.data.needs import Needs
from dtlab.shell.data.picker import SEED
from dtlab.shell.lesson import Lesson
from dtlab.shell.settings import Choice
from dtlab.text import wording
from dtlab.text.translate import N_, _

SAMPLE = replace(SEED, id="sample", scope="page")
TABLE = Choice(
    "table",
    N_("Table"),
    default="shops",
    options={"shops": N_("Twelve made-up shops"), "chosen": N_("A sample, or your own")},
)


def shops_or_chosen(lesson: Lesson, needs: Needs) -> Dataset:
    with lesson.options(_("Table")):
        if TABLE.radio(label_visibility="collapsed") == "shops":
            return shops(SAMPLE.input())
    return lesson.data("penguins", needs)


def describe_shops() -> None:
    if TABLE.value == "shops":
        low, middle, high = map(wording.percent, sorted(set(CHANCES.values())))
        sentence = _(
            "In this made-up table the chance of buying is {low}, {middle} or {high}, "
            "by shop. Age and membership are noise."
        )
        st.caption(sentence.format(low=low, middle=middle, high=high))


@cached
def shops(seed: int) -> Dataset:
    data, answers = shop_visits(seed=seed), (_("no"), _("yes"))
    shop, age, member = data.schema.features
    features = (
        replace(shop, name=_("shop")),
        replace(age, name=_("age")),
        replace(member, name=_("member"), categories=answers),
    )
    return replace(data, schema=Schema(features, _("buys"), answers))
