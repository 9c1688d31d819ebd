"""Asking people for their moves in a terminal, or reading them from a pipe."""

from playmat_cli.prompt.prompts import run_prompt
from playmat_cli.prompt.real import RealTable
from playmat_cli.prompt.remote import RemoteTable
