"""Following a game that is played with real cards, some of which nobody has noted."""

from playmat.real.game import RealGame
from playmat.real.questions import Question, answer, next_question, take_back, unnamed_cards
from playmat.real.search import may_be_secret
