game: cursed
description: One of you may be a traitor
players: 3-5
zones:
  roles: {seen: nobody, cards: [traitor, loyal, loyal, loyal, loyal, loyal]}
  role: {seen: owner, per: seat, deck: roles}
rules:
  - rule: Each seat is dealt a secret role
    when: start
    for: {s: seats}
    do: deal(roles, role[s])
  - rule: A traitor wins just when the others lose
    win: not won if "traitor" in role[seat] else won
