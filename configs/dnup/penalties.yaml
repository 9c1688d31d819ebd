game: dnup
description: Three rounds, with a penalty point for each card left
options:
  points_to_win: null
counters:
  penalty: {per: seat}
rules:
  - rule: After a round, each card left in a hand is a penalty point
    when: round-end
    for: {s: seats}
    do: penalty[s] += len(hands[s])
  - rule: The game lasts three rounds
    when: round-end
    if: round == 3
    do: finish()
  - rule: The fewest penalty points win
    score: penalty[seat]
    best: lowest
