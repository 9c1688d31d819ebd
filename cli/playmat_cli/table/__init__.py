"""The table in a terminal: drawing it, and asking people for their moves."""
