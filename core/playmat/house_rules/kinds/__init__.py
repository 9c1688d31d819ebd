"""The kinds of rule. Each has a file with its keys, its help and what it does.

To add one, extend in a new file the kind that acts at the same moment, and list it in ``KINDS``.
"""

from typing import Any

from playmat.errors import suggestion
from playmat.house_rules.kinds.allow import Allow
from playmat.house_rules.kinds.before import Before
from playmat.house_rules.kinds.forbid import Forbid
from playmat.house_rules.kinds.label import Label
from playmat.house_rules.kinds.new_move import NewMove
from playmat.house_rules.kinds.offer import Names, Offer
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.kinds.reply import Reply
from playmat.house_rules.kinds.rule import MoveRule, Rule
from playmat.house_rules.kinds.score import Score
from playmat.house_rules.kinds.set_options import SetOptions
from playmat.house_rules.kinds.use import Use
from playmat.house_rules.kinds.when import When
from playmat.house_rules.kinds.win import Win
from playmat.house_rules.mistakes import RuleMistakeError

KINDS: dict[str, type[Rule]] = {
    kind.key: kind
    for kind in (Forbid, Allow, SetOptions, When, Before, NewMove, Label, Score, Win, Use)
}

FOREIGN = "foreign"
"""In a log, this key of a rule lists the names in it that only another file declares."""


def kind_of(written: Any) -> type[Rule]:
    if not isinstance(written, dict):
        raise RuleMistakeError("a rule is a table, with a line rule: and a line such as forbid:")
    kinds = [key for key in KINDS if key in written]
    if len(kinds) > 1:
        message = f"this has both {kinds[0]} and {kinds[1]}; begin each rule with its own dash"
        raise RuleMistakeError(message + ", and give a condition as if", (kinds[1],))
    if not kinds:
        known = {key for kind in KINDS.values() for key in kind.Keys.names()}
        odd = next((key for key in written if key not in known), "")
        hint = suggestion(odd, KINDS)
        raise RuleMistakeError(f"this rule has no kind; {hint}", (odd,) if odd else ())
    return KINDS[kinds[0]]
