"""Reading, running and writing scripts, and working out a deal from real cards."""

from playmat.scripts.reader import Script, Step, parse_script, parse_step, read_script
from playmat.scripts.runner import (
    check_expectations,
    continue_script,
    follow,
    run_script,
    start_script,
    take_step,
)
from playmat.scripts.writer import to_script
