"""Who sits at the table: bots for any game, outside programs, and the loop that runs them."""
