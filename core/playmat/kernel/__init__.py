"""What every card game shares: zones, chance, turns, views and the checked game."""

from playmat.kernel.access import (
    cards_of,
    choices_of,
    copy_state,
    deck_of,
    dice_of,
    faces_of,
    holds_of,
    is_face_down,
    is_ordered,
    is_private,
    is_remembered,
    journal_of,
    kept_from,
    outcomes_of,
    sees,
    set_shuffler,
    shuffles_made,
    start_journal,
    zones_of,
)
from playmat.kernel.bot import Advice, Bot, lazy_bot
from playmat.kernel.cards import HIDDEN, is_two_ended, upright
from playmat.kernel.chance import Shuffler, StackedDeck, card_names, read_cards
from playmat.kernel.choices import move_event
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
from playmat.kernel.memory import ONLOOKER
from playmat.kernel.narration import narrate
from playmat.kernel.notation import PROMPT_WORDS, Notation
from playmat.kernel.options import ADDED_LATER, ADDITIVE, Options
from playmat.kernel.remarks import Remark
from playmat.kernel.result import CUT_OFF, Result
from playmat.kernel.rules import Rules
from playmat.kernel.sampling import is_possible
from playmat.kernel.scene import Face, Group, Scene
from playmat.kernel.shortcuts import shortcut, shortcut_of
from playmat.kernel.spec import HIGHEST_MOVE_CAP, MOVE_CAP, GameSpec, Setup
from playmat.kernel.talk import CLEAR, phrases
from playmat.kernel.terms import HouseRules, MoveKind, PythonRule, Term, Terms
from playmat.kernel.values import to_json
from playmat.kernel.view import View
from playmat.kernel.zones import Seen, Zone
