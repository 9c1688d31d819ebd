game: dnup
description: Every number from 1 to 10 is equally common
options:
  # Each number appears 6 times with two or three players, and 8 times with more.
  cards:
    2+: [1/5, 2/6, 3/7, 4/8, 5/9, 6/10, 1/7, 2/8, 3/9, 4/10,
         1/4, 2/5, 3/6, 4/7, 5/8, 6/9, 7/10, 1/8, 2/9, 3/10,
         1/6, 2/7, 3/8, 4/9, 5/10, 1/9, 2/10, 3/5, 4/7, 6/8]
    4+: [1/10, 2/4, 3/8, 5/7, 6/9, 1/3, 2/9, 4/6, 5/7, 8/10]
