"""What a rule's ``do`` can do. To add an effect, write a function marked with ``@effect``."""

from playmat.house_rules.effects import cards, endings, turns
from playmat.house_rules.effects.cards import texts_of
from playmat.house_rules.effects.compiler import COUNTS, compile_effect
from playmat.house_rules.effects.registry import EFFECTS
from playmat.house_rules.effects.story import SENTENCES, announce
from playmat.house_rules.effects.turns import TURN_EFFECTS
