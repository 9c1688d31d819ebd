"""How replays grow with a log's length: ``python tests/benchmarks/long_logs.py``.

Bots play dnup to more and more points. Each time is CPU time, the least of several runs. The
lengths take turns, so that a busy machine slows them alike.
"""

import gc
import io
import tempfile
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from time import process_time

import playmat
from playmat.display.page import to_html
from playmat.display.scenes import scene_of
from playmat_cli.commands.replay import replay

POINTS_TO_WIN = (4, 22, 64)
SEEKS = 200
RUNS = 7


def milliseconds(job):
    gc.collect()
    start = process_time()
    job()
    return 1000 * (process_time() - start)


def seek(game):
    """All that the viewer works out, at positions spread over the game."""
    for step in range(SEEKS):
        moves = game.moves * step // SEEKS
        scene_of(game.at(moves).view(1), game.names)
        game.events(1, moves, moves + 1)


def print_json(log):
    with redirect_stdout(io.StringIO()):
        replay(str(log), as_json=True)


def long_log(points, folder):
    game = playmat.new_game("dnup", 4, seed=1, options={"points_to_win": points}, record=True)
    playmat.run(game, "greedy")
    log = Path(folder, f"{points}.jsonl")
    playmat.save_log(game, log)
    return log


def measure(log):
    opening, printing = (milliseconds(partial(job, log)) for job in (playmat.read_log, print_json))
    game = playmat.read_log(log)
    seeking, drawing = (milliseconds(partial(job, game)) for job in (seek, to_html))
    return game.moves, opening, seeking / SEEKS, printing, drawing


def main():
    with tempfile.TemporaryDirectory() as folder:
        logs = [long_log(points, folder) for points in POINTS_TO_WIN]
        runs = [[measure(log) for log in logs] for _ in range(RUNS)]
        sizes = [len(to_html(playmat.read_log(log)).encode()) / 1000 for log in logs]
    best = [list(map(min, *times)) for times in zip(*runs, strict=True)]
    rows = [[*times, size] for times, size in zip(best, sizes, strict=True)]
    headings = ("moves", "open, ms", "seek, ms", "JSON, ms", "page, ms", "page, kB")
    print("".join(f"{heading:>17}" for heading in headings))
    for row in rows:
        growths = zip(row, rows[0], strict=True)
        print("".join(f"{value:,.4g} (x{value / usual:.1f})".rjust(17) for value, usual in growths))


if __name__ == "__main__":
    main()
