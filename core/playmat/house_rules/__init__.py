"""House rules. ``book.py`` reads them once, and ``referee.py`` applies them to each game.

``kinds/`` has a file for each kind of rule, ``effects/`` what a rule can do, and ``expressions/``
the language of their conditions.
"""

from playmat.house_rules.additions import PER_WHAT, DeckKeys, ZoneKeys
from playmat.house_rules.effects import EFFECTS
from playmat.house_rules.expressions import is_name
from playmat.house_rules.kinds import FOREIGN, KINDS
from playmat.house_rules.mistakes import RuleFailedError, RuleMistakeError, RuleMistakesError
from playmat.house_rules.referee import referee_of
from playmat.house_rules.rule_set import RuleSet, read_rules
from playmat.house_rules.scenes import rule_tips
from playmat.house_rules.term_list import list_terms
