"""What a replay page costs as a game grows: ``python tests/benchmarks/pages.py``.

Each pair is a usual game, and one with ten times its deck, players or length. The job is the
cards and their notes that one view shows, with all hands open, over every position. Time is CPU
time; memory is the peak that Python allocates, in a second run.
"""

import tempfile
import tracemalloc
from pathlib import Path
from time import process_time

import playmat
from playmat.display import scene_at

GAMES = {
    "The Game for 2": ("the-game", 2, {}),
    "ten times the deck": (
        "the-game",
        2,
        {"highest_card": 981, "ascending_rows": 9, "descending_rows": 9},
    ),
    "ten times the players": ("the-game", 20, {"highest_card": 281, "hand_size": 7}),
    "dnup for 3": ("dnup", 3, {}),
    "ten times the length": ("dnup", 3, {"points_to_win": 40}),
}


def measure(name, players, options):
    with tempfile.TemporaryDirectory() as folder:
        variant = Path(folder, "large.yaml")
        variant.write_text(f"game: {name}\nplayers: {players}\n")
        game = playmat.new_game(
            name, players, seed=1, variant=variant, options=options, record=True
        )
    playmat.run(game, "greedy")
    bands = (band for moves in range(game.moves + 1) for band in scene_at(game, None, moves).bands)
    job = sum(1 + len(face.notes) for band in bands for group in band for face in group.faces)
    start = process_time()
    size = len(playmat.to_html(game).encode())
    seconds = process_time() - start
    tracemalloc.start()
    playmat.to_html(game)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return game.moves, job, seconds, peak, size


def main():
    measure("dnup", 2, {"points_to_win": 1})  # The imports are no part of it.
    print("| game | moves | job | time | memory | page |\n" + "|---" * 6 + "|")
    for label, game in GAMES.items():
        moves, job, seconds, peak, size = measure(*game)
        if not label.startswith("ten"):
            usual = job, seconds, peak
        times = [f"{new / old:.1f}x" for new, old in zip((job, seconds, peak), usual, strict=True)]
        print(
            f"| {label} | {moves:,} | {times[0]} | {seconds:.2f} s, {times[1]} "
            f"| {peak / 1e6:.1f} MB, {times[2]} | {size / 1e3:,.0f} kB |",
            flush=True,
        )


if __name__ == "__main__":
    main()
