"""CART, grown a whole level at a time. It grows the same trees as dtcore/cart.py: read that first.

cart.py scores one candidate of one node at a time. Here one NumPy call serves every candidate of every node
at one depth. The rows are sorted once by each feature, and lie node by node in one array (level.py). Every
threshold then sends left the first few rows of its node, so one running sum describes them all.

    step in cart.py   for a whole level
    1. candidates     thresholds.py  `threshold_gains`: a cut after each sorted row
                      subsets.py     `AllSubsets`, `OrderedSubsets`: the ways to divide categories in two
    2. impurity       scoring.py     each `Scorer` turns running sums into the children's impurity,
    3. gain                          and `Scorer.cut_gains` that into the gain
    4. best split     thresholds.py  `score_thresholds` and categories.py `best_subsets`, for each feature;
                      grower.py      `LevelGrower._best_splits`, over all the features
    5. stopping       grower.py      `_open_nodes` before the search, `_stop_poor_splits` after it
    6. recursion      grower.py      the loop in `LevelGrower.grow`: `_divide` makes the children,
                      level.py       and `partition` moves their rows without disturbing the sort

nodes.py collects the nodes and writes them into a `Tree`. Start at `LevelGrower.grow`.

The words used throughout:

    ordering   the level's rows, node by node, and within each node sorted by one feature
    position   an index into an ordering; a node holds the same positions in every ordering
    cell       the rows of one category in one node; blanks form one more
    units      shares as large integers, which add without rounding (growth/segments.py)

On small data the cost lies in the number of NumPy calls, not in the rows, so a step that has nothing to do
is skipped.
"""
