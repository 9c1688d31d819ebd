"""An outside bot for any game: it makes the move that takes the most words to write.

playmat play dnup --seats "exec:python docs/examples/outside_bot.py,greedy"
"""

import json
import sys

greeting = json.loads(sys.stdin.readline())
if greeting["protocol"] != 1:
    sys.exit("this bot speaks protocol 1")

for line in sys.stdin:
    position = json.loads(line)
    if position["result"] is not None:
        break
    print(max(position["legal"], key=lambda move: len(move.split())), flush=True)
