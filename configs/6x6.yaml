# One minute on 6x6, one of Breakthrough's three original boards.
game: breakthrough-6x6

stop:
  seconds: 60

selfplay:
  games_per_thread: 60   # games are shorter than on 8x8
