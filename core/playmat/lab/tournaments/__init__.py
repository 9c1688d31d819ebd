"""Ranking bots: who meets whom, what each game shows, and the ratings that follow."""
