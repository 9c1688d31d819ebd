"""The recorded game, the file that it is saved in, and the user's saved games."""

from playmat.logs.guesses import (
    Guesses,
    Marks,
    Spot,
    Traced,
    first_guesses,
    key,
    named_by,
    numbered_decks,
    redo,
    spellings,
    words_of,
)
from playmat.logs.history import Record, decks_of, stacked
from playmat.logs.reader import read_log, replay_good_part, replay_lines
from playmat.logs.recorded import (
    LOG_FORMAT,
    RecordedGame,
    changed_options,
    events_for,
    guessed_cards,
    history_of,
    looked_ahead,
    play_with_decks,
    position_for,
    require_history,
    require_position,
    rests_on_guesses,
    undo_showed_cards,
)
from playmat.logs.saved import (
    data_folder,
    find_log,
    finish_times,
    fresh_log_path,
    game_id,
    note_finish,
    remember,
    saved_logs,
    short_name,
)
from playmat.logs.text import Line, load_log, split_log
from playmat.logs.writer import new_log, reopen_log, resume_log, save_log
