"""Making a new move or a reply, telling it, and asking for the replies that are due."""

from typing import Any

from playmat.house_rules.effects import announce
from playmat.house_rules.expressions import Scope
from playmat.house_rules.kinds import Names, Offer, Reply
from playmat.house_rules.legality import Legality
from playmat.kernel import ONLOOKER, Choices, Event


def make_offered_move(referee: Legality, scope: Scope, offer: Offer, names: Names) -> None:
    """Run its effects. Each seat is then told the cards in its text that it has come to see."""
    state, ledger, rule = referee.state, referee.ledger, referee.book.all[offer.number]
    seen = [zone for zone in state.kernel.zones if zone.is_seen_by(scope.seat)]
    knowing = [s for s in (ONLOOKER, *state.seats) if all(zone.is_seen_by(s) for zone in seen)]
    if isinstance(offer, Reply):
        question, *later = ledger.questions
        left = tuple([seat for seat in question.to_answer or () if seat != scope.seat])
        ledger.questions = (question._replace(to_answer=left), *later)
        scope.heading, scope.is_quiet = "", False
        if offer.together and _is_taken(referee, offer, names):
            return
    else:
        scope.use(rule.limit)
        offer.action.begin(scope)
        announce(scope)
    scope.names, scope.shown = names, dict.fromkeys(offer.secret, frozenset(knowing))
    offer.action.run(scope)
    if rule.reply is not None and offer is not rule.reply and state.result is None:
        rule.reply.queue(scope, names)
    if state.kernel.journal is not None and offer.secret:
        _retell(state.kernel.journal.events, offer, names, scope)


def _is_taken(referee: Legality, offer: Offer, names: Names) -> bool:
    """Whether an earlier one of several secret answers has taken a card that this one chose."""
    zones = {zone.name: zone for zone in referee.state.kernel.zones}
    return any(names[name] not in zones[names[f"@{name}"]] for name in offer.action.from_zone)


def _retell(events: list[Event], offer: Offer, names: Names, scope: Scope) -> None:
    moves = [n for n, event in enumerate(events) if event.kind in ("move", "choice-revealed")]
    if not moves:
        return
    told, by_seat = events[moves[-1]], dict[int, Any]()
    for seat in {ONLOOKER, *scope.state.seats} - {scope.seat}:
        text = offer.text(names, [name for name in offer.secret if seat not in scope.shown[name]])
        by_seat[seat] = {**told.details, "move": text, "does": offer.describe(text)}
    events[moves[-1]] = Event(told.kind, told.details, by_seat[ONLOOKER], told.watchers, by_seat)


def ask_next(referee: Legality, scope: Scope) -> bool:
    """Hand the decision to whoever must reply next. If nobody must, hand it back."""
    state, ledger, kernel = referee.state, referee.ledger, referee.state.kernel
    if ledger.interrupted is None:
        ledger.interrupted = state.seat, kernel.choices.waiting if kernel.choices else ()
        kernel.choices = None
    while ledger.questions:
        (question, *later), reply = ledger.questions, referee.asked()
        seats = reply.seats(scope, question) if question.to_answer is None else question.to_answer
        able = tuple([seat for seat in seats if reply.moves(scope, question.names, seat)])
        if not able:
            ledger.questions = tuple(later)
            continue
        to_answer = able if reply.together else seats[seats.index(able[0]) :]
        ledger.questions = (question._replace(to_answer=to_answer), *later)
        state.seat = able[0]
        if reply.together:
            state.choose_together(able)
        return True
    (state.seat, waiting), ledger.interrupted = ledger.interrupted, None
    kernel.choices = Choices(waiting, {}) if waiting else None
    return False
