"""Reading, running and writing scripts, and working out a deal from real cards."""

from playmat.scripts.expectations import check_expectations
from playmat.scripts.reader import Script, parse_script, read_script
from playmat.scripts.runner import (
    LONGEST_NAME,
    continue_script,
    guess_again,
    run_script,
    start_script,
)
from playmat.scripts.step_runner import follow, take_step
from playmat.scripts.steps import Step, parse_step, under_headings
from playmat.scripts.writer import to_script
