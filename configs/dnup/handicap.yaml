game: dnup
description: Seat 1 begins a point ahead
parameters:
  head_start: 1
rules:
  - rule: Seat 1 begins {head_start} ahead
    when: start
    do: points[1] += head_start
