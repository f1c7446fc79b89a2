"""Documents that read the same on a page of the app and in print: worked solutions and worksheets."""

from dtlab.paper.markup import Markup, block, fold, join, paragraph, table, tag, working
from dtlab.paper.output import printable, show_paper
from dtlab.paper.pictures import partition_picture, tree_outline, tree_picture
from dtlab.paper.rows import rows_table

__all__ = [
    "Markup", "block", "fold", "join", "paragraph", "partition_picture", "printable", "rows_table",
    "show_paper", "table", "tag", "tree_outline", "tree_picture", "working",
]  # fmt: skip
