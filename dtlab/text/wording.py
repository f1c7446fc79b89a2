"""Trees in words: numbers, conditions, questions, answers and paths. All of it is plain, unescaped text."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import singledispatch
from math import floor, inf, isfinite, isnan, log10

from dtcore.data.schema import Feature, Schema
from dtcore.tree.conditions import Interval, Membership, Missing
from dtcore.tree.splits import LEFT, CategorySplit, Split, ThresholdSplit
from dtcore.tree.tree import ROOT, Tree
from dtlab.text.translate import N_, _, ngettext, word

_EPOCH = datetime(1970, 1, 1)
_IMPURITY_NAMES = {
    "gini": N_("Gini"),
    "entropy": N_("entropy"),
    "log_loss": N_("entropy"),
    "squared_error": N_("MSE"),
    "absolute_error": N_("MAE"),
}
_STOP_TAGS = {
    "pure": N_("pure"),
    "empty": N_("empty"),
    "no_candidate": N_("identical"),
    "no_gain": N_("no gain"),
    "pruned": N_("pruned"),
    "small_children": N_("min leaf"),
    "max_depth": N_("max depth"),
    "min_samples_split": N_("few rows"),
    "min_impurity_decrease": N_("low gain"),
    "max_leaf_nodes": N_("max leaves"),
}

# Numbers


def exact(value: float) -> str:
    """The shortest text that reads back as the same float. Thresholds are always printed this way."""
    return repr(float(value) + 0.0).removesuffix(".0")


def number(value: float, digits: int = 4) -> str:
    """`digits` significant digits, but never fewer than the whole part has."""
    if value == 0 or not isfinite(value):
        return exact(value)
    if not 1e-5 <= abs(value) < 1e15:
        return f"{value:.{digits}g}"
    text = f"{value:.{max(0, digits - 1 - floor(log10(abs(value))))}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def fixed(value: float, decimals: int = 4) -> str:
    """A set number of decimals, for columns and for figures that change under the hand. Never "-0.00"."""
    return f"{value:z.{decimals}f}"


def percent(share: float, decimals: int = 0) -> str:
    """Only all is 100% and only none is 0%: a share just short of either gets more decimals."""
    while 0 < share < 1 and decimals < 6 and round(100 * share, decimals) in {0, 100}:
        decimals += 1
    return f"{share:z.{decimals}%}"


def date(seconds: float) -> str:
    """A moment as a date, with as much of the time of day as it needs."""
    moment = _EPOCH + timedelta(seconds=seconds)
    if moment.second or moment.microsecond:
        return moment.isoformat(" ")
    return moment.isoformat(" ", "minutes").removesuffix(" 00:00")


def cell(value: float, feature: Feature) -> str:
    """An encoded value, or a threshold, as people write it."""
    if isnan(value):
        return _("blank")
    if feature.is_categorical:
        return feature.categories[int(value)] if value >= 0 else _("a new category")
    return date(value) if feature.kind == "date" else exact(value)


def rows(count: float) -> str:
    return ngettext("{count} row", "{count} rows", 1 if count == 1 else 2).format(count=number(count))


def leaves(count: int) -> str:
    return ngettext("{count} leaf", "{count} leaves", count).format(count=count)


# Conditions


@singledispatch
def condition(held: object, schema: Schema) -> str:
    """One condition, such as "25 < age ≤ 40". A new kind of condition registers its own wording."""
    raise TypeError(f"No wording is registered for {type(held).__name__}.")


@condition.register
def _interval(held: Interval, schema: Schema) -> str:
    feature = schema.features[held.feature]
    if held.only_missing:
        return _("{feature} is blank").format(feature=feature.name)
    if held.any_value:
        return _("{feature} is not blank").format(feature=feature.name)
    return _or_blank(_bounds(held, feature), held.missing)


@condition.register
def _membership(held: Membership, schema: Schema) -> str:
    feature = schema.features[held.feature]
    if held.only_missing or (not held.seen and held.missing == Missing.LEARNED):
        return _("{feature} is blank").format(feature=feature.name)
    return _or_blank(_among(held.seen or held.codes, feature), held.missing)


def conditions(held: Iterable[object], schema: Schema) -> str:
    """Conditions that all hold, joined by "and"."""
    return _(" and ").join(condition(each, schema) for each in held)


def _bounds(held: Interval, feature: Feature) -> str:
    if held.low == -inf:
        return f"{feature.name} ≤ {cell(held.high, feature)}"
    if held.high == inf:
        return f"{feature.name} > {cell(held.low, feature)}"
    return f"{cell(held.low, feature)} < {feature.name} ≤ {cell(held.high, feature)}"


def _among(codes: Iterable[int], feature: Feature) -> str:
    names = [cell(code, feature) for code in sorted(codes)]
    if len(names) == 1:
        return f"{feature.name} = {names[0]}"
    return _("{feature} in {{{categories}}}").format(feature=feature.name, categories=", ".join(names))


def _or_blank(text: str, missing: Missing) -> str:
    return _("({condition} or blank)").format(condition=text) if missing == Missing.LEARNED else text


# Splits


@singledispatch
def question(split: Split, schema: Schema) -> str:
    """What a node asks, without a question mark. Of two branches, the left one is "yes"."""
    return condition(split.condition(LEFT, schema), schema)


@question.register
def _threshold_question(split: ThresholdSplit, schema: Schema) -> str:
    return condition(Interval(split.feature, high=split.threshold), schema)


@question.register
def _category_question(split: CategorySplit, schema: Schema) -> str:
    feature = schema.features[split.feature]
    if split.n_branches != 2:
        return feature.name
    if split.asks_if_missing:
        blank = _("{feature} is not blank") if split.groups[LEFT] else _("{feature} is blank")
        return blank.format(feature=feature.name)
    return _among(split.groups[LEFT], feature)


def edge_label(split: Split, branch: int, schema: Schema) -> str:
    """The answer to `question` that leads down a branch."""
    held = split.condition(branch, schema)
    feature = schema.features[split.features[0]]
    if split.n_branches == 2:
        label = _("yes") if branch == LEFT else _("no")
    elif isinstance(held, Membership):
        label = ", ".join(cell(code, feature) for code in sorted(held.seen))
    elif isinstance(held, Interval) and not held.only_missing:
        label = _bounds(held, Feature("·", feature.kind)).removeprefix("· ")
    else:
        label = ""
    if getattr(held, "missing", None) != Missing.LEARNED or getattr(split, "asks_if_missing", False):
        return label
    return _("{answer} or blank").format(answer=label) if label else _("blank")


# Nodes


def answer(tree: Tree, node: int) -> str:
    """What a node predicts, as a leaf."""
    if tree.schema.classes:
        return str(tree.schema.classes[tree.answer[node]])
    return number(tree.answer[node], answer_digits(tree))


def answer_digits(tree: Tree) -> int:
    """Four significant digits, and more where the targets are large beside their spread, as years are."""
    spread = float(tree.impurity[ROOT]) ** (0.5 if tree.criterion == "squared_error" else 1)
    size = abs(float(tree.answer[ROOT]))
    return min(15, max(4, 3 + floor(log10(size / spread)))) if size and spread > 0 else 4


def impurity_name(criterion: str) -> str:
    return _(_IMPURITY_NAMES.get(criterion, N_("impurity")))


def stop_tag(tree: Tree, node: int) -> str:
    """Why a leaf stopped, in a word or two; empty where there is no short form."""
    stop = tree.stops[node]
    return _(_STOP_TAGS.get(stop.code, "")) if stop else ""


def stop_reason(tree: Tree, node: int) -> str:
    """Why a leaf stopped, as a sentence."""
    stop = tree.stops[node]
    return word(stop) if stop else ""


def class_counts(weights: Sequence[float], schema: Schema) -> str:
    """The classes that are present, such as "49 × versicolor, 5 × virginica"."""
    present = [(weight, name) for weight, name in zip(weights, schema.classes, strict=True) if weight]
    return _(", ").join(_("{count} × {name}").format(count=number(n), name=name) for n, name in present)


def path_sentence(tree: Tree, node: int) -> str:
    """Why a row that ends at the node gets its answer."""
    if node == ROOT:
        return _("The tree asks nothing and answers {answer}.").format(answer=answer(tree, node))
    return _("Because {conditions}, the tree answers {answer}.").format(
        conditions=conditions(tree.region(node), tree.schema), answer=answer(tree, node)
    )
