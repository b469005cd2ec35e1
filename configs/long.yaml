# Just under two hours on 8x8. The shipped net is this run on two cores.
game: breakthrough
stop:
  seconds: 6600
