"""A tree as IF-THEN rules."""

from dtcore.rules.leaves import rules_of
from dtcore.rules.rule import Rule, RuleSet, Support
from dtcore.rules.simplification import simplify

__all__ = ["Rule", "RuleSet", "Support", "rules_of", "simplify"]
