"""Each check of the kit fails on a game that is broken in just that way."""

import random
import re
from pathlib import Path

import pytest

import faulty_games as faulty
import playmat
from playmat import CheckError, GameSpec, InputError
from playmat.extensions.registry import Registry
from playmat.kernel import PROMPT_WORDS
from playmat.testing import check_game, kit
from playmat.variants.resolving import set_up
from playmat_cli.prompt.commands import WORDS


@pytest.fixture(scope="module")
def configs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("configs")
    (folder / "standard.yaml").write_text("game: tiny\nplayers: 2-3\noptions: {hand_size: 2}\n")
    return folder


@pytest.fixture
def tiny(configs):
    def spec(**parts):
        sound = {"rules": faulty.Sound, "options": faulty.SoundOptions, "notation": faulty.Words()}
        return GameSpec(name="tiny", title="Tiny", configs=configs, **sound | parts)

    return spec


def failure(spec, games=4):
    with pytest.raises(CheckError) as caught:
        check_game(spec, 2, games=games)
    return str(caught.value)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "rules",
    [
        faulty.Sound,
        faulty.ShowsByRule,
        faulty.ScoresThenDealsAgain,
        faulty.PeeksAndSteals,
        faulty.PlayersInATuple,
        faulty.Dice,
        faulty.TwoDecks,
        faulty.FacesOutward,
        faulty.ChoosesTogether,
    ],
)
def test_a_sound_game_passes_and_the_random_module_is_left_alone(tiny, rules):
    before = random.getstate()
    check_game(tiny(rules=rules), games=4)
    assert random.getstate() == before


FAULTS = [
    ("setup", {"rules": faulty.CrashesInSetup}, r"KeyError: 'dealer' \(in setup, faulty_games"),
    ("cards", {"rules": faulty.LosesACard}, "cards in no zone"),
    ("cards", {"rules": faulty.MakesACard}, "cards from nowhere"),
    ("ending", {"rules": faulty.ScoresOneSeat}, "1 scores for 2 seats"),
    ("ending", {"rules": faulty.ScoresHalves}, "not all whole numbers"),
    ("ending", {"rules": faulty.CountsSeatsFromZero}, r"winners \[0\]"),
    ("moves", {"rules": faulty.LeavesNoMove}, "has no legal move"),
    ("moves", {"rules": faulty.ListsTwice}, "listed twice"),
    ("moves", {"rules": faulty.RefusesAListedMove}, "why_illegal says: not that one"),
    ("moves", {"rules": faulty.AllowsAnUnlistedMove}, "why_illegal allows it"),
    ("moves", {"rules": faulty.CrashesOnAMove}, "ZeroDivisionError"),
    ("moves", {"rules": faulty.ChangesWhenAsked}, "changed the game; self.totals"),
    ("notation", {"notation": faulty.Misreading()}, "'bury .*' is read back as 'play "),
    ("determinism", {"rules": faulty.ShufflesByItself}, "gave another game; zone deck"),
    ("determinism", {"rules": faulty.RollsUnseenDice}, "use the random module"),
    ("determinism", {"rules": faulty.FollowsASet}, "PYTHONHASHSEED.*the legal moves"),
    ("copies", {"rules": faulty.SharesItsTotals}, "a copy changed the game; self.totals"),
    ("samples", {"rules": faulty.MovesCardsByHand}, r"remembers \d+ in buried, where it is not"),
    ("samples", {"rules": faulty.RulesOutTheTruth}, "really in deck"),
    ("samples", {"rules": faulty.HoldsTooLittle}, "really in hand"),
    ("samples", {"rules": faulty.GuessesByWhim}, "deck"),
    ("positions", {"rules": faulty.KeepsAPrivateCount}, "the fact totals.*load_position"),
    ("replay", {"options": faulty.DriftingOptions}, "log"),
    ("telling", {"notation": faulty.Stammering()}, "KeyError: 'card'"),
    ("telling", {"display": faulty.adds_up_hidden_cards}, "TypeError"),
    ("bots", {"bots": {"greedy": faulty.Cheat}}, "play 99"),
    ("secrets", {"rules": faulty.KeepsTheNextCard}, "changes self.coming"),
    ("secrets", {"rules": faulty.KeepsAPrivateSecret}, "before the deal changes self._dealt"),
    ("secrets", {"rules": faulty.NotesTheBuriedCard}, "before bury .* changes self.last"),
    ("secrets", {"rules": faulty.CountsAHiddenHand}, "changes self.odd"),
    ("secrets", {"rules": faulty.TellsTheDraw}, "changes the narration.*draws"),
    ("secrets", {"rules": faulty.TellsOneCardOfMany}, "changes the narration.*peek"),
    ("secrets", {"rules": faulty.PeeksToListMoves}, "changes the legal moves"),
    ("secrets", {"rules": faulty.TellsWhereACardIs}, "changes the answer to.*in the deck"),
    ("secrets", {"notation": faulty.Unmasked()}, "changes the move as shown.*bury"),
    ("secrets", {"notation": faulty.Foretelling()}, "changes the move as shown.*hoping"),
    ("secrets", {"rules": faulty.SharesItsPlayers}, r"self._people leads to the real hand\d"),
    ("cards", {"rules": faulty.LosesADie}, "3 dice where the game began with 4"),
    ("cards", {"rules": faulty.AddsToADie}, r"cup\d holds [789], which is no face"),
    ("secrets", {"rules": faulty.TellsTheRoll}, "in the roll after .* changes the narration"),
    ("secrets", {"rules": faulty.CountsTheFirstRoll}, "before the deal changes self.pips"),
    ("samples", {"rules": faulty.LabelsNoDeck}, "a sample mixes them in"),
    ("telling", {"display": faulty.needs_a_seat}, "for an onlooker.*KeyError: 0"),
    ("samples", {"rules": faulty.LabelsHalfADeck}, "a sample mixes them in"),
    ("secrets", {"rules": faulty.ChangesDecksByHand}, "changes the unseen cards of deck spare"),
    ("secrets", {"rules": faulty.SeesItsOwnHand}, "seat 1 must never know the cards of hand1"),
    ("secrets", {"rules": faulty.TakesBackAKnownCard}, "seat 1 must never know the cards of hand1"),
    ("secrets", {"rules": faulty.OffersTheActiveHand}, "from seat 2 anew changes the legal moves"),
    ("moves", {"rules": faulty.AsksTooEarly}, "call choose_together last"),
    ("secrets", {"rules": faulty.BidsInAnAttribute}, "self.bid shows it"),
    ("notation", {"rules": faulty.SaysAsAMove}, "say uno clashes with a reserved word: say begins"),
    ("notation", {"rules": faulty.NumbersAMove}, "play #2 clashes .* # begins a comment"),
    ("telling", {"display": faulty.draws_half_a_column}, "has 1.5 columns"),
    ("telling", {"display": faulty.writes_a_bare_note_on_a_back}, "notes are a list"),
]


@pytest.mark.parametrize(("check", "parts", "words"), FAULTS)
def test_a_broken_game_fails_the_right_check(tiny, check, parts, words):
    first_line = failure(tiny(**parts)).splitlines()[0]
    assert first_line.startswith(f"tiny fails the check of {check}: ")
    assert re.search(words, first_line)


def test_the_kernel_knows_the_words_of_the_prompt():
    assert {*PROMPT_WORDS, "say"} == set(WORDS)


@pytest.fixture
def reproduce(monkeypatch):
    """Play the script at the end of a failure, as if its game were installed."""

    def play(spec, message):
        monkeypatch.setattr(Registry, "game", lambda self, name: spec)
        Path("failure.txt").write_text(message.partition("\n\n")[2])
        return playmat.run_script("failure.txt")

    return play


def test_the_script_stops_where_the_card_is_lost(tiny, reproduce):
    spec = tiny(rules=faulty.LosesACard)
    message = failure(spec, games=10)
    game = reproduce(spec, message)
    cards = [sum(map(len, game.at(n).view(None).zones.values())) for n in range(game.moves + 1)]
    assert cards == [16] * game.moves + [15]
    assert game.moves == 3


def test_the_script_of_a_crash_crashes(tiny, reproduce):
    spec = tiny(rules=faulty.CrashesOnAMove)
    with pytest.raises(ZeroDivisionError):
        reproduce(spec, failure(spec, games=10))


def test_an_endless_game_fails_with_a_short_script(tiny, reproduce, monkeypatch):
    monkeypatch.setattr(kit, "set_up", lambda *terms: set_up(*terms)._replace(move_cap=300))
    spec = tiny(rules=faulty.NeverEnds)
    message = failure(spec)
    assert "the check of ending: play does not end by itself" in message
    assert len(message.splitlines()) < 10
    assert reproduce(spec, message).result.ending == "move-cap"


def test_a_game_that_no_other_process_can_import_is_checked_with_a_warning(tiny):
    class Local(faulty.Sound):
        pass

    with pytest.warns(UserWarning, match="another hash seed was not tried"):
        check_game(tiny(rules=Local), games=1)


@pytest.mark.parametrize("games", [0, -1, True, 1.5, 10**9])
def test_a_count_of_games_that_would_check_nothing_or_never_end_is_refused(tiny, games):
    with pytest.raises(InputError, match="number of games"):
        check_game(tiny(), games=games)
