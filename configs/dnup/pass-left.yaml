game: dnup
description: Each round begins with passing a card
rules:
  - rule: As a round begins, everyone passes a card to the next seat
    when: round
    reply:
      by: seats
      together: true
      move: pass {card}
      for: {card: hand}
      do: put(card, hands[next])
