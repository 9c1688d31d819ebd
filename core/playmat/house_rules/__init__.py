"""House rules: their expressions, the kinds of rule, and joining them to a game."""

from playmat.house_rules.book import RuleBook, rule_book
from playmat.house_rules.listing import list_terms
from playmat.house_rules.mistakes import RuleFailedError, RuleMistakeError, RuleMistakesError
from playmat.house_rules.reading import KEYS_OF_KINDS, is_name
from playmat.house_rules.vocabulary import EFFECTS
