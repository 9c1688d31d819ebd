"""All that house rules may use in a game, with a line of help each."""

from collections.abc import Mapping
from typing import Any

from playmat.extensions import installed
from playmat.house_rules.effects import EFFECTS
from playmat.house_rules.expressions import LATER_TERMS, SEAT_TERMS
from playmat.house_rules.vocabulary import START, Vocabulary, as_written
from playmat.kernel import Setup, Shuffler, Term


def list_terms(setup: Setup) -> dict[str, Any]:
    """As JSON data. The setup's own house rules make no difference."""
    spec = setup.spec
    vocabulary = Vocabulary(spec, setup._replace(house_rules=None).deal(Shuffler(0)))
    vocabulary.look_for("")
    game, terms = vocabulary.game, vocabulary.terms
    hand = {"hand": "the cards of seat"} if "hands" in terms else {}
    return {
        "terms": {
            **{name: about for name, (_, about) in (SEAT_TERMS | LATER_TERMS).items()},
            **hand,
            **_with_help(terms),
            "options.NAME": "an option's value for seat; in while, before any set",
            **{f"CARD.{name}": about for name, about in game.card.items()},
        },
        "moves": {
            name: {
                "help": kind.help,
                "terms": _with_help(kind.terms),
                "allow": bool(kind.allowable),
            }
            for name, kind in vocabulary.moves.items()
        },
        "events": {START: [], **{name: list(of or ()) for name, of in vocabulary.events.items()}},
        "effects": {
            **{f"{name}({takes})": about for name, (takes, about, _) in EFFECTS.items()},
            **{f"{name}()": own.help for name, own in game.effects.items()},
            "NAME += N": "changes a counter or a changeable fact; so do -= and =",
        },
        "zones": [*hand, *_with_help({name: t for name, t in terms.items() if t.zone})],
        "changeable": list(_with_help({name: t for name, t in terms.items() if t.write})),
        "set": list(game.changing_options),
        "seats": list(game.seat_options),
        "use": {name: rule.sentence for name, rule in installed().rules(spec).items()},
    }


def _with_help(terms: Mapping[str, Term]) -> dict[str, str]:
    return {
        as_written(name, term): term.help
        + (": " + ", ".join(f'"{word}"' for word in term.words) if term.words else "")
        for name, term in terms.items()
    }
