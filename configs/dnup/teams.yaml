game: dnup
description: Seats 1 and 3 play against seats 2 and 4, and add up their points
players: 4
options:
  points_to_win: null
teams: [[1, 3], [2, 4]]
parameters:
  goal: 6
rules:
  - rule: A team wins when its points add up to {goal}
    when: out
    if: sum(points[member] for member in team) >= goal
    do: win(team)
