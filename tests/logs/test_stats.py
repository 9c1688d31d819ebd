import os
import shutil
from datetime import datetime
from pathlib import Path
from random import Random

import pytest

import playmat
from playmat.logs import remember
from playmat.logs.text import as_lines
from playmat.stats import nearest_level, personal_records


def save(bot, seed, name="the-game", seats="human", *, undo=False, names=(), **settings):
    """A game in which the people play as a bot would."""
    game = playmat.new_game(name, 2, seed=seed, record=True, **settings)
    with playmat.Session(game, seats, names=names) as session:
        session.advance()
        while game.result is None:
            game.play(playmat.make_bot(name, bot).choose(game.view(game.seat), Random(0)))
            session.advance()
    if undo:
        moves = [record["move"] for record in game.records if "move" in record]
        game.undo(game.moves)
        for move in moves:
            game.play(move)
    path = Path(f"{name}-{len(playmat.saved_logs()):02}.jsonl")
    playmat.save_log(game, path)
    day = 1_700_000_000 + 86_400 * len(playmat.saved_logs())
    os.utime(path, (day, day))
    remember(path)
    return game


def test_the_record_has_wins_streaks_and_the_best_score_of_each_variant(cli):
    easy = {"options": {"win_at": 12}}
    results = [save("greedy", seed, **easy).result for seed in range(2)]
    save("greedy", 9, variant="expert")
    cli("play", "the-game", "--no-input", "--variant", "expert")
    cli("play", "the-game", "--seats", "greedy")
    mine, expert = cli("stats", "--json").lines
    assert (mine["variant"], mine["games"], mine["level"]) == ("win_at=12", 2, None)
    assert mine["wins"] == sum(bool(result.winners) for result in results)
    assert mine["best_score"] == min(result.scores[0] for result in results)
    assert (expert["variant"], expert["streak"], expert["unfinished"]) == ("expert", -1, 1)
    assert "Won 0 of 1" in cli("stats", "the-game").out
    assert cli("stats", "dnup", "--json").lines == []


def test_streaks_follow_the_order_of_play_for_the_person_named():
    games = [save("greedy", seed, "dnup", names=["Ann", "Bob"]) for seed in range(8)]
    for name, seat in ((None, 1), ("bob", 2)):
        [record] = personal_records(playmat.saved_logs(), None, name, print)
        marks = "".join("w" if seat in game.result.winners else "l" for game in games)
        assert record.longest_streak == max(map(len, marks.split("l")))
        latest = len(marks) - len(marks.rstrip(marks[-1]))
        assert record.streak == (latest if marks[-1] == "w" else -latest)


def test_a_look_ahead_is_counted_apart_and_a_game_that_a_bot_finished_not_at_all(cli):
    save("greedy", 1, undo=True)
    cli("play", "the-game", "--no-input")
    cli("resume", "last", "--seats", "greedy")
    cli("resume", "last", "--seats", "human")
    Path("broken.jsonl").write_text("{}")
    remember(Path("broken.jsonl"))
    run = cli("stats", "--json")
    assert [(line["games"], line["with_undo"]["games"]) for line in run.lines] == [(0, 1)]
    assert (run.status, "broken.jsonl" in run.err) == (0, True)


def test_the_nearest_level_is_the_one_that_played_and_the_search_is_bounded(monkeypatch):
    monkeypatch.setattr("playmat.stats.levels._DEALS", 3)
    for bot, name in (("beginner", "Ann"), ("skilled", "Bob")):
        for seed in range(3):
            save(bot, seed, names=[name], variant="silent")  # A level would talk, and they do not.
        [record] = personal_records(playmat.saved_logs(), None, name, print)
        assert nearest_level(record, 600).name == bot
    assert nearest_level(record, 0) is None


def lose_win_win():
    """Three games of dnup, as seat 1 ends them."""
    games = [
        playmat.new_game("dnup", 2, seed=seed, variant="quick", record=True) for seed in range(12)
    ]
    won = {True: [], False: []}
    for game in games:
        won[1 in playmat.run(game, "greedy").winners].append(game)
    return won[False][0], *won[True][:2]


def play_out(cli, game, log, start=0, stop=None):
    moves = [record["move"] for record in game.records if "move" in record][start:stop]
    new = ["play", "dnup", "--seats", "human", "--seed", game.seed, "--variant", "quick", "--log"]
    run = cli(*(["resume"] if start else new), log, "--script", "-", stdin="\n".join(moves))
    assert run.status == 0, run.err


def streak(cli):
    [record] = cli("stats", "--json").lines
    return record["games"], record["streak"]


def test_games_count_once_and_in_the_order_in_which_they_were_finished(cli, monkeypatch):
    monkeypatch.setattr("playmat.stats.levels._DEALS", 0)
    lost, won, won_last = lose_win_win()
    play_out(cli, won_last, "c.jsonl", stop=1)
    play_out(cli, lost, "a.jsonl")
    play_out(cli, won, "b.jsonl")
    play_out(cli, won_last, "c.jsonl", start=1)
    os.utime("a.jsonl", (2e9, 2e9))
    assert streak(cli) == (3, 2)
    shutil.copy("a.jsonl", Path(os.environ["PLAYMAT_DATA"], "copy.jsonl"))
    remember(Path(os.environ["PLAYMAT_DATA"], "copy.jsonl"))
    for words in ((), ("--log", "again.jsonl"), ("--names", "Ann")):
        assert cli("resume", "a.jsonl", "--no-input", *words).status == 0
        assert streak(cli) == (3, 2)


def test_a_seat_that_was_given_to_a_bot_after_the_end_keeps_its_game(cli):
    play_out(cli, lose_win_win()[1], "g.jsonl")
    with Path("g.jsonl").open("a") as log:
        log.write('{"seats": ["greedy", "human"]}\n')
    assert streak(cli) == (1, 1)


def test_a_game_from_a_set_position_is_in_no_record(cli):
    save("greedy", 1, position={"hand1": [5], "hand2": [6], "draw": 0})
    assert (cli("stats", "--json").lines, len(cli("logs", "--json").lines)) == ([], 1)


def test_a_partners_win_is_a_win(cli):
    games = [playmat.new_game("dnup", seed=n, variant="teams", record=True) for n in range(2)]
    for game in games:
        playmat.run(game, "greedy")
        header, *rest = game.records
        log = Path(f"{game.seed}.jsonl")
        log.write_text(as_lines([header, *(r for r in rest if "seats" not in r)]))
        remember(log)
    wins = [cli("stats", "--as", seat, "--json").lines[0]["wins"] for seat in (1, 2, 3, 4)]
    assert (wins[:2], sum(wins)) == (wins[2:], 4)


def test_the_best_score_is_by_the_rules_in_force(cli):
    rule = "{rule: Most cards left, score: score, best: highest}"
    Path("most.yaml").write_text(f"game: the-game\nrules: [{rule}]")
    scores = [save("greedy", seed, variant="most.yaml").result.scores[0] for seed in (1, 2)]
    assert cli("stats", "--json").lines[0]["best_score"] == max(scores) > min(scores)


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("", [3, 2, 1, 0]),
        ("dnup", [1, 0]),
        ("--variant Quick", [1, 0]),
        ("--variant expert --variant on_fire", [2]),
        ("--variant standard", [3]),
        ("--name zoë", [1]),
        ("--name ann --name greedy", [0]),
        ("--result unfinished", [3]),
        ("--result finished --limit 2", [2, 1]),
        ("--result won", [1]),
        ("--result lost", [2, 0]),
        ("--result lost --name Ann", [1, 0]),
        ("--since 2024-03-02 --until 2024-03-03", [2, 1]),
        ("cursed --result won", []),
    ],
)
def test_logs_finds_a_game_again(cli, words, found):
    lost, won, _ = lose_win_win()
    stuck = playmat.new_game("the-game", seed=1, variant=["expert", "on-fire"], record=True)
    playmat.run(stuck, "random")
    games = [lost, won, stuck, playmat.new_game("cursed", seed=1, record=True)]
    seatings = [{"names": ["Ann"], "seats": ["human", "greedy"]}, {"names": ["Zoë", "Ann"]}, {}, {}]
    for number, (game, seating) in enumerate(zip(games, seatings, strict=True)):
        header, *rest = game.records
        log = Path(f"{number}.jsonl")
        log.write_text(as_lines([header | seating, *(r for r in rest if "seats" not in r)]))
        os.utime(log, (datetime(2024, 3, 1 + number, 23, 59).timestamp(),) * 2)
        remember(log)
    rows = cli("logs", *words.split(), "--json").lines
    assert [int(Path(row["log"]).stem) for row in rows] == found


def test_logs_names_the_variant_and_the_players_and_folds_no_name(cli, root):
    old = Path(shutil.copy(root / "tests/logs/dnup-seeded.jsonl", "x" * 90))
    remember(old)
    words = ["--variant", "family", "--set", "win_at=3", "--names", "Ann", "--no-input"]
    cli("play", "quick-and-easy", *words)
    new, older = cli("logs", "--json").lines
    assert (new["variant"], new["names"]) == ("family win_at=3", ["Ann", "Seat 2"])
    assert older["variant"] == "standard"
    shown = cli("logs").out
    assert Path(new["log"]).stem in shown.split() and str(old.absolute()) in shown
