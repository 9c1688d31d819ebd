game: dnup
description: Beaten sets stay on the table, and any set may grow
options:
  beaten_set: stay
  free_add: true
