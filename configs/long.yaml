# Just under two hours on 8x8: the run that made the shipped net.
game: breakthrough
stop:
  seconds: 6600
