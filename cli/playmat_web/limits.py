"""What one server will take. Past a limit it refuses at once, but bots and reviews wait."""

import time

from playmat_web.protocol import RefusedError

LARGEST_MESSAGE = 4_096
MOST_TABLES = 500
MOST_CONNECTIONS = 2_000
CONNECTIONS_PER_SEAT = 8
MOST_ONLOOKERS = 50
SECONDS_TO_GREET = 5.0
MOST_UNREAD_MESSAGES = 200
SECONDS_BETWEEN_PINGS = 20.0
"""A connection that has not answered one by the next is dropped."""

MESSAGES_PER_SECOND, MESSAGES_AT_ONCE = 40, 100
"""For each seat, and for a table's onlookers together."""
HOST_REQUESTS_PER_SECOND, HOST_REQUESTS_AT_ONCE = 20, 500
REPLAYS_PER_SECOND, REPLAYS_AT_ONCE = 1, 30
"""For each table."""

QUICK_JOBS_AT_ONCE, SECONDS_OF_A_TURN = 2, 3.0
"""So many bots think at once, besides those that have thought for longer than a turn."""
MOST_WORKERS = 16
MOST_REVIEWS_RUNNING = 2
SECONDS_TO_THINK = 600.0
SECONDS_TO_SAVE_AGAIN = 3.0
"""How long a bot's move waits, each time that it could not be saved."""


class Rate:
    """An allowance that is spent a request at a time, and fills again as time passes."""

    def __init__(self, per_second: float, at_once: float) -> None:
        self._per_second, self._at_once = per_second, at_once
        self._left, self._counted_at = at_once, time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._left = min(self._at_once, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        if self._left < 1:
            message = f"too fast: the limit is {self._per_second} a second"
            raise RefusedError(message, code="too-fast")
        self._left -= 1
