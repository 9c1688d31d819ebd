"""``move: TEXT``"""

from pydantic import Field

from playmat.house_rules.kinds.keys import Text
from playmat.house_rules.kinds.offer import Offer
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.kinds.reply import ReplyKey, read_reply
from playmat.house_rules.kinds.rule import Rule
from playmat.house_rules.kinds.when import TriggerKeys


class NewMove(Rule):
    """A new move for each choice of the names in ``for``. The same seat then moves again."""

    key = "move"

    class Keys(TriggerKeys):
        move: Text = Field(description="its text, with each name of for in braces")
        reply: ReplyKey | None = Field(None, description="a move that seats must answer with")

    def __init__(self, keys: Keys, reader: Reader) -> None:
        super().__init__(keys, reader)
        self.offer = Offer(keys, reader, reader.context)
        self.limit = reader.limit("times", keys.times)
        secret = frozenset() if reader.is_old else self.offer.secret
        self.reply = read_reply(keys.reply, reader, self.offer.action, secret)
