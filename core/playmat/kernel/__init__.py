"""What every card game shares: zones, chance, turns, views and the checked game."""

from playmat.kernel.arranging import first_cards, refill, remember, remembered_by
from playmat.kernel.bot import Advice, Bot, lazy_bot
from playmat.kernel.cards import HIDDEN, NamedCard, in_order, is_two_ended, upright
from playmat.kernel.chance import Shuffler, StackedDeck, card_names, read_cards
from playmat.kernel.choices import move_event
from playmat.kernel.copying import copy_state
from playmat.kernel.events import Event, Journal
from playmat.kernel.game import (
    LONGEST_MOVE,
    Game,
    checked_move,
    require_seat,
    require_to_move,
    require_unfinished,
    setup_of,
    state_of,
    talked_since_last_move,
    tidy,
    view_for,
)
from playmat.kernel.look import Look
from playmat.kernel.loop import ROUND_END, STUMBLES, TURN, settle
from playmat.kernel.memory import ONLOOKER
from playmat.kernel.narration import narrate
from playmat.kernel.notation import PROMPT_WORDS, Notation
from playmat.kernel.options import ADDED_LATER, ADDITIVE, Options
from playmat.kernel.outline import Outline, Part, visible_card
from playmat.kernel.parts import Choices
from playmat.kernel.remarks import Remark
from playmat.kernel.result import CUT_OFF, Result, Teams, best_seats, whole_teams
from playmat.kernel.rules import Rules
from playmat.kernel.sampling import can_move, fill, is_possible, misfit_of
from playmat.kernel.scene import Face, Group, Note, Scene
from playmat.kernel.shortcuts import shortcut, shortcut_of
from playmat.kernel.spec import HIGHEST_MOVE_CAP, MOVE_CAP, GameSpec, HouseRules, Setup
from playmat.kernel.talk import CLEAR, phrases, remarks_after
from playmat.kernel.terms import Effect, MoveKind, PythonRule, Term, Terms
from playmat.kernel.turns import neighbour
from playmat.kernel.unseen import Pool
from playmat.kernel.values import holds_zones, plain, to_json
from playmat.kernel.view import View
from playmat.kernel.zones import Seen, Zone
