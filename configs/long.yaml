# Just under two hours on 8x8.
game: breakthrough
stop:
  seconds: 6600
