"""``before: KIND``"""

from pydantic import Field

from playmat.house_rules.kinds.keys import Text
from playmat.house_rules.kinds.when import Trigger, TriggerKeys


class Before(Trigger):
    """Acts just before such a move is made, so before it can hand the turn on."""

    key = "before"

    class Keys(TriggerKeys):
        before: Text = Field(description="a kind of move")
