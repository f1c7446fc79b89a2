"""Write a model file. The names here are the format's own, and stay when the code's names change."""

import json
from math import inf

from dtcore.data.profile import ColumnProfile
from dtcore.data.schema import Feature
from dtcore.learners.saved import SavedModel
from dtcore.tables.options import ReadOptions
from dtcore.tree.inspection import PlainSplit, plain_splits
from dtcore.tree.splits import SHARED, RangeSplit, ThresholdSplit
from dtcore.tree.tree import Tree

FORMAT = "decision-tree-lab"
VERSION = 1
ALL_BRANCHES = "shared"


def to_json(model: SavedModel | Tree) -> str:
    """One line for each feature and each node. Floats are written so that they read back exactly."""
    model = SavedModel(model) if isinstance(model, Tree) else model
    tree, schema, profile = model.tree, model.tree.schema, model.profile
    head = {
        "format": FORMAT,
        "version": VERSION,
        "criterion": tree.criterion,
        "target": schema.target,
        "classes": schema.classes,
        "reading": _reading(model.reading),
    }
    lists = {
        "features": list(map(_feature, schema.features, profile or [None] * len(schema.features))),
        "nodes": [_node(tree, node, split) for node, split in enumerate(plain_splits(tree))],
    }
    entries = [f' "{key}": {_dump(value)}' for key, value in head.items()]
    entries += [f' "{key}": [\n  ' + ",\n  ".join(map(_dump, items)) + "\n ]" for key, items in lists.items()]
    return "{\n" + ",\n".join(entries) + "\n}\n"


def _reading(options: ReadOptions) -> dict[str, object]:
    by_column = {"kinds": options.kinds, "units": options.units, "styles": options.styles}
    optional = {"separator": options.separator} | {key: list(each.items()) for key, each in by_column.items()}
    given = {key: value for key, value in optional.items() if value}
    return {"decimal": options.decimal, "day_first": options.day_first, **given}


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, default=lambda scalar: scalar.item())


def _feature(feature: Feature, profile: ColumnProfile | None) -> dict[str, object]:
    entry: dict[str, object] = {"name": feature.name, "kind": feature.kind}
    if feature.is_categorical:
        entry["categories"] = feature.categories
    if profile is not None:
        entry["training"] = {
            "missing": profile.missing_share,
            "range": profile.span,
            "absent": profile.absent,
        }
    return entry


def _node(tree: Tree, node: int, split: PlainSplit | None) -> dict[str, object]:
    entry = {
        "rows": tree.n_rows[node],
        "weight": tree.weight[node],
        "value": tree.value[node].tolist(),
        "impurity": tree.impurity[node],
    }
    if split is not None:
        return entry | {"split": _split(split), "children": list(tree.children(node))}
    stop = tree.stops[node]
    return entry | {"stop": {"code": stop.code, "reason": str(stop)}} if stop else entry


def _split(split: PlainSplit) -> dict[str, object]:
    test: dict[str, object]
    if isinstance(split, ThresholdSplit):
        test = {"kind": "threshold", "threshold": _edge(split.threshold)}
    elif isinstance(split, RangeSplit):
        test = {"kind": "ranges", "edges": list(map(_edge, split.edges))}
    else:
        test = {"kind": "categories", "groups": split.groups, "other": _branch(split.other)}
    return {
        "feature": split.feature,
        **test,
        "missing": _branch(split.missing),
        "saw_missing": split.saw_missing,
    }


def _edge(value: float) -> float | None:
    """JSON has no infinity."""
    return None if value == inf else value


def _branch(branch: int) -> int | str:
    return ALL_BRANCHES if branch == SHARED else branch
