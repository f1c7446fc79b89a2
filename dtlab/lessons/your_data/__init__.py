"""The page that turns a visitor's table into an honest tree, rules and exports."""
