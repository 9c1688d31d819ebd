"""Zones, chance, turns, events and views: what every card game shares. It knows no game."""
