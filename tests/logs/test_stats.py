from pathlib import Path
from random import Random

import playmat
from playmat.logs import remember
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
        [record] = personal_records(reversed(playmat.saved_logs()), None, name, print)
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
