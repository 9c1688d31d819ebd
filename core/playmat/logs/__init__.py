"""The recorded game, the file that it is saved in, and the user's saved games."""

from playmat.logs.history import Record
from playmat.logs.reader import load_log, read_log, replay_lines, split_log
from playmat.logs.recorded import (
    LOG_FORMAT,
    RecordedGame,
    events_for,
    history_of,
    require_history,
    require_position,
)
from playmat.logs.saved import find_log, fresh_log_path, remember, saved_logs
from playmat.logs.writer import new_log, resume_log, save_log
