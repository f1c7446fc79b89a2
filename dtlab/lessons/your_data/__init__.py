"""The page that turns a visitor's table into a tested tree, rules and exports.

`state` holds the open files and grows the tree, `controls` changes what is asked for, and `tabs` hands over
to one module for each tab: `tree`, `table`, `scores`, `importance`, `rules`, `rows`, `predict` and `export`.
"""
