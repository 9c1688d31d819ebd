"""How replays grow with a log's length: ``python tests/benchmarks/long_logs.py``.

Bots play dnup to more and more points. Each time is CPU time, the least of several runs.
"""

import gc
import io
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from time import process_time

import playmat
from playmat.records.page import to_html
from playmat.records.scenes import scene_of
from playmat_cli.commands.replay import replay

POINTS_TO_WIN = (4, 30, 120)
SEEKS = 200
RUNS = 3


def milliseconds(job):
    times = []
    for _ in range(RUNS):
        gc.collect()
        start = process_time()
        job()
        times.append(process_time() - start)
    return 1000 * min(times)


def seek(game):
    """All that the viewer works out, at positions spread over the game."""
    for step in range(SEEKS):
        moves = game.moves * step // SEEKS
        scene_of(game.at(moves).view(1), game.names)
        game.events(1, moves, moves + 1)


def print_json(log):
    with redirect_stdout(io.StringIO()):
        replay(str(log), as_json=True)


def measure(points, log):
    game = playmat.new_game("dnup", 4, seed=1, options={"points_to_win": points}, record=True)
    playmat.run(game, "greedy")
    playmat.save_log(game, log, force=True)
    return (
        game.moves,
        milliseconds(lambda: playmat.read_log(log)),
        milliseconds(lambda: seek(game)) / SEEKS,
        milliseconds(lambda: print_json(log)),
        milliseconds(lambda: to_html(game)),
        len(to_html(game).encode()) / 1000,
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        rows = [measure(points, Path(folder, "game.jsonl")) for points in POINTS_TO_WIN]
    headings = ("moves", "open, ms", "seek, ms", "JSON, ms", "page, ms", "page, kB")
    print("".join(f"{heading:>18}" for heading in headings))
    for row in rows:
        cells = (
            f"{value:,.5g} (x{value / usual:.1f})"
            for value, usual in zip(row, rows[0], strict=True)
        )
        print("".join(f"{cell:>18}" for cell in cells))


if __name__ == "__main__":
    main()
