"""Logs, scripts and replays."""
