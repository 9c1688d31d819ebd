"""Measuring games: simulation, comparison and review."""
