"""What a worker is sent, and when another is started."""

import asyncio
import random

import pytest

import playmat
from playmat_web import limits, worker
from playmat_web.workers import Workers
from serving import dealt


@pytest.fixture
def replays(monkeypatch):
    """A list that grows each time that a worker in this process replays a whole log."""
    replays, replay_lines = [], worker.replay_lines
    monkeypatch.setattr(worker, "replay_lines", lambda log: replays.append(1) or replay_lines(log))
    monkeypatch.setattr(worker, "_give_way_to_the_server", lambda: None)
    monkeypatch.setattr(worker, "_games", {})
    return replays


def step(game):
    """What a worker proposes when it is first sent only the log's last line."""
    job, records = {"type": "step", "game": "one", "seats": game.seats}, game.records
    answer = worker.Missing(len(records) - 1)
    while isinstance(answer, worker.Missing):
        answer = worker.do(job, answer.start, records[answer.start :])
    return answer


def test_a_worker_follows_moves_talk_undos_and_names_without_replaying(replays):
    game, rng = dealt("the-game", "human,greedy", variant="mulligan"), random.Random(1)
    while game.result is None:
        if game.seat == 1:
            game.play(move := rng.choice(game.legal_moves()))
            if not game.result:
                game.undo()
                game.say(1, "avoid up1")
                playmat.logs.history_of(game).reseat(game.seats, [f"At {game.moves}"])
                game.play(move)
        else:
            [record] = step(game)
            with playmat.Session(game) as session:
                session.step()
            assert record in game.records[-2:]
    assert (len(replays), game.moves > 12) == (1, True)


def test_a_worker_whose_proposal_came_too_late_starts_again(replays):
    game = dealt("the-game", "greedy,human")
    [proposal] = step(game)
    game.say(2, "avoid up1")
    game.play(next(move for move in game.legal_moves() if str(move) != proposal["move"]))
    [second] = step(game)
    playmat.Session(game).step()
    assert (second, len(replays)) == (game.records[-1], 2)


def test_a_bot_that_ponders_gives_up_its_turn(server, monkeypatch):
    async def test():
        workers = Workers()
        slow, quick = (
            asyncio.create_task(
                workers.ask({"type": "step", "seats": [bot]}, dealt("awkward", bot).records)
            )
            for bot in ("ponderer", "passer")
        )
        try:
            assert await quick == [{"seat": 1, "move": "pass"}]
            assert not slow.done()
        finally:
            slow.cancel()
            await asyncio.wait([slow])
            workers.close()

    monkeypatch.setattr(limits, "QUICK_JOBS_AT_ONCE", 1)
    monkeypatch.setattr(limits, "SECONDS_OF_A_TURN", 0.01)
    asyncio.run(test())
